#include "mass_model/prisms.hpp"

#include <utility>
#include <vector>

#include "core/parallel.hpp"
#include "mesh/triangle_mesh.hpp"

namespace inertia {
namespace {

/// Each point counts as often as the closed surface winds round it.
Cloud wound_volume(const Grids& grids, std::size_t grid) {
  const Lattice& lattice = grids.lattice();
  const std::vector<RayCrossing> crossings = grids.crossings(grid);
  CloudBuilder rods;
  int winding = 0;
  for (std::size_t i = 0; i < crossings.size(); ++i) {
    winding += crossings[i].step;
    if (winding == 0) continue;
    const double length = crossings[i + 1].depth - crossings[i].depth;
    const Vector3 middle = grids.position(grid, crossings[i]) + Vector3(0, 0, length / 2);
    rods.add_rod(winding * lattice.cell * length, lattice.to_mesh * middle,
                 length * lattice.to_mesh.col(2));
  }
  return rods.cloud();
}

}  // namespace

Prisms::Prisms(const OffsetRegion& wall, Vector3 scale) : wall_(&wall), scale_(std::move(scale)) {}

Prisms::Prism Prisms::prism(std::size_t index) const {
  Prism result{wall_->triangles()[index]};
  const Vector3 inward = -normal_of(result.base).normalized();
  result.depth = wall_->reach_along(inward) * inward.cwiseQuotient(scale_);
  for (Vector3& corner : result.base) corner = corner.cwiseQuotient(scale_);
  return result;
}

Cloud Prisms::exact() const {
  CloudBuilder rods;
  for (std::size_t i = 0; i < wall_->triangles().size(); ++i) {
    const auto [base, depth] = prism(i);
    const double volume = -normal_of(base).dot(depth) / 2;
    // The midpoints of its edges have the same first and second moments as a triangle.
    for (int k = 0; k < 3; ++k)
      rods.add_rod(volume / 3, (base[k] + base[(k + 1) % 3] + depth) / 2, depth);
  }
  return rods.cloud();
}

std::array<Cloud, Grids::count> Prisms::sampled(Lattice lattice, const Random& random) const {
  using Clouds = std::array<Cloud, Grids::count>;
  lattice.origin.setZero();
  lattice.crossings *= 8;  // The faces of a prism.
  const auto sample_block = [&](std::size_t begin, std::size_t end) {
    TriangleMesh mesh;
    for (std::size_t i = begin; i < end; ++i) {
      const auto [base, depth] = prism(i);
      const auto top = static_cast<Index>(mesh.vertices.size());
      const Index bottom = top + 3;
      for (const Vector3& corner : base) mesh.vertices.push_back(corner);
      for (const Vector3& corner : base) mesh.vertices.emplace_back(corner + depth);
      mesh.add(top, top + 1, top + 2);
      mesh.add(bottom, bottom + 2, bottom + 1);
      for (Index k = 0; k < 3; ++k) {
        const Index next = (k + 1) % 3;
        mesh.add(top + next, top + k, bottom + k);
        mesh.add(top + next, bottom + k, bottom + next);
      }
    }
    Random same_shifts = random;
    const Grids grids(mesh.span(), lattice, same_shifts);
    Clouds clouds;
    parallel_for(Grids::count, [&](std::size_t grid) { clouds[grid] = wound_volume(grids, grid); });
    return clouds;
  };
  Clouds total;
  for (const Clouds& block : map_blocks(wall_->triangles().size(), 4096, sample_block)) {
    for (std::size_t grid = 0; grid < Grids::count; ++grid) total[grid] += block[grid];
  }
  return total;
}

}  // namespace inertia
