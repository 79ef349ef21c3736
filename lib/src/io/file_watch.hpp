#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <inertia/files.hpp>

namespace inertia::reading {

using inertia::FileStamp;

/// While it lives, collects the files that work on this thread depends on.
class FileWatch {
 public:
  FileWatch();
  ~FileWatch();
  FileWatch(const FileWatch&) = delete;
  FileWatch& operator=(const FileWatch&) = delete;

  /// To be called before a file is opened or found missing. Does nothing without a watch.
  static void note(const std::filesystem::path& file);
  /// For a file of which a part could not be read.
  static void note_damage(const std::string& file);
  static bool is_active();

  const std::vector<FileStamp>& stamps() const { return stamps_; }
  /// A file that was damaged, or has changed since it was noted.
  std::optional<std::string> unsteady_file() const;

 private:
  FileWatch* outer_;
  std::vector<FileStamp> stamps_;
  std::optional<std::string> damaged_;
};

}  // namespace inertia::reading
