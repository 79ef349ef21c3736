#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include <inertia/mesh.hpp>

#include "io/text.hpp"

namespace inertia::reading {

/// The value whose bytes are at `bytes`, in the given order.
template <class T, std::endian Order>
T load(const char* bytes) {
  std::array<char, sizeof(T)> copy;
  std::memcpy(copy.data(), bytes, sizeof(T));
  if constexpr (Order != std::endian::native) std::reverse(copy.begin(), copy.end());
  return std::bit_cast<T>(copy);
}

/// Three floats in a row.
template <std::endian Order>
Vector3 load_point(const char* bytes) {
  return {load<float, Order>(bytes), load<float, Order>(bytes + 4), load<float, Order>(bytes + 8)};
}

}  // namespace inertia::reading
