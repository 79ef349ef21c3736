#pragma once

#include <algorithm>

#include <inertia/mesh.hpp>

// A reader that cannot give the file's very numbers says by a finding how far a vertex may be off,
// and the analysis adds that to its error limit. Distances here are in the mesh's unit.
namespace inertia::reading {

inline bool is_about_rounding(const Finding& finding) { return finding.code == "single_precision"; }

inline Finding rounding_finding(double metres) {
  return {.code = "single_precision",
          .message = "the file's numbers were read to about 7 digits, which the error limit covers",
          .size = metres};
}

inline void set_rounding(Mesh& mesh, double distance) {
  std::erase_if(mesh.findings, is_about_rounding);
  if (distance > 0)
    mesh.findings.push_back(
        rounding_finding(distance * metres_per(mesh.units.value_or(Unit::metre))));
}

inline double rounding_of(const Mesh& mesh) {
  const auto finding = std::ranges::find_if(mesh.findings, is_about_rounding);
  if (finding == mesh.findings.end()) return 0;
  return finding->size.value_or(0) / metres_per(mesh.units.value_or(Unit::metre));
}

}  // namespace inertia::reading
