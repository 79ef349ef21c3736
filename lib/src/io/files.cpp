#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <functional>
#include <mutex>
#include <set>
#include <utility>

#include <inertia/error.hpp>
#include <inertia/files.hpp>

#include "io/input_file.hpp"
#include "io/mapping_guard.hpp"
#include "io/pages.hpp"

namespace inertia {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t least_mapped_bytes = std::size_t{1} << 20;
/// A device or a pipe may never end.
constexpr std::size_t most_copied_bytes = std::size_t{1} << 31;

[[noreturn]] void fail_to_read(const fs::path& file, int error_number = errno) {
  const std::string reason = std::generic_category().message(error_number);
  throw Error(ErrorCode::cannot_read, "cannot read the file: " + reason, file.string());
}

class ReadDescriptor {
 public:
  explicit ReadDescriptor(const fs::path& file)
      : number_(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)) {
    if (number_ < 0) fail_to_read(file);
  }
  ~ReadDescriptor() { ::close(number_); }
  ReadDescriptor(const ReadDescriptor&) = delete;
  ReadDescriptor& operator=(const ReadDescriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

std::string copy_to_end(int descriptor, const fs::path& file,
                        std::size_t enough = std::string::npos) {
  std::string content;
  std::array<char, 1 << 16> buffer;
  while (content.size() < enough) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0) break;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read(file);
    if (content.size() + count > most_copied_bytes) {
      throw Error(ErrorCode::out_of_range,
                  "the stream is longer than the limit of 2 GiB; save it as a file first",
                  file.string());
    }
    content.append(buffer.data(), count);
  }
  return content;
}

/// One spelling for all the names of a file in memory.
fs::path normal_name(const fs::path& file) {
  std::error_code ignored;
  return (fs::absolute(file, ignored) / "").lexically_normal().parent_path();
}

}  // namespace

struct Files::State {
  std::optional<std::map<fs::path, std::string>> memory;
  std::mutex mutex;
  std::vector<FileStamp> stamps;
  std::set<std::string> stamped;
  std::optional<std::string> damaged;

  FileStamp stamp(const fs::path& file) {
    FileStamp now = FileStamp::of(file.native());
    const std::scoped_lock lock(mutex);
    if (stamped.insert(now.path).second) stamps.push_back(now);
    return now;
  }

  std::string_view in_memory(const fs::path& file) const {
    const auto found = memory->find(normal_name(file));
    if (found == memory->end()) fail_to_read(file, ENOENT);
    return found->second;
  }

  /// Paths sort by their elements, so a folder's files follow its name directly.
  fs::file_type type_in_memory(const fs::path& file) const {
    const fs::path name = normal_name(file);
    const auto next = memory->lower_bound(name);
    if (next == memory->end() || !next->first.native().starts_with((name / "").native())) {
      return memory->contains(name) ? fs::file_type::regular : fs::file_type::not_found;
    }
    return fs::file_type::directory;
  }
};

Files::Files() : state_(std::make_unique<State>()) {}

Files::Files(std::map<fs::path, std::string> contents) : Files() {
  auto& memory = state_->memory.emplace();
  for (auto& entry : contents) memory[normal_name(entry.first)] = std::move(entry.second);
}

Files::~Files() = default;

std::string Files::read(const fs::path& file, std::size_t enough) {
  if (state_->memory) return std::string(state_->in_memory(file).substr(0, enough));
  state_->stamp(file);
  return copy_to_end(ReadDescriptor(file).number(), file, enough);
}

fs::file_type Files::type(const fs::path& file) {
  if (state_->memory) return state_->type_in_memory(file);
  state_->stamp(file);
  std::error_code ignored;
  return fs::status(file, ignored).type();
}

fs::path Files::canonical(const fs::path& file, std::error_code& error) const {
  if (!state_->memory) return fs::canonical(file, error);
  const bool missing = state_->type_in_memory(file) == fs::file_type::not_found;
  error.assign(missing ? ENOENT : 0, std::generic_category());
  return missing ? fs::path() : normal_name(file);
}

std::vector<FileStamp> Files::stamps() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->stamps;
}

std::optional<std::string> Files::unsteady_file() const {
  const std::scoped_lock lock(state_->mutex);
  const auto changed = std::ranges::find_if_not(state_->stamps, &FileStamp::still_holds);
  return changed == state_->stamps.end() ? state_->damaged : changed->path;
}

// Not by the name /dev/stdin: that cannot open a socket, and would rewind a file.
std::string read_standard_input(std::size_t enough) {
  return copy_to_end(STDIN_FILENO, "standard input", enough);
}

namespace reading {

InputFile::InputFile(Files& files, const fs::path& file) : files_(*files.state_) {
  if (files_.memory) {
    content_ = files_.in_memory(file);
    return;
  }
  stamp_ = files_.stamp(file);
  const ReadDescriptor descriptor(file);
  struct stat status {};
  if (::fstat(descriptor.number(), &status) != 0) fail_to_read(file);
  if (S_ISDIR(status.st_mode)) {
    throw Error(ErrorCode::cannot_read, "this is a folder, not a mesh file", file.string());
  }
  const auto size = static_cast<std::size_t>(status.st_size);
  if (S_ISREG(status.st_mode) && size >= least_mapped_bytes) {
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor.number(), 0);
    if (address != MAP_FAILED) {
      content_ = {static_cast<const char*>(address), size};
      guard_ = guard_mapping(content_);
      if (guard_) return;
      ::munmap(address, size);
    }
  }
  copy_ = copy_to_end(descriptor.number(), file);
  content_ = copy_;
}

InputFile::~InputFile() {
  if (!guard_) return;
  if (has_faulted(*guard_)) {
    const std::scoped_lock lock(files_.mutex);
    files_.damaged = std::move(stamp_->path);
  }
  end_guard(*guard_);
  ::munmap(const_cast<char*>(content_.data()), content_.size());
}

void InputFile::release(std::string_view part) const {
  // Text that was converted from another encoding lies elsewhere, and would be wiped.
  const std::less<> before;
  if (guard_ && !before(part.data(), content_.data()) &&
      before(part.data(), content_.data() + content_.size())) {
    drop_pages(part.data(), part.size());
  }
}

void InputFile::check_steady() const {
  if (!stamp_ || (stamp_->still_holds() && !(guard_ && has_faulted(*guard_)))) return;
  throw Error(ErrorCode::cannot_read, "the file changed or became unreadable while it was read",
              stamp_->path);
}

}  // namespace reading
}  // namespace inertia
