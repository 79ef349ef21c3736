#include "io/module.hpp"

#include <dlfcn.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include <inertia/error.hpp>
#include <inertia/messages.hpp>

#include "io/wire.hpp"

/// CMake adds this to a program that links the library, and so may lie anywhere.
extern "C" [[gnu::weak]] const char* inertia_module_folder();

namespace inertia::reading {
namespace {

/// Of the program or the shared library that this code is in.
std::filesystem::path own_folder() {
  Dl_info info{};
  const bool known = ::dladdr(wire::greeting.data(), &info) != 0 && info.dli_fname != nullptr;
  // For a program, that name is only what it was called by.
  const bool is_library =
      known && std::string_view(info.dli_fname).find(".so") != std::string::npos;
  std::error_code ignored;
  return std::filesystem::canonical(is_library ? info.dli_fname : "/proc/self/exe", ignored)
      .parent_path();
}

std::vector<std::filesystem::path> module_folders() {
  if (const char* chosen = std::getenv("INERTIA_MODULES"); chosen != nullptr && *chosen != '\0')
    return {chosen};
  constexpr std::string_view below_prefix = "libexec/inertia";
  std::vector<std::filesystem::path> folders;
  if (inertia_module_folder != nullptr) folders.emplace_back(inertia_module_folder());
  if (const std::filesystem::path own = own_folder(); !own.empty()) {
    const std::filesystem::path above = own.parent_path();
    folders.push_back(own);
    // Debian's libraries lie one deeper, as in lib/x86_64-linux-gnu.
    if (above.filename() == "lib") folders.push_back(above.parent_path() / below_prefix);
    if (own.filename() == "bin" || own.filename().string().starts_with("lib"))
      folders.push_back(above / below_prefix);
  }
  for (const std::filesystem::path prefix : {"/usr/local", "/usr"})
    folders.push_back(prefix / below_prefix);
  return folders;
}

std::optional<std::string> find_module(const Module& module) {
  for (const std::filesystem::path& folder : module_folders()) {
    std::string program = folder / module.program;
    if (::access(program.c_str(), X_OK) == 0) return program;
  }
  return std::nullopt;
}

/// A child whose three standard streams are one socket. Unlike a pipe, that raises no SIGPIPE.
class ModuleProcess {
 public:
  explicit ModuleProcess(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const auto refuse = [&](int error) {
      throw Error(ErrorCode::cannot_read, fmt::format("cannot start {}: {}", words.front(),
                                                      std::generic_category().message(error)));
    };
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) refuse(errno);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      ::posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    // In a group of its own, Ctrl-C does not reach it and so make a sound file look damaged.
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        ::posix_spawn(&id_, arguments[0], &actions, &attributes, arguments.data(), environ);
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    socket_ = ends[0];
    if (error == 0) return;
    ::close(socket_);
    refuse(error);
  }
  ModuleProcess(const ModuleProcess&) = delete;
  ModuleProcess& operator=(const ModuleProcess&) = delete;
  ~ModuleProcess() {
    ::close(socket_);
    wait();
  }

  /// A module reads all of its input before it writes more than a line.
  std::string exchange(std::string_view input) const {
    while (!input.empty()) {
      const ssize_t sent = ::send(socket_, input.data(), input.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) break;
      if (sent > 0) input.remove_prefix(sent);
    }
    ::shutdown(socket_, SHUT_WR);
    std::string output;
    std::vector<char> block(std::size_t{1} << 16U);
    for (ssize_t size = 1; size > 0 || (size < 0 && errno == EINTR);) {
      size = ::read(socket_, block.data(), block.size());
      if (size > 0) output.append(block.data(), size);
    }
    return output;
  }

  /// The signal that ended it, or 0.
  int wait() {
    int status = 0;
    while (id_ != 0 && ::waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
    id_ = 0;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

 private:
  pid_t id_ = 0;
  int socket_ = -1;
};

ErrorCode code_of(wire::Outcome outcome) {
  switch (outcome) {
    case wire::Outcome::unsupported_format:
      return ErrorCode::unsupported_format;
    case wire::Outcome::out_of_range:
      return ErrorCode::out_of_range;
    case wire::Outcome::no_solid:
      return ErrorCode::no_solid;
    default:
      return ErrorCode::malformed;
  }
}

}  // namespace

bool is_installed(const Module& module) { return find_module(module).has_value(); }

std::string lack_of(const Module& module) {
  return fmt::format(
      "reading {} takes the module {}, which was not found; install {} ({}) and build inertia "
      "again, or set INERTIA_MODULES to the module's folder",
      module.format, module.program, module.library, module.package);
}

std::string run_module(const Module& module, std::string_view content,
                       std::vector<std::string> arguments) {
  const std::optional<std::string> program = find_module(module);
  if (!program) throw Error(ErrorCode::unsupported_format, lack_of(module));
  arguments.insert(arguments.begin(), *program);
  ModuleProcess process(std::move(arguments));
  const std::string output = process.exchange(content);
  const int signal = process.wait();

  // The loader may have warned of something first.
  const std::size_t start = output.find(wire::greeting);
  if (start == std::string::npos) {
    throw Error(ErrorCode::cannot_read,
                fmt::format("the module {} is of another version of inertia, or lacks {} ({}): {}",
                            *program, module.library, module.package,
                            printable(output.substr(0, output.find('\n')).substr(0, 300))));
  }
  try {
    wire::Reader reader(std::string_view(output).substr(start + wire::greeting.size()));
    const auto outcome = reader.get<wire::Outcome>();
    std::string text(reader.get_text());
    if (outcome == wire::Outcome::done) return text;
    throw Error(code_of(outcome), printable(text), {}, reader.get<std::uint64_t>());
  } catch (const std::out_of_range&) {
    const bool stopped = signal == SIGKILL || signal == SIGXCPU;
    throw Error(stopped ? ErrorCode::out_of_range : ErrorCode::malformed,
                fmt::format("{} {} on this {} file, which is probably damaged; export it again",
                            module.library, stopped ? "ran out of its time or memory" : "crashed",
                            module.format));
  }
}

}  // namespace inertia::reading
