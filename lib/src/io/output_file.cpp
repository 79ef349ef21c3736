#include "io/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <system_error>
#include <utility>

#include <inertia/error.hpp>

namespace inertia {
namespace {

namespace fs = std::filesystem;

// Where the chain of links from `file` ends, whether or not anything is there. Empty where it leads
// to an open descriptor, as /dev/stdout does: replacing the file behind one would cut off whoever
// holds it.
std::optional<fs::path> end_of_links(fs::path file) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int i = 0; i < most_links && fs::is_symlink(file, error); ++i) {
    const fs::path folder = fs::canonical(fs::absolute(file, error).parent_path(), error);
    if (folder.native().starts_with("/proc/")) return std::nullopt;
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  return file;
}

}  // namespace

std::optional<fs::path> replaced_by_output(const fs::path& file) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  return fs::exists(status) && !fs::is_regular_file(status) ? std::nullopt : end_of_links(file);
}

bool write_all(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written >= 0) {
      content.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

OutputFile::OutputFile(const fs::path& file, const fs::path& temporary) : name_(file.string()) {
  struct stat existing {};
  const bool exists = ::stat(file.c_str(), &existing) == 0;
  if (!exists && (errno != ENOENT || file.empty())) fail(errno);

  const std::optional<fs::path> target = replaced_by_output(file);
  if (!target) {
    descriptor_ = ::open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
    if (descriptor_ < 0) fail(errno);
    return;
  }
  // A rename asks only for the folder's permission, and would replace a write-protected file.
  if (exists && ::access(file.c_str(), W_OK) != 0) fail(errno);
  target_ = *target;
  create_temporary(temporary);
  if (exists && ::fchmod(descriptor_, existing.st_mode & 0777) != 0) fail(errno);
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::write(std::string_view content) {
  if (!write_all(descriptor_, content)) fail(errno);
}

void OutputFile::commit() {
  if (!temporary_.empty() && ::fsync(descriptor_) != 0) fail(errno);
  if (::close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

// Not mkstemp: its files ignore the umask, which cannot be read without changing it.
void OutputFile::create_temporary(const fs::path& reserved) {
  if (!reserved.empty()) ::unlink(reserved.c_str());
  const std::string stem = ".inertia-" + std::to_string(::getpid()) + "-";
  for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
    fs::path candidate = target_.parent_path() / (stem + std::to_string(attempt) + ".tmp");
    if (attempt == 0 && !reserved.empty()) candidate = reserved;
    descriptor_ = ::open(candidate.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor_ >= 0) {
      temporary_ = std::move(candidate);
    } else if (errno != EEXIST) {
      fail(errno);
    }
  }
}

void OutputFile::discard() noexcept {
  if (descriptor_ >= 0) ::close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
  temporary_.clear();
}

// Discarding here keeps a later commit() from publishing a file with a part missing.
void OutputFile::fail(int error_number) {
  discard();
  throw Error(ErrorCode::cannot_write,
              "cannot write: " + std::generic_category().message(error_number), name_);
}

void write_file_atomically(const fs::path& file, std::string_view content) {
  OutputFile output(file);
  output.write(content);
  output.commit();
}

}  // namespace inertia
