#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <inertia/analyze.hpp>

#include "analyze/preview.hpp"
#include "core/error_measure.hpp"
#include "integrate/uncertain_volume.hpp"
#include "mesh_io/cad_model.hpp"

namespace inertia {

/// One body of a CAD file, weighed and cross-checked once for all its uses. It is in its own frame,
/// and in metres.
struct CadSolid {
  Cloud volume;
  double surface_area = 0;
  double relative_error = 0;
  Status status = Status::exact;
  std::vector<Finding> findings;
  /// At `density`.
  std::optional<CrossCheck> cross_check;
  std::shared_ptr<ShapePreview> preview;
  /// The mean of a density field, for which `volume` has the centre and the spread of the mass.
  double density = default_density.kg_per_m3;
};

/// `unit` is the size of the mesh's unit in metres. Empty if the body encloses nothing.
std::optional<CadSolid> weigh_cad_solid(const CadBody& body, double unit, const Options& options);

BodyNumbers numbers_of_volume(const Cloud& volume, double density);
Cloud volume_of_numbers(const BodyNumbers& uniform);

/// Of a uniform body, in any one unit.
BodyShape shape_of_volume(const Cloud& volume);

}  // namespace inertia
