#include "analyze/source_doubts.hpp"

#include <algorithm>
#include <utility>

namespace inertia {

void add_source_doubts(const Mesh& given, const CutMesh& cut, const IntegralOptions& options,
                       Weighing& whole) {
  if (!given.incomplete && !cut.mesh) return;
  Assessment& all = whole.assessment;
  const Measurement& measured = whole.measurement;
  if (given.incomplete) {
    all.status = Status::estimated;
    all.findings.push_back({"incomplete",
                            "the file may not give the whole model; the error limit covers only "
                            "the faces that were read"});
  }
  double more = cut.mesh ? error_limit(cut.rounding, measured.shape) : 0;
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
