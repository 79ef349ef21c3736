#pragma once

#include <vector>

#include "rays/winding_number.hpp"
#include "repair/model_scale.hpp"
#include "repair/shells.hpp"

namespace inertia {

/// Marks the open shells that lie in one plane.
std::vector<bool> find_flat_sheets(const Shells& shells, const Groups& members,
                                   const std::vector<ShellMeasures>& measures,
                                   const ModelScale& model);

/// Whether a closed shell is the two sides of one flat sheet.
bool encloses_nothing(const TriangleMesh& mesh, std::span<const Index> triangles,
                      const ShellMeasures& shell, const ModelScale& model);

/// The winding number on some faces, which is the mean of its values on their two sides, from
/// -1/2 to 1/2. Whole numbers, which closed surfaces add, are taken off. It is about 0 on a sheet,
/// and nears 1/2 as the faces close round a solid.
double support_of(const TriangleMesh& mesh, std::span<const Index> faces,
                  const WindingNumber& winding_number);

}  // namespace inertia
