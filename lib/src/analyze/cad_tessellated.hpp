#pragma once

#include <span>

#include "analyze/cad.hpp"
#include "analyze/cad_solid.hpp"
#include "integrate/uncertain_volume.hpp"

namespace inertia {

/// The bodies of a mesh's `cad`, with triangles that are fine enough for the options' tolerance.
struct FineFaces {
  FineFaces(const Mesh& given, std::span<const CadUse> uses, const Options& options);

  /// It has no `cad`.
  Mesh mesh;
  /// The largest error of the triangles of a body, against its true faces.
  double error = 0;
  /// Between the triangles and the true faces.
  double largest_sag = 0;
  UncertainVolume between_chords;
};

/// For the mass models that take a mesh: a thin shell, a wall and a density field.
Analysis analyze_tessellated(const Mesh& mesh, std::span<const CadUse> uses,
                             const Options& options);

/// The same for one body of several, at the default density. Empty if it has no mass.
std::optional<CadSolid> weigh_tessellated_solid(const CadModel& model, Index body,
                                                const CadPlacement& placement, Unit unit,
                                                Options options);

/// For faces that were moved or changed, and so no longer stand for the solids of their `cad`.
Analysis analyze_changed_cad(const Mesh& mesh, const Options& options);

/// For what takes only triangles: those of a mesh with a `cad`, within about 0.1% of its solids.
/// The result has no `cad`. Loose surfaces are left out unless there is nothing else.
Mesh finely_tessellated(const Mesh& mesh, bool with_sheets);

}  // namespace inertia
