#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/probe.hpp"

namespace inertia {

/// For a part of a triangle: +1 to keep it, -1 to keep it reversed, 0 to leave it out.
using Judge = std::function<int(const Probe&)>;

struct CutTriangle {
  /// The verdict on the triangle as a whole. It is 0 where there are fragments.
  int whole = 0;
  std::vector<WideTriangle> fragments;
};

/// Cuts a triangle along its intersections with `others`, exactly, and judges each region by a
/// ray. The corners of the fragments keep to `fragment_precision`. The result means nothing once
/// the budget has run out.
CutTriangle cut_triangle(const SearchableMesh& searchable, Index triangle,
                         std::span<const Index> others, const Judge& judge, Budget& budget);

/// The quick way, for parts that plainly cross. Empty, with nothing judged, if rounding could
/// change how the triangle is divided, or if the traces of the others cross.
std::optional<CutTriangle> cut_in_doubles(const SearchableMesh& searchable, Index triangle,
                                          std::span<const Index> others, const Judge& judge,
                                          Budget& budget);

/// The way that works in every case.
CutTriangle cut_in_rationals(const SearchableMesh& searchable, Index triangle,
                             std::span<const Index> others, const Judge& judge, Budget& budget);

}  // namespace inertia
