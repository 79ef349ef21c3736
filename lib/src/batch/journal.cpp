#include "batch/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <functional>
#include <system_error>

#include "io/output_file.hpp"

namespace inertia::batch {
namespace {

std::string system_reason() { return std::generic_category().message(errno); }

// Begins at 1, so that a stretch of zeros is no valid block.
std::uint64_t checksum(std::string_view bytes) {
  return ::crc32_z(1, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void put_number(std::string& bytes, std::uint64_t number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void put_text(std::string& bytes, std::string_view text) {
  put_number(bytes, text.size());
  bytes += text;
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  const std::string_view front = bytes.substr(0, count);
  bytes.remove_prefix(front.size());
  return front;
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  const std::string_view front = take_bytes(bytes, sizeof number);
  std::memcpy(&number, front.data(), front.size());
  return number;
}

std::string take_text(std::string_view& bytes) {
  const std::uint64_t size = take_number(bytes);
  return std::string(take_bytes(bytes, size));
}

bool is_current(const StampedRecord& stamped, const std::string& file) {
  return stamped.record.file == file && std::all_of(stamped.stamps.begin(), stamped.stamps.end(),
                                                    std::mem_fn(&FileStamp::still_holds));
}

// A refusal to read, or a want of memory, may be over by the next run.
bool is_repeatable(const StampedRecord& stamped) {
  const Record& record = stamped.record;
  const auto is = [&](ErrorCode code) { return record.error_code == to_string(code); };
  return record.file != "-" && !stamped.stamps.empty() &&
         std::all_of(stamped.stamps.begin(), stamped.stamps.end(),
                     std::mem_fn(&FileStamp::settled)) &&
         (record.error_code.empty() || is(ErrorCode::malformed) ||
          is(ErrorCode::unsupported_format) || is(ErrorCode::no_solid));
}

std::filesystem::path hidden_beside(const std::filesystem::path& target, const char* ending) {
  constexpr std::size_t longest_stem = 200;
  std::string stem = target.filename().string();
  if (stem.size() > longest_stem) stem = std::to_string(std::hash<std::string>()(stem));
  return target.parent_path() / ("." + stem + ending);
}

}  // namespace

std::string encode(const StampedRecord& stamped) {
  const Record& record = stamped.record;
  std::string bytes;
  for (const auto* text :
       {&record.file, &record.status, &record.error_code, &record.text, &record.page})
    put_text(bytes, *text);
  put_number(bytes, record.check_failed ? 1 : 0);
  put_number(bytes, record.messages.size());
  for (const std::string& message : record.messages) put_text(bytes, message);
  for (const FileStamp& stamp : stamped.stamps) {
    put_text(bytes, stamp.path);
    put_text(bytes, stamp.state);
  }
  return bytes;
}

StampedRecord decode(std::string_view bytes) {
  Record record{.reused = true};
  for (auto* text : {&record.file, &record.status, &record.error_code, &record.text, &record.page})
    *text = take_text(bytes);
  record.check_failed = take_number(bytes) != 0;
  for (std::uint64_t left = take_number(bytes); left > 0 && !bytes.empty(); --left)
    record.messages.push_back(take_text(bytes));
  Stamps stamps;
  while (!bytes.empty()) {
    stamps.push_back({take_text(bytes), take_text(bytes), true});
    record.consulted.push_back(stamps.back().path);
  }
  return {std::move(record), std::move(stamps)};
}

JournalFile::JournalFile(const std::filesystem::path& output, std::string_view settings,
                         bool resume)
    : name_(output.string()) {
  const std::optional<std::filesystem::path> target = replaced_by_output(output);
  if (!target)
    throw Error(ErrorCode::invalid_argument, "a device or a pipe can have no journal", name_);
  path_ = hidden_beside(*target, ".resume");
  unfinished_output_ = hidden_beside(*target, ".part");
  try {
    open_and_lock();
    if (!resume || !keep_earlier_blocks(settings)) earlier_begin_ = earlier_end_ = 0;
    has_records_ = earlier_begin_ < earlier_end_;
    if (::ftruncate(descriptor_, static_cast<off_t>(earlier_end_)) != 0) fail(system_reason());
    if (earlier_end_ == 0) append_block(settings);
  } catch (...) {
    if (descriptor_ >= 0) close_file();
    throw;
  }
}

JournalFile::~JournalFile() { close_file(); }

void JournalFile::close_file() noexcept {
  if (!has_records_) ::unlink(path_.c_str());
  ::close(descriptor_);
}

void JournalFile::open_and_lock() {
  constexpr int flags = O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY;
  while (descriptor_ < 0) {
    const int file = ::open(path_.c_str(), flags, 0600);
    if (file < 0) {
      const std::string reason = system_reason();
      struct stat named {};
      fail(::lstat(path_.c_str(), &named) == 0 ? path_.string() + ": " + reason : reason);
    }
    if (::flock(file, LOCK_EX | LOCK_NB) != 0) {
      if (errno == EWOULDBLOCK) {
        ::close(file);
        fail("another run is writing this file");
      }
      unfinished_output_.clear();  // The file system has no locks.
    }
    // A run that was just ending may have removed the file between the two calls.
    if (struct stat opened{}; ::fstat(file, &opened) == 0 && opened.st_nlink == 0) {
      ::close(file);
    } else {
      descriptor_ = file;
    }
  }
}

bool JournalFile::keep_earlier_blocks(std::string_view settings) {
  struct stat status {};
  // Another user's journal could hold anything.
  if (::fstat(descriptor_, &status) != 0 || status.st_uid != ::geteuid()) return false;
  earlier_end_ = static_cast<std::uint64_t>(status.st_size);
  const std::optional<std::string> earlier_settings = read_block(earlier_begin_);
  if (earlier_settings != settings) {
    settings_changed_ = earlier_settings.has_value();
    return false;
  }
  std::uint64_t sound_end = earlier_begin_;
  while (read_block(sound_end)) {
  }
  earlier_end_ = sound_end;
  return true;
}

std::optional<std::string> JournalFile::read_block(std::uint64_t& offset) const {
  const auto read_at = [&](void* to, std::size_t count, std::uint64_t from) {
    return ::pread(descriptor_, to, count, static_cast<off_t>(from)) == static_cast<ssize_t>(count);
  };
  std::array<std::uint64_t, 2> head{};
  const std::uint64_t begin = offset + sizeof head;
  if (begin > earlier_end_ || !read_at(head.data(), sizeof head, offset)) return std::nullopt;
  const auto [size, sum] = head;
  if (size > earlier_end_ - begin) return std::nullopt;
  std::string content(size, '\0');
  if (!read_at(content.data(), size, begin) || checksum(content) != sum) return std::nullopt;
  offset = begin + size;
  return content;
}

void JournalFile::append_block(std::string_view content) {
  std::string block;
  put_number(block, content.size());
  put_number(block, checksum(content));
  if (!write_all(descriptor_, block.append(content))) fail(system_reason());
}

std::optional<StampedRecord> JournalFile::find(const std::string& file) {
  if (index_.empty()) {
    std::uint64_t after = earlier_begin_;
    const std::optional<std::string> block = read_block(after);
    if (!block) return std::nullopt;
    if (StampedRecord record = decode(*block); is_current(record, file)) {
      earlier_begin_ = after;
      return record;
    }
  }
  return find_out_of_order(file);
}

std::optional<StampedRecord> JournalFile::find_out_of_order(const std::string& file) {
  const std::hash<std::string> hash;
  if (index_.empty()) {
    for (std::uint64_t at = earlier_begin_, after = at; auto block = read_block(after); at = after)
      index_.emplace_back(hash(decode(*block).record.file), at);
    std::sort(index_.begin(), index_.end());
  }
  const std::pair<std::size_t, std::uint64_t> first{hash(file), 0};
  for (auto entry = std::lower_bound(index_.begin(), index_.end(), first);
       entry != index_.end() && entry->first == first.first; ++entry) {
    std::uint64_t offset = entry->second;
    const std::optional<std::string> block = read_block(offset);
    if (!block) continue;
    if (StampedRecord record = decode(*block); is_current(record, file)) return record;
  }
  return std::nullopt;
}

void JournalFile::add(const StampedRecord& stamped) {
  if (stamped.record.reused || !is_repeatable(stamped)) return;
  append_block(encode(stamped));
  has_records_ = true;
}

void JournalFile::fail(const std::string& cause) const {
  throw Error(ErrorCode::cannot_write, "cannot write: " + cause, name_);
}

Journal::Journal(const std::filesystem::path& output, std::string_view settings, bool resume)
    : file_(std::make_unique<JournalFile>(output, settings, resume)) {}

Journal::~Journal() = default;

bool Journal::settings_changed() const { return file_->settings_changed(); }

const std::filesystem::path& Journal::unfinished_output() const {
  return file_->unfinished_output();
}

void Journal::discard() { file_->discard(); }

}  // namespace inertia::batch
