#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>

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

/// Adds a finding for what follows a binary file's last face, unless it is mere padding.
inline void report_trailing_bytes(Mesh& mesh, std::string_view rest) {
  if (without_padding(rest).empty()) return;
  mesh.findings.push_back(
      {"trailing_data", std::to_string(rest.size()) + " bytes after the last face were ignored"});
}

}  // namespace inertia::reading
