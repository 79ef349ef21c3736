#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "assembly/analyzed_shape.hpp"
#include "assembly/extent.hpp"
#include "assembly/location.hpp"

namespace inertia {

/// Looks whether subtracted parts take away only what is there. Its limits on work and on findings
/// are for all groups together.
class SubtractionCheck {
 public:
  /// `locations` are those of the group's members, and `lead` begins each finding. Throws Error if
  /// the group may have no mass left.
  void check(const AnalyzedShape& group, const std::vector<Location>& locations,
             const std::string& lead, const Pose& whole_from_group, std::vector<Finding>& findings);

 private:
  /// `boxes` are the members' bounds, and `margin` is how far a subtracted part may reach past a
  /// surface.
  std::optional<Finding> look_within(const AnalyzedShape& group, std::size_t cut,
                                     const std::vector<Bounds>& boxes, const Vector3& margin);

  BoundsFinder bounds_;
  std::size_t work_ = 0;
  bool gave_up_ = false;
};

}  // namespace inertia
