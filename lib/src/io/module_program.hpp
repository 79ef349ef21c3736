#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

#include "io/wire.hpp"

// The far end of io/module.hpp: all that a module's main() has to call.
namespace inertia::wire {

/// Thrown in a module, it becomes an Error in the library.
struct Refusal {
  Outcome outcome;
  std::string cause;
  std::uint64_t line = 0;
};

/// How much a module may use on a file, so that a damaged one cannot keep it going.
inline void limit_resources(std::size_t file_bytes) {
  const auto lower = [](auto resource, rlim_t most) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
    ::setrlimit(resource, &limit);
  };
  constexpr rlim_t bytes_per_second = 50'000;
  lower(RLIMIT_CPU, 30 + file_bytes / bytes_per_second);
  lower(RLIMIT_DATA, (rlim_t{4} << 30U) + 200 * rlim_t{file_bytes});
  lower(RLIMIT_CORE, 0);
}

/// Calls `convert(content, writer)` with standard input, answers on standard output, and exits.
/// Whatever else is printed is dropped.
template <class Convert>
[[noreturn]] void serve(const Convert& convert) {
  if (::isatty(STDIN_FILENO) != 0) {
    std::fputs("This is a module of inertia, which starts it when it is needed.\n", stderr);
    std::_Exit(2);
  }
  std::FILE* const answer = ::fdopen(::dup(STDOUT_FILENO), "w");
  const int nowhere = ::open("/dev/null", O_WRONLY);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) ::dup2(nowhere, stream);
  const auto send = [&](std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), answer);
    std::fflush(answer);
  };
  send(greeting);

  std::string content;
  std::array<char, 1U << 16U> block;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stdin))
    content.append(block.data(), size);
  limit_resources(content.size());

  Writer whole;
  const auto refuse = [&](const Refusal& refusal) {
    whole.put(refusal.outcome);
    whole.put_text(refusal.cause);
    whole.put(refusal.line);
  };
  try {
    Writer converted;
    convert(content, converted);
    whole.put(Outcome::done);
    whole.put_text(converted.bytes());
  } catch (const Refusal& refusal) {
    refuse(refusal);
  } catch (const std::bad_alloc&) {
    refuse({Outcome::out_of_range, "reading it takes too much memory; it may be damaged"});
  }
  send(whole.bytes());
  // Freeing what a library has built can take as long as building it.
  std::_Exit(0);
}

}  // namespace inertia::wire
