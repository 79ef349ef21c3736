#include "io/mapping_guard.hpp"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <mutex>

#include <inertia/files.hpp>

namespace inertia::reading {
namespace {

struct GuardedMapping {
  std::atomic<const char*> begin{nullptr};
  std::atomic<std::size_t> size{0};
  std::atomic<bool> faulted{false};
};

std::array<GuardedMapping, 1024> guarded_mappings;
struct sigaction earlier_bus_action;

extern "C" void blank_faulty_mapping(int signal, siginfo_t* fault, void* /*context*/) {
  const auto address = reinterpret_cast<std::uintptr_t>(fault->si_addr);
  for (GuardedMapping& mapping : guarded_mappings) {
    const char* begin = mapping.begin;
    const std::size_t size = mapping.size;
    if (begin == nullptr || begin != mapping.begin ||
        address - reinterpret_cast<std::uintptr_t>(begin) >= size) {
      continue;
    }
    mapping.faulted = true;
    if (::mmap(const_cast<char*>(begin), size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED,
               -1, 0) != MAP_FAILED) {
      return;
    }
  }
  ::sigaction(signal, &earlier_bus_action, nullptr);
  std::raise(signal);
}

}  // namespace

std::optional<std::size_t> guard_mapping(std::string_view mapping) {
  for (std::size_t i = 0; i < guarded_mappings.size(); ++i) {
    const char* vacant = nullptr;
    if (guarded_mappings[i].begin.compare_exchange_strong(vacant, mapping.data())) {
      guarded_mappings[i].size = mapping.size();
      return i;
    }
  }
  return std::nullopt;
}

bool has_faulted(std::size_t guard) { return guarded_mappings[guard].faulted; }

void end_guard(std::size_t guard) {
  GuardedMapping& mapping = guarded_mappings[guard];
  mapping.faulted = false;
  mapping.size = 0;
  mapping.begin = nullptr;
}

}  // namespace inertia::reading

void inertia::survive_truncated_files() {
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action {};
    action.sa_sigaction = reading::blank_faulty_mapping;
    action.sa_flags = SA_SIGINFO;
    ::sigaction(SIGBUS, &action, &reading::earlier_bus_action);
  });
}
