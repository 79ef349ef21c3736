#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "assembly/json_value.hpp"
#include "assembly/outline.hpp"
#include "assembly/piece.hpp"

namespace inertia {

/// Looks whether subtracted parts take away only what is there. Its limits on work and on findings
/// are for all groups together.
class HoleCheck {
 public:
  /// `values` are the group's members as written, and `lead` begins each finding. Throws Error if
  /// the group may have no mass left.
  void check(const Piece& group, const std::vector<JsonValue>& values, const std::string& lead,
             std::vector<Finding>& findings);

 private:
  /// `boxes` are the members' bounds, and `margin` is how far a hole may reach past a surface.
  std::optional<Finding> look_within(const Piece& group, std::size_t hole,
                                     const std::vector<Bounds>& boxes, const Vector3& margin);

  BoundsFinder bounds_;
  std::size_t work_ = 0;
  bool gave_up_ = false;
};

}  // namespace inertia
