#include "overlaps/cores.hpp"

#include <algorithm>
#include <optional>

#include "core/groups.hpp"
#include "core/parallel.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

constexpr std::size_t most_planes = 512;
/// Of a shell's size. Faces that only the rounding of a float tells apart then make one plane.
constexpr double skin_share = 2e-6;

/// Empty unless the middle of the shell is within its core.
std::optional<Core> core_of(const SearchableMesh& searchable, std::span<const Index> faces,
                            const Bounds& bounds, double slack) {
  const TriangleSpan all = searchable.mesh.span();
  Core core{.bounds = bounds, .center = Vector3::Zero()};
  for (const Index t : faces) core.center += all.point(t, 0) + all.point(t, 1) + all.point(t, 2);
  core.center /= 3 * static_cast<double>(faces.size());
  const double size = core.radius = bounds.sizes().sum();
  const double skin = skin_share * size;
  for (const Index t : faces) {
    if (!searchable.has_area(t)) continue;
    const Xyz u = from_to(all.point(t, 0), all.point(t, 1));
    const Xyz v = from_to(all.point(t, 0), all.point(t, 2));
    const Xyz normal = u.cross(v);
    const double length = normal.norm();
    const double doubt = (1e-14 * u.sum_of_sizes() * v.sum_of_sizes() + 1e-150) / length * size;
    const double depth = normal.dot(from_to(core.center, all.point(t, 0))) / length;
    const Core::Plane plane{normal.vector() / length, depth - doubt - 2 * skin - slack};
    if (!(plane.distance > 0)) return std::nullopt;
    core.radius = std::min(core.radius, plane.distance);
    const auto stands_for_it = [&](const Core::Plane& other) {
      return (other.normal - plane.normal).norm() * size + other.distance - plane.distance < skin;
    };
    if (faces.size() <= most_planes && std::ranges::none_of(core.planes, stands_for_it))
      core.planes.push_back(plane);
  }
  // So that the boxes of parts which only touch do not meet.
  core.bounds = {bounds.min().array() + skin, bounds.max().array() - skin};
  return core.radius < size ? std::optional(core) : std::nullopt;
}

}  // namespace

bool Core::holds(const Vector3& point) const {
  const auto is_behind = [&](const Plane& plane) { return height(plane, point) < 0; };
  return ball_holds(point) || (!planes.empty() && std::ranges::all_of(planes, is_behind));
}

std::vector<Core> find_cores(const SearchableMesh& searchable, const Filling& filling,
                             double slack) {
  if (filling.even_odd || filling.weight_within || filling.shell_of.empty()) return {};
  const Groups members(searchable.mesh.size(), filling.is_cavity.size(),
                       [&](Index t) { return filling.shell_of[t]; });
  std::vector<Bounds> boxes(members.size());
  std::vector<BoxTree::Item> takers;
  for (Index s = 0; s < members.size(); ++s) {
    for (const Index t : members[s]) boxes[s].extend(bounds_of(searchable.mesh[t]));
    const bool takes = filling.is_cavity[s] || (!filling.is_signed.empty() && filling.is_signed[s]);
    if (takes && !members[s].empty()) takers.push_back({boxes[s], s});
  }
  const BoxTree taking(std::move(takers));
  const auto blocks = map_blocks(members.size(), 16, [&](Index begin, Index end) {
    std::vector<Core> found;
    for (Index s = begin; s < end; ++s) {
      auto core =
          members[s].empty() ? std::nullopt : core_of(searchable, members[s], boxes[s], slack);
      if (!core) continue;
      core->shell = s;
      taking.for_each_meeting(boxes[s], [&](Index /*taker*/) { core.reset(); });
      if (core) found.push_back(std::move(*core));
    }
    return found;
  });
  std::vector<Core> cores;
  for (const auto& found : blocks) cores.insert(cores.end(), found.begin(), found.end());
  return cores;
}

}  // namespace inertia
