// The pages of a robot's diff and of its dynamics.

#include <algorithm>
#include <cmath>
#include <map>

#include <inertia/robot_report.hpp>

#include "analyze/decimate.hpp"
#include "report/page.hpp"
#include "report/robot_data.hpp"
#include "report/stage.hpp"
#include "write/robot_parts.hpp"

namespace inertia::report {
namespace {

/// Of a mass matrix, which takes some 20 bytes for each entry.
constexpr Eigen::Index most_matrix_rows = 300;

// The links are drawn as an audit reads their geometry.
Json figure_json(const Robot& robot, const std::vector<Pose>& poses, RobotOptions options) {
  options.preview = true;
  const RobotAudit audit = audit_inertials(robot, options);
  Stage stage;
  Json links = Json::array();
  for (std::size_t i = 0; i < std::min({audit.links.size(), poses.size(), most_links}); ++i) {
    if (audit.links[i].preview) stage.add(*audit.links[i].preview, i);
    links.push_back({{"name", audit.links[i].name}, {"pose", placement(poses[i])}});
  }
  return {{"links", links},
          {"unlisted", audit.links.size() - links.size()},
          {"stage", stage.json(geometry_bytes, false)}};
}

std::vector<Pose> zero_poses(const Robot& robot) {
  const ArticulatedRobot model = articulate(robot);
  const auto segments = model.body.poses(Eigen::VectorXd::Zero(model.body.coordinates()));
  std::vector<Pose> poses;
  poses.reserve(robot.links.size());
  for (const std::size_t segment : model.segment_of_link) poses.push_back(segments[segment]);
  return poses;
}

Json coordinates_json(const RobotDynamics& dynamics, const Robot& robot) {
  std::map<std::string, const Joint*> joints;
  for (const Joint& joint : robot.joints) joints[joint.name] = &joint;
  Json items = Json::array();
  for (const Coordinate& coordinate : dynamics.coordinates) {
    const auto i = static_cast<Eigen::Index>(items.size());
    // A freed root has no joint in the file.
    const Joint* joint = joints[coordinate.joint];
    items.push_back(
        {{"name", coordinate.name},
         {"slides", coordinate.slides},
         {"free", joint == nullptr || joint->type == JointType::floating},
         {"link", joint == nullptr ? Json() : Json(joint->child)},
         {"position", number(dynamics.position[i])},
         {"gravity_torque", number(dynamics.gravity_torque[i])},
         {"inertia", number(dynamics.mass_matrix(i, i))},
         {"jacobian", dynamics.contact ? number(dynamics.contact->jacobian[i]) : Json()}});
  }
  return items;
}

Json contact_json(const RobotDynamics& dynamics, const Robot& robot) {
  if (!dynamics.contact) return nullptr;
  const LinkContact& where = dynamics.contact->where;
  const std::optional<double>& mass = dynamics.contact->effective_mass;
  const auto link = std::ranges::find(robot.links, where.link, &Link::name);
  if (link == robot.links.end() || robot.links.size() != dynamics.link_poses.size())
    throw Error(ErrorCode::invalid_argument, "a page needs the robot that the dynamics are of");
  const Pose& frame = dynamics.link_poses[link - robot.links.begin()];
  return {{"link", where.link},
          {"point", numbers(frame.position + frame.rotation * where.point)},
          {"normal", numbers(where.normal.stableNormalized())},
          {"effective_mass", mass ? number(*mass) : Json()},
          {"immovable", mass && std::isinf(*mass)}};
}

}  // namespace

std::string diff_page(const RobotDiff& diff, const Robot& first, const RobotOptions& options,
                      OptionSpelling spelling) {
  std::vector<const BodyDiff*> order;
  for (const BodyDiff& body : diff.bodies) {
    if (!body.agrees || body.inertials[0] || body.inertials[1]) order.push_back(&body);
  }
  std::stable_sort(order.begin(), order.end(), [](const BodyDiff* a, const BodyDiff* b) {
    return a->agrees != b->agrees ? b->agrees : a->error > b->error;
  });
  Json bodies = Json::array();
  for (const BodyDiff* body : std::span(order).first(std::min(order.size(), most_links))) {
    bodies.push_back({{"name", body->name},
                      {"links", Json::array({Json(body->links[0]), Json(body->links[1])})},
                      {"inertials", Json::array({inertial_json(body->inertials[0]),
                                                 inertial_json(body->inertials[1])})},
                      {"error", number(body->error)},
                      {"agrees", body->agrees},
                      {"causes", json_findings(body->causes, spelling)}});
  }
  return page_of({{"kind", "diff"},
                  {"sources", diff.sources},
                  {"tolerance", number(diff.tolerance)},
                  {"masses", diff.masses},
                  {"bodies", bodies},
                  {"count", order.size()},
                  {"differing", std::ranges::count(diff.bodies, false, &BodyDiff::agrees)},
                  {"costs", json_costs(diff.costs)},
                  {"findings", first_findings(diff.findings, spelling)},
                  {"figure", figure_json(first, zero_poses(first), options)}});
}

std::string dynamics_page(const std::string& file, const RobotDynamics& dynamics,
                          const Robot& robot, const RobotOptions& options,
                          OptionSpelling spelling) {
  const bool fits = dynamics.mass_matrix.rows() <= most_matrix_rows;
  return page_of({{"kind", "dynamics"},
                  {"file", file},
                  {"name", dynamics.name},
                  {"whole", inertial_json(dynamics.whole)},
                  {"coordinates", coordinates_json(dynamics, robot)},
                  {"mass_matrix", fits ? json_matrix(dynamics.mass_matrix, Wholes::bare) : Json()},
                  {"contact", contact_json(dynamics, robot)},
                  {"findings", first_findings(dynamics.findings, spelling)},
                  {"figure", figure_json(robot, dynamics.link_poses, options)}});
}

}  // namespace inertia::report
