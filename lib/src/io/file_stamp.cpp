#include <sys/stat.h>

#include <cerrno>
#include <chrono>

#include <fmt/core.h>

#include <inertia/files.hpp>

namespace inertia {
namespace {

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

}  // namespace inertia
