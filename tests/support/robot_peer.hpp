#pragma once

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <inertia/robot.hpp>

#include "dynamics/inertial_sums.hpp"
#include "robot/tree.hpp"

// A robot as we read it, beside the same as its format's own program does.
namespace inertia::test {

/// In the robot's frame.
struct PeerLink {
  DeclaredInertial inertial;
  std::optional<Pose> pose;
};

/// By name. Empty if the peer refuses the file.
using PeerRobot = std::optional<std::map<std::string, PeerLink>>;

/// Turns an inertial into what is left of it once the peer has stored it.
using Storage = DeclaredInertial (*)(DeclaredInertial);

inline double relative(double difference, double scale) {
  return difference == 0 ? 0 : difference / scale;
}

inline double error_beside(const DeclaredInertial& ours, const Pose& frame, const PeerLink& peer) {
  const DeclaredInertial got = placed_at(ours, frame);
  const auto& [mass, center, tensor] = peer.inertial;
  const double size = tensor.norm();
  double error = std::max(relative(std::abs(got.mass - mass), std::abs(mass)),
                          relative((got.inertia_about_center - tensor).norm(), size));
  if (mass > 0) {
    error = std::max(error, (got.center_of_mass - center).norm() /
                                std::max(std::sqrt(size / mass), 1e-3 * (1 + center.norm())));
  }
  if (!peer.pose) return error;
  return std::max({error, (frame.position - peer.pose->position).norm(),
                   frame.rotation.angularDistance(peer.pose->rotation)});
}

/// Names the first link that differs by more than 1e-9, or 1e-5 if its values come from a mesh.
/// Empty if none does.
inline std::string difference_from(const std::map<std::string, PeerLink>& peer, const Robot& robot,
                                   Storage stored = nullptr) {
  const std::vector<Pose> frames = robot::tree_of(robot).root_from_link;
  const auto is_mesh = [](const LinkGeometry& geometry) {
    return std::holds_alternative<MeshShape>(geometry.shape);
  };
  std::size_t paired = 0;
  for (std::size_t i = 0; i < robot.links.size(); ++i) {
    const Link& link = robot.links[i];
    const auto found = peer.find(link.name);
    if (found == peer.end() && link.name == "world") continue;
    if (found == peer.end()) return fmt::format("the peer has no '{}'", link.name);
    ++paired;
    const DeclaredInertial ours = link.inertial.value_or(DeclaredInertial{});
    double error = error_beside(ours, frames[i], found->second);
    if (stored != nullptr)
      error = std::min(error, error_beside(stored(ours), frames[i], found->second));
    const bool from_mesh = link.inertial_source == InertialSource::derived &&
                           (std::ranges::any_of(link.visuals, is_mesh) ||
                            std::ranges::any_of(link.collisions, is_mesh));
    if (!(error <= (from_mesh ? 1e-5 : 1e-9)))
      return fmt::format("'{}' differs by {:.1e}", link.name, error);
  }
  return paired == peer.size() ? "" : "the peer has more links";
}

}  // namespace inertia::test
