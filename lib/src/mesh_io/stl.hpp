#pragma once

#include <string_view>

#include <inertia/mesh.hpp>

#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Whether the size is just what the count of a binary STL asks for.
bool has_binary_stl_size(std::string_view bytes);

/// Whether the first word is one that text STL begins with. Many binary files begin so too.
bool begins_as_text_stl(std::string_view text);

Mesh read_text_stl(const Input& input);

/// Binary STL has no signature, so this is also what refuses binary data of an unknown kind.
Mesh read_binary_stl(const Input& input);

}  // namespace inertia::reading
