#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inertia::reading {

/// How EXT_meshopt_compression packed a buffer view, in the words of its JSON.
struct MeshoptLayout {
  std::uint64_t count;
  std::uint64_t stride;
  std::string mode;
  std::string filter;
};

/// The view's `count` × `stride` bytes.
std::string meshopt_decoded(std::string_view packed, const MeshoptLayout& layout);

}  // namespace inertia::reading
