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
/// Of the volume. A smaller difference is within the rays' noise, and the bulge of a cap covers it.
constexpr double least_heard_share = 0.002;
/// The same where all caps are flat, so that being heard costs the result its proof.
constexpr double least_share_against_proof = 0.005;

bool are_all_flat(const std::vector<CappedHole>& holes) {
  return std::all_of(holes.begin(), holes.end(),
                     [](const CappedHole& hole) { return hole.is_flat || !hole.has_area; });
}

/// What rays saw at the cap of one hole.
struct Exposure {
  double hits = 0;
  /// Those that part solid from air.
  double exposed = 0;
};

struct GridEstimate {
  Cloud more;
  Cloud less;
  double volume = 0;
  /// For each hit of a cap, its hole and whether it is exposed there.
  std::vector<std::pair<Index, bool>> hits;
};

/// Compares the capped solid with the winding number of the faces, along rays.
class ReadingSampler {
 public:
  ReadingSampler(const ClosedShells& closed, const Filling& filling, const Bounds& bounds)
      : closed_(closed),
        filling_(filling),
        bounds_(bounds),
        first_cap_(closed.first_cap()),
        all_flat_(are_all_flat(closed.holes) && closed.loose_faces.empty()),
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
  std::vector<GridEstimate> sample(double crossings, Random& random) const {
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

  bool is_loose(Index t) const { return t >= closed_.shells.mesh.size(); }

  GridEstimate sample_grid(const Grids& grids, std::size_t grid) const {
    const Lattice& lattice = grids.lattice();
    const std::vector<RayCrossing> crossings = grids.crossings(grid);
    const Vector3 way = lattice.to_mesh.col(2);
    const double reach = bounds_.diagonal().norm() / 4 / way.norm();
    Random random(grids.seed(grid));
    Winding winding(filling_);
    CloudBuilder more;
    CloudBuilder less;
    GridEstimate estimate;
    const auto compare = [&](const Vector3& start, const Span& span) {
      const double length = span.end - span.begin;
      if (span.depth > 0) estimate.volume += lattice.cell * length;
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
      if (i == 0 || !here.same_ray(crossings[i - 1])) {
        before = {here.depth - reach, here.depth, 0};
        compare(start, before);
      }
      if (!is_loose(here.triangle)) winding.cross(here.triangle, here.step);
      const bool is_last = i + 1 == crossings.size() || !here.same_ray(crossings[i + 1]);
      const Span after{here.depth, is_last ? here.depth + reach : crossings[i + 1].depth,
                       winding.depth()};
      compare(start, after);
      if (here.triangle >= first_cap_ && !is_loose(here.triangle)) {
        estimate.hits.emplace_back(hole_of_cap_[here.triangle - first_cap_],
                                   (before.depth > 0) != (after.depth > 0));
      }
      before = after;
    }
    estimate.more = more.cloud();
    estimate.less = less.cloud();
    return estimate;
  }

  /// Whether the winding number reads a point the other way than the capped shells do.
  bool differs(const Vector3& point, int depth) const {
    const double of_flat = of_flat_caps_.at(point);
    // A duct is capped in the planes of its ends, however short it is.
    const double heard = depth > 0 && all_flat_ ? std::max(of_flat, -0.45) : of_flat;
    const double winding = depth + heard + of_the_rest_.at(point);
    return (depth > 0) != (winding > 0.5);
  }

  const ClosedShells& closed_;
  const Filling& filling_;
  Bounds bounds_;
  Index first_cap_;
  bool all_flat_;
  TriangleMesh targets_;
  std::vector<Index> hole_of_cap_;
  WindingNumber of_flat_caps_;
  WindingNumber of_the_rest_;
};

/// The mean of the grids, with a tenth more for what rays miss, and two standard errors. Raises
/// `noise` to the standard error.
Cloud upper_estimate(const std::vector<GridEstimate>& grids, Cloud GridEstimate::*which,
                     double& noise) {
  const auto count = static_cast<double>(grids.size());
  Cloud mean;
  for (const GridEstimate& grid : grids) mean += (1 / count) * (grid.*which);
  double squares = 0;
  for (const GridEstimate& grid : grids) squares += std::pow((grid.*which).weight - mean.weight, 2);
  const double standard_error = std::sqrt(squares / (count * (count - 1)));
  noise = std::max(noise, standard_error);
  return mean.weight > 0 ? (1.1 + 2 * standard_error / mean.weight) * mean : mean;
}

/// With ever more rays, until their noise is small. Returns the volume of the capped solid.
double sample_readings(const ReadingSampler& sampler, OtherReadings& readings,
                       std::vector<Exposure>& exposures) {
  Random random(2);
  double volume = 0;
  double crossings = first_crossings_per_grid;
  for (int round = 0; round < most_rounds; ++round, crossings *= 4) {
    const std::vector<GridEstimate> grids = sampler.sample(crossings, random);
    double noise = 0;
    readings.more = upper_estimate(grids, &GridEstimate::more, noise);
    readings.less = upper_estimate(grids, &GridEstimate::less, noise);
    volume = 0;
    for (const GridEstimate& grid : grids) {
      volume += grid.volume / Grids::count;
      for (const auto& [hole, is_exposed] : grid.hits) {
        exposures[hole].hits += 1;
        exposures[hole].exposed += is_exposed ? 1 : 0;
      }
    }
    if (noise <= least_heard_share * volume + 0.08 * (readings.more.weight + readings.less.weight))
      break;
  }
  return volume;
}

/// Whether caps are so small that what the winding number could say of them is within their bulge.
bool caps_are_small(const ClosedShells& closed) {
  double volume = 0;
  for (const ShellMeasures& shell : closed.measures) volume += std::abs(shell.volume);
  double beside_caps = 0;
  for (const CappedHole& hole : closed.holes) beside_caps += hole.area * std::sqrt(hole.area);
  return closed.loose_faces.empty() && beside_caps < 0.01 * volume;
}

/// Parts that are open where they stand on one floor have one reading, however they overlap.
bool caps_lie_in_one_plane(const ClosedShells& closed) {
  if (!closed.loose_faces.empty() || !are_all_flat(closed.holes)) return false;
  const TriangleMesh& mesh = closed.shells.mesh;
  std::vector<Index> corners;
  double warp = 0;
  auto first = mesh.corners.begin() + 3 * closed.first_cap();
  for (const CappedHole& hole : closed.holes) {
    if (hole.has_area) corners.insert(corners.end(), first, first + 3 * hole.triangles);
    first += 3 * hole.triangles;
    warp = std::max(warp, hole.warp);
  }
  if (corners.empty()) return true;
  const Slab slab = slab_around(mesh.vertices, corners);
  return slab.is_flat({.flatness = 4 * warp});
}

/// Two estimates that may be of the same volume: about the root of the sum of their squares.
Cloud either(const Cloud& a, const Cloud& b) {
  if (a.weight < b.weight) return either(b, a);
  return b.weight > 0 ? a + (b.weight / a.weight / 2) * b : a;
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
    const double share = (seen.exposed + unseen) / (seen.hits + unseen);
    for (const Index end = t + hole.triangles; t < end; ++t) {
      if (hole.is_flat || !hole.has_area) continue;
      const Triangle cap = closed.shells.mesh[t];
      const Vector3 normal = normal_of(cap).normalized();
      const double area = share * area_of(cap) / 3;
      for (int i = 0; i < 3; ++i) {
        // The midpoints of its edges have the same first and second moments as a triangle.
        const Vector3 point = (cap[i] + cap[(i + 1) % 3]) / 2 - readings.origin;
        more.add_rod(area * hole.rise, point + hole.rise / 2 * normal, hole.rise * normal);
        less.add_rod(area * hole.sag, point - hole.sag / 2 * normal, hole.sag * normal);
        for (CloudBuilder* cloud : {&more, &less})
          cloud->add(area / hole.area * hole.displaced, point);
      }
    }
  }
  readings.more = either(readings.more, more.cloud());
  readings.less = either(readings.less, less.cloud());
}

/// A shell's volume, spread as over its bounding box.
Cloud cloud_of_shell(const ShellMeasures& shell, const Vector3& origin) {
  const double volume = std::abs(shell.volume);
  return {volume, shell.bounds.center() - origin,
          (volume / 12 * shell.bounds.sizes().cwiseAbs2()).asDiagonal()};
}

void add_unclear_shells(const ClosedShells& closed, OtherReadings& readings) {
  for (const Index s : closed.islands)
    readings.more += cloud_of_shell(closed.measures[s], readings.origin);
  // Without other solids, a sheet is no reading.
  if (closed.shallow.size() == closed.measures.size()) return;
  for (const Index s : closed.shallow) {
    (closed.measures[s].volume > 0 ? readings.less : readings.more) +=
        cloud_of_shell(closed.measures[s], readings.origin);
  }
}

}  // namespace

OtherReadings find_other_readings(const ClosedShells& closed, const Filling& filling) {
  Bounds bounds;
  for (const ShellMeasures& shell : closed.measures) bounds.extend(shell.bounds);
  for (const Triangle& face : closed.loose_faces) bounds.extend(bounds_of(face));
  OtherReadings readings{.origin = bounds.center()};
  std::vector<Exposure> exposures(closed.holes.size());
  if (!caps_are_small(closed) && !caps_lie_in_one_plane(closed)) {
    const double volume = sample_readings({closed, filling, bounds}, readings, exposures);
    const double least = are_all_flat(closed.holes) ? least_share_against_proof : least_heard_share;
    for (Cloud* cloud : {&readings.more, &readings.less}) {
      if (cloud->weight < least * volume) *cloud = {};
    }
  }
  add_bulges(closed, exposures, readings);
  add_unclear_shells(closed, readings);
  return readings;
}

}  // namespace inertia
