#pragma once

#include <span>
#include <string>
#include <vector>

#include <inertia/assembly.hpp>

#include "assembly/analyzed_shape.hpp"

// Numbers that may have been meant in another unit. Such a slip is usually made throughout a file,
// so each kind gets one finding, for the first part that has it.
namespace inertia {

bool is_about_density(const Finding& finding);

/// For the parts within `shape`, at the densities that they have after all stated masses.
void note_suspect_density(const AnalyzedShape& shape, const Location& where,
                          std::vector<Finding>& findings);

/// For the parts of one list, which made `group`. `lead` comes before a path.
void note_suspect_positions(const Assembly& assembly, const AnalyzedShape& group,
                            std::span<const Location> locations, const std::string& lead,
                            std::vector<Finding>& findings);

}  // namespace inertia
