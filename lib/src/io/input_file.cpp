#include "io/input_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <exception>
#include <functional>
#include <system_error>
#include <utility>

#include <inertia/error.hpp>

#include "io/file_watch.hpp"
#include "io/mapping_guard.hpp"
#include "io/pages.hpp"

namespace inertia::reading {
namespace {

constexpr std::size_t least_mapped_bytes = std::size_t{1} << 20;
/// A device or a pipe may never end.
constexpr std::size_t most_copied_bytes = std::size_t{1} << 31;

[[noreturn]] void fail_with_errno(const std::filesystem::path& file) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(ErrorCode::cannot_read, "cannot read the file: " + reason, file.string());
}

class ReadDescriptor {
 public:
  explicit ReadDescriptor(const std::filesystem::path& file)
      : number_(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
    if (number_ < 0) fail_with_errno(file);
  }
  ~ReadDescriptor() { ::close(number_); }
  ReadDescriptor(const ReadDescriptor&) = delete;
  ReadDescriptor& operator=(const ReadDescriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

std::string copy_to_end(int descriptor, const std::filesystem::path& file,
                        std::size_t enough = std::string::npos) {
  std::string content;
  std::array<char, 1 << 16> buffer;
  while (content.size() < enough) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) break;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_with_errno(file);
    if (content.size() + count > most_copied_bytes) {
      throw Error(ErrorCode::out_of_range,
                  "the stream is longer than the limit of 2 GiB; save it as a file first",
                  file.string());
    }
    content.append(buffer.data(), count);
  }
  return content;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& file) : name_(file.string()) {
  const ReadDescriptor descriptor(file);
  struct stat status {};
  if (::fstat(descriptor.number(), &status) != 0) fail_with_errno(file);
  if (S_ISDIR(status.st_mode)) {
    throw Error(ErrorCode::cannot_read, "this is a folder, not a mesh file", file.string());
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (S_ISREG(status.st_mode) && size >= least_mapped_bytes) {
    const void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor.number(), 0);
    if (address != MAP_FAILED) mapped_ = {static_cast<const char*>(address), size};
  }
  if (!mapped_.empty() && FileWatch::is_active()) {
    guard_ = guard_mapping(mapped_);
    if (!guard_) ::munmap(const_cast<char*>(std::exchange(mapped_, {}).data()), size);
  }
  if (mapped_.empty()) copy_ = copy_to_end(descriptor.number(), file);
}

InputFile::~InputFile() {
  if (guard_ && end_guard(*guard_)) FileWatch::note_damage(name_);
  if (!mapped_.empty()) ::munmap(const_cast<char*>(mapped_.data()), mapped_.size());
}

void InputFile::release(std::string_view part) const {
  // Text that was converted from another encoding lies elsewhere, and would be wiped.
  const std::less<> before;
  if (!before(part.data(), mapped_.data()) &&
      before(part.data(), mapped_.data() + mapped_.size())) {
    drop_pages(part.data(), part.size());
  }
}

void refusing_damage(const std::function<void()>& read) {
  // A thread that waits within one read may take up another, which needs a watch of its own.
  thread_local int reads_under_way = 0;
  if (FileWatch::is_active() && reads_under_way == 0) return read();
  const FileWatch watch;
  std::exception_ptr fault;
  ++reads_under_way;
  try {
    read();
  } catch (...) {
    fault = std::current_exception();
  }
  --reads_under_way;
  if (const auto file = watch.unsteady_file()) {
    throw Error(ErrorCode::cannot_read, "the file changed or became unreadable while it was read",
                *file);
  }
  if (fault) std::rethrow_exception(fault);
}

// Not by the name /dev/stdin: that cannot open a socket, and would rewind a file.
std::string read_standard_input(std::size_t enough) {
  return copy_to_end(STDIN_FILENO, "standard input", enough);
}

std::string read_beginning(const std::filesystem::path& file, std::size_t enough) {
  return copy_to_end(ReadDescriptor(file).number(), file, enough);
}

}  // namespace inertia::reading
