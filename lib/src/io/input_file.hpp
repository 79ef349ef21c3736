#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <inertia/files.hpp>

namespace inertia::reading {

/// The content of a file, pipe or device. A large file is mapped; anything else is copied.
class InputFile {
 public:
  /// `files` must outlive it. Throws an Error that names the file.
  InputFile(Files& files, const std::filesystem::path& file);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  std::string_view content() const { return content_; }

  /// Stops a part that has been parsed from counting as our memory. It stays readable.
  void release(std::string_view part) const;
  /// Throws Error if the file has changed since it was opened, or a part of it could not be read.
  /// Nothing that was made of the content can be trusted before this has been called.
  void check_steady() const;

 private:
  Files::State& files_;
  std::string_view content_;
  std::string copy_;
  /// Empty for a file in memory.
  std::optional<FileStamp> stamp_;
  /// Empty unless the content is mapped.
  std::optional<std::size_t> guard_;
};

}  // namespace inertia::reading
