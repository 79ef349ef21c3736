#include "analyze/source_doubts.hpp"

#include <algorithm>
#include <utility>

#include "mesh_io/rounding.hpp"

namespace inertia {
namespace {

/// What it does to the result if each vertex may be `distance` off.
Finding rounding_doubt(double distance, const Weighing& whole) {
  const TriangleSpan& faces = whole.faces.triangles;
  double area = 0;
  UncertainVolume doubt;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    const Triangle t = faces[i];
    area += area_of(t);
    // A solid changes by what its faces sweep, and a thin shell by what their edges do.
    const double size =
        whole.solid ? area_of(t)
                    : ((t[1] - t[0]).norm() + (t[2] - t[1]).norm() + (t[0] - t[2]).norm()) / 2;
    doubt += UncertainVolume(distance * size, bounds_of(t));
  }
  const BodyShape& shape = whole.measurement.shape;
  if (!whole.solid) doubt = doubt.with_volume(doubt.volume() * shape.volume / area);
  Finding finding = reading::rounding_finding(distance * shape.scale.maxCoeff());
  finding.effect = error_limit(doubt, shape);
  return finding;
}

}  // namespace

void add_source_doubts(const Mesh& given, const CutMesh& cut, const IntegralOptions& options,
                       Weighing& whole) {
  const double rounding = reading::rounding_of(given);
  if (!given.incomplete && !cut.mesh && rounding == 0) return;
  Assessment& all = whole.assessment;
  const Measurement& measured = whole.measurement;
  if (given.incomplete) {
    all.status = Status::estimated;
    all.findings.push_back({"incomplete",
                            "the file may not give the whole model; the error limit covers only "
                            "the faces that were read"});
  }
  double more = cut.mesh ? error_limit(cut.rounding, measured.shape) : 0;
  if (rounding > 0)
    more += all.findings.emplace_back(rounding_doubt(rounding, whole)).effect.value();
  for (const auto& operand : cut.operands) {
    Assessment own = assess(operand->solid, measure_solid(operand->solid, options, 0), measured,
                            metres_per_unit(options));
    all.status = std::max(all.status, own.status);
    more += std::max(0.0, own.relative_error - measured.error_with({}));
    for (Finding& finding : own.findings) {
      const auto is_alike = [&](const Finding& other) { return other.code == finding.code; };
      if (std::ranges::none_of(all.findings, is_alike)) all.findings.push_back(std::move(finding));
    }
  }
  all.relative_error += more;
  if (all.status != Status::estimated) return;
  const double mass = measured.properties.mass();
  const double share = all.mass_range ? more : all.relative_error;
  const double margin = measured.shape.mass_is_given ? 0 : share * mass;
  const auto [low, high] = all.mass_range.value_or(std::array{mass, mass});
  all.mass_range = {std::max(0.0, low - margin), high + margin};
}

}  // namespace inertia
