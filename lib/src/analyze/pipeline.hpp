#pragma once

#include <functional>
#include <memory>

#include <inertia/analyze.hpp>

#include "overlaps/boundary.hpp"

namespace inertia {

class Solid;
struct Weighing;

/// analyze() for options that are known to be valid, with any limits on the exact repair. It
/// neither chooses faces nor turns them. `solid`, if given, carries the repair from one call to the
/// next, for the same mesh and for options that differ only in their scale.
Analysis analyze_within(const Mesh& given, const Options& asked, const WorkLimits& limits,
                        std::shared_ptr<const Solid>* solid = nullptr);

/// The same for the faces of a valid mesh, whatever they stand for. `add_doubt` may widen the
/// limit.
Analysis analyze_faces(const Mesh& given, const Options& asked,
                       const std::function<void(Weighing&)>& add_doubt = {},
                       const WorkLimits& limits = {},
                       std::shared_ptr<const Solid>* solid = nullptr);

/// For a result that has its unit and bounds.
void add_unit_findings(const Mesh& mesh, Analysis& result);

/// With a tolerance that leaves room for what else goes into Options::max_error.
Options with_tolerance_for_limit(Options options);

}  // namespace inertia
