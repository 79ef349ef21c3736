#include <inertia/robot_cost.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "dynamics/inertial_sums.hpp"
#include "robot/articulation.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

constexpr int cost_poses = 64;

// Without limits, a turn goes all the way round and a slide stays where it is.
Eigen::VectorXd random_position(const Articulation& articulation, Random& random) {
  Eigen::VectorXd position = articulation.zero_position();
  for (const MovingJoint& joint : articulation.joints) {
    if (joint.type == JointType::floating) continue;
    const auto& [lower, upper, effort, velocity] = joint.joint->limits;
    for (Eigen::Index k = joint.first; k < joint.first + joint.count; ++k) {
      const double share = random.uniform();
      const bool slides = articulation.model.coordinates[k].slides;
      // Some files write "no limit" as a huge one.
      if (joint.count == 1 && lower && upper && *lower < *upper && *upper - *lower < 100) {
        position[k] = *lower + share * (*upper - *lower);
      } else if (!slides) {
        position[k] = (2 * share - 1) * std::numbers::pi;
      }
    }
  }
  articulation.follow_leaders(position);
  return position;
}

// One value of one coordinate, pose after pose.
class LoadTally {
 public:
  void add_link(std::size_t link, double difference) {
    difference_ += difference;
    if (std::abs(difference) <= largest_) return;
    largest_ = std::abs(difference);
    link_ = link;
  }

  void end_pose(double before) {
    load_.change = std::max(load_.change, std::abs(difference_));
    load_.before = std::max(load_.before, std::abs(before));
    load_.after = std::max(load_.after, std::abs(before + difference_));
    difference_ = 0;
  }

  LoadChange result(const Robot& robot, double noise) const {
    LoadChange load = load_;
    if (load.change <= noise + 1e-9 * load.before) return {0, load.before, load.before};
    load.link = robot.links[link_].name;
    return load;
  }

 private:
  LoadChange load_;
  double difference_ = 0;
  double largest_ = 0;
  std::size_t link_ = 0;
};

struct CoordinateTally {
  LoadTally torque;
  LoadTally inertia;

  // `motion` is that of the link's origin, which the inertials are also measured from.
  void add_link(std::size_t link, const Vector6& motion, const DeclaredInertial& before,
                const DeclaredInertial& after) {
    const Vector3 spin = motion.tail<3>();
    const auto loads = [&](const DeclaredInertial& inertial) {
      const Vector3 velocity = motion.head<3>() + spin.cross(inertial.center_of_mass);
      return std::pair(
          9.81 * inertial.mass * velocity.z(),
          inertial.mass * velocity.squaredNorm() + spin.dot(inertial.inertia_about_center * spin));
    };
    const auto [old_torque, old_inertia] = loads(before);
    const auto [new_torque, new_inertia] = loads(after);
    torque.add_link(link, new_torque - old_torque);
    inertia.add_link(link, new_inertia - old_inertia);
  }
};

std::vector<std::size_t> changed_links(const Robot& robot, const Robot& changed) {
  if (robot.links.size() != changed.links.size())
    throw Error(ErrorCode::invalid_argument, "the two robots must have the same links");
  std::vector<std::size_t> links;
  for (std::size_t i = 0; i < robot.links.size(); ++i) {
    const DeclaredInertial a = inertial_of(robot.links[i]);
    const DeclaredInertial b = inertial_of(changed.links[i]);
    if (a.mass != b.mass || a.center_of_mass != b.center_of_mass ||
        a.inertia_about_center != b.inertia_about_center)
      links.push_back(i);
  }
  return links;
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

std::vector<JointCost> joint_costs(const Robot& robot, const Robot& changed) {
  using namespace robot;
  const std::vector<std::size_t> links = changed_links(robot, changed);
  if (links.empty() || robot.joints.empty()) return {};
  check_values(changed);
  const Articulation articulation = articulation_of(robot, false);
  const auto& [body, coordinates, segment_of_link, findings] = articulation.model;
  if (coordinates.empty() || std::max(coordinates.size(), robot.links.size()) > most_coordinates)
    return {};
  std::vector<CoordinateTally> tallies(coordinates.size());
  Random random(1);
  for (int pose = 0; pose < cost_poses; ++pose) {
    const Eigen::VectorXd position = random_position(articulation, random);
    const std::vector<Pose> frames = articulation.link_poses(position);
    for (const std::size_t i : links) {
      const Pose turn{.rotation = frames[i].rotation};
      const DeclaredInertial before = placed_at(inertial_of(robot.links[i]), turn);
      const DeclaredInertial after = placed_at(inertial_of(changed.links[i]), turn);
      const auto motions = body.jacobian(position, segment_of_link[i], Vector3::Zero());
      for (Eigen::Index k = 0; k < motions.cols(); ++k) {
        const Vector6 motion = motions.col(k);
        if (!motion.isZero(0)) tallies[k].add_link(i, motion, before, after);
      }
    }
    const Eigen::VectorXd torques = body.gravity_torque(position);
    const Eigen::MatrixXd matrix = body.mass_matrix(position);
    for (Eigen::Index k = 0; k < torques.size(); ++k) {
      tallies[k].torque.end_pose(torques[k]);
      tallies[k].inertia.end_pose(matrix(k, k));
    }
  }
  std::vector<JointCost> costs;
  for (const MovingJoint& joint : articulation.joints) {
    if (joint.type == JointType::floating) continue;
    for (Eigen::Index k = joint.first; k < joint.first + joint.count; ++k) {
      // A nanonewton metre is what rounding leaves about an upright axis.
      costs.push_back({coordinates[k].name, coordinates[k].slides,
                       tallies[k].torque.result(robot, 1e-9), tallies[k].inertia.result(robot, 0)});
    }
  }
  return costs;
}

}  // namespace inertia
