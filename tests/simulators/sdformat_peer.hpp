#pragma once

#include <sdf/Link.hh>
#include <sdf/Model.hh>
#include <sdf/Root.hh>
#include <sdf/World.hh>

#include "support/robot_peer.hpp"

namespace inertia::test {

inline Pose pose_from(const ignition::math::Pose3d& pose) {
  const auto& q = pose.Rot();
  return {{pose.X(), pose.Y(), pose.Z()}, Quaternion(q.W(), q.X(), q.Y(), q.Z())};
}

inline Pose resolved(const sdf::SemanticPose& pose) {
  ignition::math::Pose3d result;
  pose.Resolve(result);
  return pose_from(result);
}

inline void add_links(const sdf::Model& model, const std::string& prefix, const Pose& frame,
                      std::map<std::string, PeerLink>& links) {
  for (std::size_t i = 0; i < model.LinkCount(); ++i) {
    const sdf::Link& link = *model.LinkByIndex(i);
    const Pose pose = frame * resolved(link.SemanticPose());
    const auto& body = link.Inertial().MassMatrix();
    const Matrix3 tensor{{body.Ixx(), body.Ixy(), body.Ixz()},
                         {body.Ixy(), body.Iyy(), body.Iyz()},
                         {body.Ixz(), body.Iyz(), body.Izz()}};
    links[prefix + link.Name()] = {
        placed_at({body.Mass(), Vector3::Zero(), tensor}, pose * pose_from(link.Inertial().Pose())),
        pose};
  }
  for (std::size_t i = 0; i < model.ModelCount(); ++i) {
    const sdf::Model& inner = *model.ModelByIndex(i);
    add_links(inner, prefix + inner.Name() + "::", frame * resolved(inner.SemanticPose()), links);
  }
}

inline PeerRobot load_with_sdformat(const std::filesystem::path& file) {
  sdf::ParserConfig config;
  config.AddURIPath("model://", file.parent_path().parent_path());
  sdf::Root root;
  for (const sdf::Error& error : root.Load(file, config)) {
    // It reads such a link all the same.
    if (error.Code() != sdf::ErrorCode::LINK_INERTIA_INVALID) return std::nullopt;
  }
  std::map<std::string, PeerLink> links;
  if (root.Model() != nullptr) add_links(*root.Model(), "", {}, links);
  const sdf::World* world = root.WorldByIndex(0);
  for (std::size_t i = 0; world != nullptr && i < world->ModelCount(); ++i) {
    const sdf::Model& model = *world->ModelByIndex(i);
    add_links(model, model.Name() + "::", resolved(model.SemanticPose()), links);
  }
  return links.empty() ? std::nullopt : PeerRobot(links);
}

}  // namespace inertia::test
