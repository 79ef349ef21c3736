#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "batch/record.hpp"

namespace inertia::batch {

/// The content of one block. A new field of Record goes into both.
std::string encode(const StampedRecord& stamped);
StampedRecord decode(std::string_view bytes);

/// What a Journal is on disk.
///
/// It is a row of blocks, each with its length and a checksum: the settings, then the records.
/// Whatever follows a damaged block is dropped. Every failure throws Error with
/// ErrorCode::cannot_write. One thread may call find() while another calls add().
class JournalFile {
 public:
  JournalFile(const std::filesystem::path& output, std::string_view settings, bool resume);
  ~JournalFile();
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;

  bool settings_changed() const { return settings_changed_; }
  const std::filesystem::path& unfinished_output() const { return unfinished_output_; }

  /// An earlier run's record, if none of the files that it depends on has changed.
  std::optional<StampedRecord> find(const std::string& file);
  /// Passes over a record that might come out differently from the same files.
  void add(const StampedRecord& stamped);
  void discard() { has_records_ = false; }

 private:
  void open_and_lock();
  void close_file() noexcept;
  bool keep_earlier_blocks(std::string_view settings);
  /// Moves `offset` past the block.
  std::optional<std::string> read_block(std::uint64_t& offset) const;
  void append_block(std::string_view content);
  std::optional<StampedRecord> find_out_of_order(const std::string& file);
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  std::filesystem::path path_;
  std::filesystem::path unfinished_output_;
  int descriptor_ = -1;
  bool settings_changed_ = false;
  bool has_records_ = false;
  /// The earlier runs' records that have not been asked for.
  std::uint64_t earlier_begin_ = 0;
  std::uint64_t earlier_end_ = 0;
  /// The hash of each one's name, and its offset. Made only if the inputs are not as they were.
  std::deque<std::pair<std::size_t, std::uint64_t>> index_;
};

}  // namespace inertia::batch
