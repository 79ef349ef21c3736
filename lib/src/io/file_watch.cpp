#include "io/file_watch.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <utility>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

thread_local FileWatch* innermost_watch = nullptr;

}  // namespace

FileWatch::FileWatch() : outer_(std::exchange(innermost_watch, this)) {}

FileWatch::~FileWatch() { innermost_watch = outer_; }

void FileWatch::note(const std::filesystem::path& file) {
  if (!is_active()) return;
  std::vector<FileStamp>& stamps = innermost_watch->stamps_;
  if (stamps.empty() || stamps.back().path != file.native())
    stamps.push_back(FileStamp::of(file.native()));
}

void FileWatch::note_damage(const std::string& file) {
  if (is_active()) innermost_watch->damaged_ = file;
}

bool FileWatch::is_active() { return innermost_watch != nullptr; }

std::optional<std::string> FileWatch::unsteady_file() const {
  for (const FileStamp& stamp : stamps_) {
    if (!stamp.still_holds()) return stamp.path;
  }
  return damaged_;
}

}  // namespace inertia::reading
