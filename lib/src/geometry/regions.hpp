#pragma once

#include <optional>
#include <vector>

#include "geometry/cut.hpp"

// What both ways to cut a triangle do with their constrained triangulation, whose faces have an
// optional verdict as their info().

namespace inertia {

/// Gives the verdict to all faces that no drawn line parts from `start`. Calls
/// `border(face, edge)` where a face without a verdict is beyond such a line.
template <class Drawing, class Border>
void spread_verdict(const Drawing& drawing, typename Drawing::Face_handle start, int verdict,
                    const Border& border) {
  std::vector<typename Drawing::Face_handle> pending{start};
  start->info() = verdict;
  while (!pending.empty()) {
    const auto face = pending.back();
    pending.pop_back();
    for (int i = 0; i < 3; ++i) {
      const auto next = face->neighbor(i);
      if (next->info() || drawing.is_infinite(next)) continue;
      if (face->is_constrained(i)) {
        border(face, i);
        continue;
      }
      next->info() = verdict;
      pending.push_back(next);
    }
  }
}

/// Asks `fragment(face, verdict)` for each face to keep. All have a verdict.
template <class Drawing, class Fragment>
CutTriangle in_fragments(const Drawing& drawing, const Fragment& fragment) {
  CutTriangle result;
  for (const auto face : drawing.finite_face_handles()) {
    if (*face->info() != 0) result.fragments.push_back(fragment(face, *face->info()));
  }
  return result;
}

/// Asks `verdict_on(face)` once for each region, and `fragment(face, verdict)` for each face to
/// keep. A region outside the triangle has no verdict.
template <class Drawing, class Verdict, class Fragment>
CutTriangle judge_regions(const Drawing& drawing, const Verdict& verdict_on,
                          const Fragment& fragment, const Budget& budget) {
  std::optional<int> common;
  bool mixed = false;
  for (const auto face : drawing.finite_face_handles()) {
    if (face->info()) continue;
    if (budget.exhausted()) return {};
    const std::optional<int> verdict = verdict_on(face);
    if (verdict) {
      mixed = mixed || (common && common != verdict);
      common = verdict;
    }
    spread_verdict(drawing, face, verdict.value_or(0), [](auto /*face*/, int /*edge*/) {});
  }
  return mixed ? in_fragments(drawing, fragment) : CutTriangle{.whole = common.value_or(0)};
}

/// The unrounded sum of both parts.
struct WidePoint {
  Vector3 high;
  Vector3 low;

  /// `first` is within a few roundings of the coordinate, and `rest` is what it lacks.
  void set(int axis, double first, double rest) {
    high[axis] = first + rest;
    low[axis] = rest - (high[axis] - first);
  }
};

}  // namespace inertia
