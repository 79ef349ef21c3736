#pragma once

#include <cstddef>
#include <vector>

namespace inertia::reading {

/// Gives the whole pages within a range of a mapped file back to the system.
void drop_pages(const void* begin, std::size_t bytes);

/// Asks for huge pages, if the range is large and the system has them.
void prefer_huge_pages(const void* begin, std::size_t bytes);

/// Filling a large array in ordinary pages costs about as much in page faults as parsing it does.
/// Room that is never filled costs addresses only.
template <class T>
void reserve_large(std::vector<T>& array, std::size_t count) {
  array.reserve(count);
  prefer_huge_pages(array.data(), array.capacity() * sizeof(T));
}

}  // namespace inertia::reading
