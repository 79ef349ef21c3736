#include "analyze/source_doubts.hpp"

#include <algorithm>
#include <utility>

#include "mesh_io/rounding.hpp"

namespace inertia {
namespace {

/// What it does to the result if each vertex may be `distance` off.
Finding rounding_doubt(const Mesh& mesh, double distance, const Weighing& whole) {
  double area = 0;
  double perimeter = 0;
  for (std::size_t f = 0; f < mesh.face_count(); ++f) {
    const auto face = mesh.face(f);
    const Vector3& first = mesh.vertices[face[0]];
    for (std::size_t i = 2; i < face.size(); ++i) {
      const Vector3 a = mesh.vertices[face[i - 1]] - first;
      const Vector3 b = mesh.vertices[face[i]] - first;
      area += a.cross(b).norm() / 2;
      perimeter += a.norm() + b.norm() + (a - b).norm();
    }
  }
  const BodyShape& shape = whole.measurement.shape;
  // A solid changes by what its faces sweep, and a thin shell as its area does.
  const double volume = distance * (whole.solid ? area : shape.volume * perimeter / (2 * area));
  Finding finding = reading::rounding_finding(distance * shape.scale.maxCoeff());
  finding.effect = error_limit({volume, whole.faces.bounds}, shape);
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
    more += all.findings.emplace_back(rounding_doubt(given, rounding, whole)).effect.value();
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
