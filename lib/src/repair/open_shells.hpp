#pragma once

#include <vector>

#include "repair/close.hpp"

namespace inertia {

/// Artists draw a pit, or the inside of a crate, as an open surface that faces inward. So in a
/// model that otherwise faces outward, an open shell means what its faces say, and is never turned.
///
/// Winds such shells as they were given, and returns Filling::is_signed.
std::vector<bool> keep_facing_of_open_shells(ClosedShells& closed, Repairs& repairs);

}  // namespace inertia
