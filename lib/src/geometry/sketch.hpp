#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "geometry/regions.hpp"
#include "integrate/dyadic.hpp"
#include "mesh/predicates.hpp"

namespace inertia {

/// Each coordinate of a sketch is within this of the true one.
inline constexpr double drawing_error = 0x1p-32;

/// The traces of other triangles on one, as rounded points in its barycentric coordinates, where
/// its edges are exact. Each point stands for a true one, which lies exactly on its traces.
class Sketch {
 public:
  struct RoughVolume {
    RoughVolume() = default;
    /// Six times a tetrahedron's signed volume, and a limit on its error.
    RoughVolume(const Vector3& a, const Vector3& b, const Vector3& c, const Vector3& d);

    /// 0 if it is in doubt.
    int sign() const { return static_cast<int>(value > error) - static_cast<int>(value < -error); }

    double value = 0;
    double error = 0;
  };
  using Volumes = std::array<RoughVolume, 3>;

  struct Trace {
    Index other;
    /// Of the triangle's corners over the other.
    Volumes heights;
    /// The two ends, with the other's front on the left. After add_crossings(), those are between.
    std::vector<Index> points;
  };

  /// The first three points are its corners.
  Sketch(const TriangleMesh& mesh, Index triangle);

  const std::vector<Vector2>& points() const { return points_; }
  const std::vector<Trace>& traces() const { return traces_; }

  /// False if rounding leaves in doubt how the two meet.
  bool add_trace(Index other);
  /// The pairs of traces that seem to cross. It stops soon after `most`.
  std::vector<TrianglePair> find_crossings(std::size_t most) const;
  /// False if one of them is not within the triangle.
  bool add_crossings(std::span<const TrianglePair> crossings);

  const WidePoint& in_space(Index point);

 private:
  /// Two vertices and the triangle that their edge passes through; or two traces, and no_index.
  using Origin = std::array<Index, 3>;
  using ExactWeights = std::array<Dyadic, 3>;

  bool add_on_edge(int corner, const Volumes& passing, Trace& trace);
  bool add_inside(Index half, const Volumes& passing, Trace& trace);
  bool put_front_on_left(Trace& trace) const;
  Index piercing_at(Index half, Index plane, const Vector2& point);
  std::optional<Vector2> crossing_of(Index first, Index second);
  /// The barycentric coordinates of a crossing, times some number.
  ExactWeights exact_crossing(Index first, Index second);

  const TriangleMesh& mesh_;
  Index triangle_;
  Triangle corners_;
  std::vector<Vector2> points_{{0, 0}, {1, 0}, {0, 1}};
  std::vector<Origin> origins_;
  std::vector<std::optional<WidePoint>> in_space_;
  std::vector<Trace> traces_;
  std::map<Origin, Index> piercings_;
  std::map<Index, ExactWeights> exact_heights_;
};

}  // namespace inertia
