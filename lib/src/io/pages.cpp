#include "io/pages.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace inertia::reading {
namespace {

/// Advice only affects speed and memory, so a refusal does not matter.
void advise_whole_pages(const void* begin, std::size_t bytes, int advice) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  void* first = const_cast<void*>(begin);
  if (std::align(page, page, first, bytes) != nullptr) {
    ::madvise(first, bytes - bytes % page, advice);
  }
}

}  // namespace

void drop_pages(const void* begin, std::size_t bytes) {
  advise_whole_pages(begin, bytes, MADV_DONTNEED);
}

void prefer_huge_pages([[maybe_unused]] const void* begin, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  if (bytes >= std::size_t{4} << 20) advise_whole_pages(begin, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace inertia::reading
