#pragma once

#include <array>
#include <string>
#include <vector>

#include <inertia/declared_inertial.hpp>
#include <inertia/error.hpp>

// Why two files give one body different values. Side 0 is called A, and side 1 B.
namespace inertia::robot {

inline const char* side_name(std::size_t side) { return side == 0 ? "A" : "B"; }

/// error_of() for values that may be impossible, or those of a point or a rod.
double error_between(const DeclaredInertial& got, const DeclaredInertial& want);

/// "by 12 mm and 90°", or empty if the two are the same but for rounding.
std::string displacement_in_words(const Pose& from, const Pose& to);

/// One file's account of a body, all in the frame that the two are compared in.
struct BodyAccount {
  DeclaredInertial inertial;
  Pose link_frame;
  /// Whether the values come from its geometry.
  bool derived = false;
};

/// For two that have mass and do not agree. Never empty: where no known mistake turns one into the
/// other, it says which values differ.
std::vector<Finding> causes_of_difference(const std::array<BodyAccount, 2>& accounts,
                                          double tolerance);

}  // namespace inertia::robot
