#include "robot/y_up.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "robot/mismatch.hpp"

namespace inertia::robot {
namespace {

bool may_be_turned(const LinkGeometry& geometry) {
  const auto* shape = std::get_if<MeshShape>(&geometry.shape);
  return shape != nullptr && shape->mesh && shape->may_be_y_up;
}

// How badly a reading suits the link's inertial, its other geometry and the joints below it.
double misfit_of_reading(const Robot& robot, std::size_t index, const LinkShape& shape) {
  const Link& link = robot.links[index];
  const double size = shape.bounds.diagonal().norm();
  if (shape.elements.empty() || size == 0) return 0;
  double misfit = 0;
  const std::optional<WrittenInertial> inertial = written_inertial(link);
  if (inertial && shape.solid) {
    const MassProperties& uniform = shape.solid->properties;
    // A centre at the origin may just have been left out.
    if (!inertial->center().isZero(0)) misfit += offset_of(inertial->center(), uniform);
    misfit += std::min(mismatch_of(*inertial, uniform).shape, 2.0);
  }
  // Shapes that lie on each other need a smaller box.
  if (!std::ranges::all_of(link.visuals, may_be_turned) ||
      !std::ranges::all_of(link.collisions, may_be_turned))
    misfit += 4 * std::log(shape.bounds.sizes().sum());
  for (const Joint& joint : robot.joints) {
    if (joint.parent == index)
      misfit += shape.bounds.exteriorDistance(joint.origin.position) / size;
  }
  return misfit;
}

}  // namespace

std::optional<Link> turned_from_y_up(Link link) {
  bool any = false;
  for (auto* kind : {&link.visuals, &link.collisions}) {
    for (LinkGeometry& geometry : *kind) {
      if (!may_be_turned(geometry)) continue;
      any = true;
      // The scale applies after the turn, which exchanges two of its factors.
      Vector3& scale = std::get<MeshShape>(geometry.shape).scale;
      std::swap(scale.y(), scale.z());
      geometry.origin.rotation *=
          Quaternion(Eigen::AngleAxisd(std::numbers::pi / 2, Vector3::UnitX()));
    }
  }
  return any ? std::optional(std::move(link)) : std::nullopt;
}

void choose_up_axes(const Robot& robot, std::vector<TurnedShape> turned,
                    std::vector<LinkShape>& shapes) {
  constexpr double clear = 0.2;
  std::vector<double> gains;
  double vote = 0;
  for (const auto& [link, shape] : turned) {
    gains.push_back(misfit_of_reading(robot, link, shapes[link]) -
                    misfit_of_reading(robot, link, shape));
    vote += std::clamp(gains.back(), -1.0, 1.0);
  }
  for (std::size_t i = 0; i < turned.size(); ++i) {
    const bool own = std::abs(gains[i]) > clear;
    const bool turn = (own ? gains[i] : vote) > 1e-6;
    LinkShape& shape = shapes[turned[i].link];
    if (turn) shape = std::move(turned[i].shape);
    const char* reason = std::abs(vote) > 1e-6 ? "that fits the robot better" : "nothing tells";
    shape.notes.push_back(
        {turn ? "mesh_turned" : "mesh_not_turned",
         fmt::format("simulators differ on the up axis of its mesh; it was {}, since {}",
                     turn ? "turned from Y up to Z up" : "taken as it is",
                     own ? "that fits the link better" : reason)});
  }
}

}  // namespace inertia::robot
