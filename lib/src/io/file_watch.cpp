#include "io/file_watch.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <chrono>
#include <utility>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

thread_local FileWatch* innermost_watch = nullptr;

// A file system that keeps no fractions of a second may count in twos.
bool is_past_its_tick(const timespec& time) {
  using namespace std::chrono;
  const auto age =
      system_clock::now().time_since_epoch() - seconds(time.tv_sec) - nanoseconds(time.tv_nsec);
  return abs(age) > milliseconds(time.tv_nsec == 0 ? 2000 : 20);
}

}  // namespace

// The time of the last change of status counts too, since no program can set it back.
FileStamp FileStamp::of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return {path, fmt::format("error {}", errno), true};
  if (!S_ISREG(status.st_mode)) return {path, "special", false};
  return {path,
          fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                      status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec),
          is_past_its_tick(status.st_ctim)};
}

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
