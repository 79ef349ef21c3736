#pragma once

#include <cstddef>

#include <inertia/mesh.hpp>

#include "mesh_io/input.hpp"

namespace inertia::reading {

/// A binary STL's record has a normal, three corners and two spare bytes.
inline constexpr std::size_t stl_record_bytes = 50;

Vector3 stl_corner(const char* record, std::size_t corner);

/// The triangles of whole records within the input. Most corners with the same bits share a vertex,
/// which takes a sixth of the memory; welding the rest is left to those who need it.
/// Throws if a coordinate is not finite.
Mesh mesh_of_stl_records(const Input& input, std::string_view records);

}  // namespace inertia::reading
