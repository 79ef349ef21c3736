#pragma once

#include <string_view>

#include <inertia/mesh.hpp>

namespace inertia {

/// "y" or "z". Throws Error for any other text.
UpAxis parse_up_axis(std::string_view name);

/// The mesh after the quarter turn, if any, that makes `up` its up axis. No digit is lost.
Mesh turned_up(Mesh mesh, UpAxis up);
/// The rotation that it applies to a mesh whose up axis is `from`.
Matrix3 up_turn(std::optional<UpAxis> from, UpAxis up);

}  // namespace inertia
