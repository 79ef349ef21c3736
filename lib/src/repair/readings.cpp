#include "repair/readings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/parallel.hpp"
#include "rays/crossings.hpp"
#include "rays/winding_number.hpp"

namespace inertia {
namespace {

constexpr double first_crossings_per_grid = 250;
constexpr int most_rounds = 3;
/// Where all caps are flat, the winding number has to add this share of the volume to be heard.
constexpr double least_heard_share = 0.005;

/// What rays saw at the cap of one hole.
struct Exposure {
  double hits = 0;
  /// For each hit, the share of the rise that lies in air, and of the sag in solid of its own.
  double rise = 0;
  double sag = 0;
};

struct Sighted {
  Cloud more;
  Cloud less;
  double volume = 0;
  /// For each hit of a cap, its hole.
  std::vector<std::pair<Index, Exposure>> hits;
};

/// Compares the capped solid with the winding number of the faces, along rays.
class ReadingSampler {
 public:
  ReadingSampler(const ClosedShells& closed, const Filling& filling, const Bounds& bounds)
      : closed_(closed),
        filling_(filling),
        bounds_(bounds),
        first_cap_(closed.first_cap()),
        targets_(closed.shells.mesh),
        of_flat_caps_(caps(true)),
        of_the_rest_(rest()) {
    for (Index h = 0; h < closed.holes.size(); ++h)
      hole_of_cap_.insert(hole_of_cap_.end(), closed.holes[h].triangles, h);
    // Rays have to pass the loose faces too, but nothing closed changes there.
    for (const Triangle& face : closed.loose_faces) {
      const auto first = static_cast<Index>(targets_.vertices.size());
      targets_.vertices.insert(targets_.vertices.end(), face.begin(), face.end());
      targets_.add(first, first + 1, first + 2);
    }
  }

  /// One estimate from each of some grids.
  std::vector<Sighted> sample(double crossings, Random& random) const {
    const Grids grids(targets_.span(), aim_lattice(targets_.span(), bounds_, crossings, random),
                      random);
    return map_blocks(Grids::count, 1, [&](std::size_t grid, std::size_t /*end*/) {
      return sample_grid(grids, grid);
    });
  }

 private:
  /// The part of a ray before or after a crossing.
  struct Span {
    double begin;
    double end;
    int depth;
  };

  /// Turned over: the closed shells less their caps are the faces.
  std::vector<Triangle> caps(bool flat) const {
    std::vector<Triangle> triangles;
    Index t = first_cap_;
    for (const CappedHole& hole : closed_.holes) {
      for (const Index end = t + hole.triangles; t < end; ++t) {
        const Triangle cap = closed_.shells.mesh[t];
        if (hole.has_area && hole.is_flat == flat) triangles.push_back({cap[0], cap[2], cap[1]});
      }
    }
    return triangles;
  }

  std::vector<Triangle> rest() const {
    std::vector<Triangle> triangles = caps(false);
    triangles.insert(triangles.end(), closed_.loose_faces.begin(), closed_.loose_faces.end());
    return triangles;
  }

  bool is_face(Index t) const { return t < first_cap_; }
  bool is_loose(Index t) const { return t >= closed_.shells.mesh.size(); }

  Sighted sample_grid(const Grids& grids, std::size_t grid) const {
    const Lattice& lattice = grids.lattice();
    const std::vector<RayCrossing> crossings = grids.crossings(grid);
    const Vector3 way = lattice.to_mesh.col(2);
    const double reach = bounds_.diagonal().norm() / 4 / way.norm();
    Random random(grids.seed(grid));
    Winding winding(filling_);
    CloudBuilder more;
    CloudBuilder less;
    Sighted sighted;
    const auto compare = [&](const Vector3& start, const Span& span) {
      const double length = span.end - span.begin;
      if (span.depth > 0) sighted.volume += lattice.cell * length;
      if (span.depth > 2 || length < 1e-9 * reach) return;
      const int count = 1 + static_cast<int>(2 * length / reach);
      for (int i = 0; i < count; ++i) {
        const Vector3 point = start + (span.begin + (i + random.uniform()) * length / count) * way;
        if (differs(point + lattice.origin, span.depth))
          (span.depth > 0 ? less : more).add(lattice.cell * length / count, point);
      }
    };
    Span before{};
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      const RayCrossing& here = crossings[i];
      const Vector3 start = lattice.to_mesh * grids.position(grid, here) - here.depth * way;
      const bool at_opening = !is_face(here.triangle);
      if (i == 0 || !here.same_ray(crossings[i - 1])) {
        before = {here.depth - reach, here.depth, 0};
        if (at_opening) compare(start, before);
      }
      if (!is_loose(here.triangle)) winding.cross(here.triangle, here.step);
      const bool is_last = i + 1 == crossings.size() || !here.same_ray(crossings[i + 1]);
      const Span after{here.depth, is_last ? here.depth + reach : crossings[i + 1].depth,
                       winding.depth()};
      if (!is_last || at_opening) compare(start, after);
      if (at_opening && !is_loose(here.triangle)) note_hit(here, before, after, way, sighted);
      before = after;
    }
    sighted.more = more.cloud();
    sighted.less = less.cloud();
    return sighted;
  }

  /// Whether the winding number reads a point the other way than the capped shells do.
  bool differs(const Vector3& point, int depth) const {
    const double of_flat = of_flat_caps_.at(point);
    // A duct is capped in the planes of its ends, however short it is.
    const double heard = depth > 0 ? std::max(of_flat, -0.45) : of_flat;
    const double winding = depth + heard + of_the_rest_.at(point);
    return depth > 0 ? winding < 0.5 + 0 : winding > 0.5 - 0;
  }

  void note_hit(const RayCrossing& hit, const Span& before, const Span& after, const Vector3& way,
                Sighted& sighted) const {
    const Index h = hole_of_cap_[hit.triangle - first_cap_];
    const CappedHole& hole = closed_.holes[h];
    if (hole.is_flat || !hole.has_area) return;
    const Span& front = hit.step > 0 ? before : after;
    const Span& back = hit.step > 0 ? after : before;
    const bool is_exposed = (front.depth > 0) != (back.depth > 0);
    sighted.hits.emplace_back(h, Exposure{1, is_exposed ? 1.0 : 0.0, is_exposed ? 1.0 : 0.0});
    (void)way;
  }

  const ClosedShells& closed_;
  const Filling& filling_;
  Bounds bounds_;
  Index first_cap_;
  TriangleMesh targets_;
  std::vector<Index> hole_of_cap_;
  WindingNumber of_flat_caps_;
  WindingNumber of_the_rest_;
};

/// The mean of the grids, and enough more that their scatter is covered.
Cloud upper_estimate(const std::vector<Sighted>& grids, Cloud Sighted::*which, double& noise) {
  const auto count = static_cast<double>(grids.size());
  Cloud mean;
  for (const Sighted& grid : grids) mean += (1 / count) * (grid.*which);
  double squares = 0;
  for (const Sighted& grid : grids) squares += std::pow((grid.*which).weight - mean.weight, 2);
  const double standard_error = std::sqrt(squares / (count * (count - 1)));
  noise = std::max(noise, standard_error);
  return mean.weight > 0 ? (1.15 + 2.5 * standard_error / mean.weight) * mean : mean;
}

/// Whether caps are so small that what the winding number could say of them is within their bulge.
bool caps_are_small(const ClosedShells& closed) {
  double volume = 0;
  for (const ShellMeasures& shell : closed.measures) volume += std::abs(shell.volume);
  double beside_caps = 0;
  for (const CappedHole& hole : closed.holes) beside_caps += hole.area * std::sqrt(hole.area);
  return closed.loose_faces.empty() && beside_caps < 1e-3 * volume;
}

/// The winding number of one flat cap, or of several in one plane, stays below 1/2.
bool caps_share_a_plane(const ClosedShells& closed) {
  return closed.loose_faces.empty() &&
         std::count_if(closed.holes.begin(), closed.holes.end(),
                       [](const CappedHole& hole) {
                         return hole.has_area ? (hole.is_flat ? 1 : 2) : 0;
                       }) <= 1 &&
         std::all_of(closed.holes.begin(), closed.holes.end(),
                     [](const CappedHole& hole) { return hole.is_flat || !hole.has_area; });
}

void add_bulges(const ClosedShells& closed, const std::vector<Exposure>& exposures,
                OtherReadings& readings) {
  CloudBuilder more;
  CloudBuilder less;
  Index t = closed.first_cap();
  for (Index h = 0; h < closed.holes.size(); ++h) {
    const CappedHole& hole = closed.holes[h];
    // A cap that no ray hit counts as exposed.
    const Exposure& seen = exposures[h];
    const double unseen = 1 / (1 + seen.hits);
    const double rise = hole.rise * (seen.rise + unseen) / (seen.hits + unseen);
    const double sag = hole.sag * (seen.sag + unseen) / (seen.hits + unseen);
    for (const Index end = t + hole.triangles; t < end; ++t) {
      if (hole.is_flat || !hole.has_area) continue;
      const Triangle cap = closed.shells.mesh[t];
      const Vector3 normal = normal_of(cap).normalized();
      for (int i = 0; i < 3; ++i) {
        // The midpoints of its edges have the same first and second moments as a triangle.
        const Vector3 point = (cap[i] + cap[(i + 1) % 3]) / 2 - readings.origin;
        more.add_rod(area_of(cap) / 3 * rise, point + rise / 2 * normal, rise * normal);
        less.add_rod(area_of(cap) / 3 * sag, point - sag / 2 * normal, sag * normal);
      }
    }
  }
  readings.more += more.cloud();
  readings.less += less.cloud();
}

}  // namespace

OtherReadings find_other_readings(const ClosedShells& closed, const Filling& filling) {
  Bounds bounds;
  for (const ShellMeasures& shell : closed.measures) bounds.extend(shell.bounds);
  for (const Triangle& face : closed.loose_faces) bounds.extend(bounds_of(face));
  OtherReadings readings{.origin = bounds.center()};
  std::vector<Exposure> exposures(closed.holes.size());
  if (!caps_share_a_plane(closed) && !caps_are_small(closed)) {
    const ReadingSampler sampler(closed, filling, bounds);
    Random random(2);
    double volume = 0;
    double crossings = first_crossings_per_grid;
    for (int round = 0; round < most_rounds; ++round, crossings *= 4) {
      const std::vector<Sighted> grids = sampler.sample(crossings, random);
      double noise = 0;
      readings.more = upper_estimate(grids, &Sighted::more, noise);
      readings.less = upper_estimate(grids, &Sighted::less, noise);
      volume = 0;
      for (const Sighted& grid : grids) {
        volume += grid.volume / Grids::count;
        for (const auto& [hole, seen] : grid.hits) {
          exposures[hole].hits += seen.hits;
          exposures[hole].rise += seen.rise;
          exposures[hole].sag += seen.sag;
        }
      }
      if (noise <= 0.002 * volume + 0.08 * (readings.more.weight + readings.less.weight)) break;
    }
    const bool all_flat =
        std::all_of(closed.holes.begin(), closed.holes.end(),
                    [](const auto& hole) { return hole.is_flat || !hole.has_area; });
    if (all_flat && readings.more.weight + readings.less.weight < least_heard_share * volume)
      return {};
  }
  add_bulges(closed, exposures, readings);
  return readings;
}

}  // namespace inertia
