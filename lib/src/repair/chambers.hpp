#pragma once

#include <vector>

#include "repair/junctions.hpp"

namespace inertia {

/// A consistently wound stretch of surface that ends where an edge does not have two faces.
struct Patch {
  /// How often it was given with its own winding, less how often with the other. Zero is two-sided.
  int given = 0;
  double area = 0;
  Vector3 vector_area = Vector3::Zero();
  Vector3 anchor = Vector3::Zero();
  /// Of the cone from `anchor`.
  double volume = 0;
  /// The length of its open edges, and the sum of their midpoints from `anchor`, by length.
  double rim_length = 0;
  Vector3 rim_moment = Vector3::Zero();
};

/// A patch as part of a shell, `times` over; negative reverses it.
struct PatchUse {
  Index patch;
  Index shell;
  int times;
};

/// Joins patches into shells, numbered from 0. A patch in no shell has solid on both sides.
///
/// Patches whose windings close every junction are taken as given. Other patches, and two-sided
/// ones, do not say where the solid is: then it is the chambers that they wall in.
std::vector<PatchUse> use_patches(const std::vector<Patch>& patches,
                                  const std::vector<Junction>& junctions);

}  // namespace inertia
