#include "mesh_io/step_stated.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

/// With more between them, the two values are not of the same solid.
constexpr double widest_stated_gap = 0.01;

struct StatedComparison {
  const StatedShape* stated;
  double volume;
  double volume_gap;
  /// In radii of gyration.
  double center_gap;

  double gap() const { return std::max(volume_gap, center_gap); }
};

}  // namespace

std::optional<Finding> compare_with_stated(std::span<const StatedShape> stated,
                                           const std::vector<CadBody>& bodies, double unit,
                                           std::vector<CadNode>& nodes) {
  if (stated.empty()) return std::nullopt;
  std::vector<Cloud> volumes(nodes.size());
  std::vector<Cloud> masses(nodes.size());
  std::vector<bool> has_broken(nodes.size());
  for (std::size_t n = nodes.size() - 1; n > 0; --n) {
    if (nodes[n].body != no_index) {
      const CadBody& body = bodies[nodes[n].body];
      if (body.is_closed()) volumes[n] = mapped_volume(body.volume, nodes[n].placement);
      masses[n] = nodes[n].density.value_or(0) * volumes[n];
      has_broken[n] = body.kind == step::BodyKind::broken;
    }
    volumes[nodes[n].parent] += volumes[n];
    masses[nodes[n].parent] += masses[n];
    if (has_broken[n]) has_broken[nodes[n].parent] = true;
  }

  std::optional<StatedComparison> worst;
  std::set<Index> products;
  for (const StatedShape& shape : stated) {
    const Cloud& ours = volumes[shape.node];
    CadNode& node = nodes[shape.node];
    if (has_broken[shape.node] || ours.weight == 0) continue;
    const auto distance_to = [&](const Cloud& cloud) {
      return shape.centroid ? (node.placement * *shape.centroid - cloud.mean).norm() : 0;
    };
    // For an assembly, some programs state the centre of mass.
    const Cloud& mass = masses[shape.node];
    const double shift = std::min(distance_to(ours), distance_to(mass.weight > 0 ? mass : ours));
    const StatedComparison found{&shape, ours.weight, std::abs(shape.volume / ours.weight - 1),
                                 shift / std::sqrt(ours.scatter.trace() / ours.weight)};
    if (found.gap() <= widest_stated_gap) node.stated_gap = found.gap();
    if (!worst || found.gap() > worst->gap()) worst = found;
    products.insert(node.product);
  }
  if (!worst) return std::nullopt;

  const auto cubic_millimetres = [&](double volume) { return volume * std::pow(1e3 * unit, 3); };
  std::string message = fmt::format(
      "the file states {:.7g} mm³ for {}, and its surfaces enclose {:.7g} mm³: a difference of "
      "{:.1e} of that",
      cubic_millimetres(worst->stated->volume), quoted_name(nodes[worst->stated->node].name),
      cubic_millimetres(worst->volume), worst->volume_gap);
  if (worst->stated->centroid) {
    message += fmt::format("; the centroids are {:.1e} of the radius of gyration apart",
                           worst->center_gap);
  }
  if (products.size() > 1)
    message += fmt::format("; that is the largest difference of {} products", products.size());
  if (worst->gap() <= widest_stated_gap) return Finding{"stated_values", message, products.size()};
  return Finding{"stated_values_differ",
                 message + "; the error limit does not cover it, so see that the export is whole",
                 products.size()};
}

}  // namespace inertia::reading
