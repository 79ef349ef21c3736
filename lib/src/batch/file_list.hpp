#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include <inertia/batch.hpp>

namespace inertia::batch {

/// The names in a list, read as they are needed. Each ends with a line break, or with a zero byte
/// if the list begins that way. Blank lines and a byte order mark are passed over.
class FileList {
 public:
  /// "-" is standard input. Throws Error if the list cannot be opened.
  explicit FileList(const std::string& file);
  ~FileList();
  FileList(const FileList&) = delete;
  FileList& operator=(const FileList&) = delete;

  /// A fault in the list itself is its last input.
  std::optional<Input> next();

 private:
  void check_length(std::size_t bytes) const;
  bool read_more();
  void choose_separator();
  std::optional<std::string> take_entry();

  std::string name_;
  int descriptor_;
  std::string buffer_;
  std::size_t taken_ = 0;
  std::size_t line_ = 0;
  std::optional<char> separator_;
  bool ended_ = false;
};

}  // namespace inertia::batch
