#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "geometry/probe.hpp"

namespace inertia {

/// For a part of a triangle: +1 to keep it, -1 to keep it reversed, 0 to leave it out.
using Judge = std::function<int(const Probe&)>;

/// Whether a point is so deep in the solid that nothing there is kept, which spares its ray. If one
/// is given to a cut, `others` may lack those that the triangle meets only at such depths.
using Hidden = std::function<bool(const Vector3&)>;

struct CutTriangle {
  /// The verdict on the triangle as a whole. It is 0 where there are fragments.
  int whole = 0;
  std::vector<WideTriangle> fragments;
};

/// A point where traces cross costs about as much as looking at this many boxes.
inline constexpr std::uint64_t work_per_vertex = 2000;

/// Cuts a triangle along its intersections with `others`, exactly, and judges each region by a
/// ray. The corners of the fragments keep to `fragment_precision`. The result means nothing once
/// the budget has run out.
CutTriangle cut_triangle(const SearchableMesh& searchable, Index triangle,
                         std::span<const Index> others, const Judge& judge, Budget& budget,
                         const Hidden& is_hidden = {});

/// How often the traces of `others` plainly cross on the triangle. It stops soon after `most`.
std::size_t count_crossings(const SearchableMesh& searchable, Index triangle,
                            std::span<const Index> others, std::size_t most);

/// The quick way, for parts that plainly cross. Empty, with nothing judged, if rounding could
/// change how the triangle is divided.
std::optional<CutTriangle> cut_in_doubles(const SearchableMesh& searchable, Index triangle,
                                          std::span<const Index> others, const Judge& judge,
                                          Budget& budget, const Hidden& is_hidden = {});

/// The way that works in every case.
CutTriangle cut_in_rationals(const SearchableMesh& searchable, Index triangle,
                             std::span<const Index> others, const Judge& judge, Budget& budget,
                             const Hidden& is_hidden = {});

}  // namespace inertia
