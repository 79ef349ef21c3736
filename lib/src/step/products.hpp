#pragma once

#include <STEPControl_Reader.hxx>
#include <optional>

#include "step/answer.hpp"

namespace inertia::step {

/// The tree of a file whose roots have been transferred. See body_of() for `fineness`.
Answer products_of(STEPControl_Reader& reader, std::optional<double> fineness);

}  // namespace inertia::step
