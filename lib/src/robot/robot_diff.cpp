#include <inertia/robot_diff.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/rounded.hpp"
#include "dynamics/inertial_sums.hpp"
#include "io/text.hpp"
#include "robot/articulation.hpp"
#include "robot/diff_bodies.hpp"
#include "robot/diff_causes.hpp"

namespace inertia::robot {
namespace {

// The side that alone has this body, if one does.
std::optional<std::size_t> only_side_of(const MatchedBody& body) {
  if (body[0].empty()) return 1;
  return body[1].empty() ? std::optional<std::size_t>(0) : std::nullopt;
}

class DiffMaker {
 public:
  DiffMaker(const RobotMatch& match, double tolerance) : match_(match), tolerance_(tolerance) {
    for (const std::size_t side : {0, 1}) body_of_.at(side).resize(robot(side).links.size());
    for (std::size_t i = 0; i < match.bodies.size(); ++i) {
      for (const std::size_t side : {0, 1}) {
        for (const std::size_t link : match.bodies[i].at(side)) body_of_.at(side)[link] = i;
      }
    }
    guess_renamings();
    for (std::size_t i = 0; i < match.bodies.size(); ++i) {
      if (const auto host = host_of(i); host && !renamed_.contains(i)) guests_[*host].push_back(i);
    }
  }

  std::vector<BodyDiff> bodies() const {
    std::vector<BodyDiff> all;
    std::set<std::string> taken;
    for (std::size_t i = 0; i < match_.bodies.size(); ++i) {
      const MatchedBody& body = match_.bodies[i];
      BodyDiff diff{.error = match_.error_of(body)};
      for (const std::size_t side : {0, 1}) {
        diff.links.at(side) = names(side, body.at(side));
        if (!is_nothing(values(i, side))) diff.inertials.at(side) = values(i, side);
      }
      diff.name = diff.links.at(body[0].empty() ? 1 : 0).front();
      while (!taken.insert(diff.name).second) diff.name += " (B)";
      diff.agrees = diff.error <= tolerance_;
      if (!diff.agrees) diff.causes = causes_of(i);
      all.push_back(std::move(diff));
    }
    return all;
  }

  // The first robot's joints carry both sets of inertials, so that nothing else is counted.
  std::vector<JointCost> costs(const std::vector<BodyDiff>& diffs) const {
    std::array robots{robot(0), robot(0)};
    for (std::size_t i = 0; i < diffs.size(); ++i) {
      if (diffs[i].agrees) continue;
      const auto twin = renamed_.find(i);
      const std::size_t home = !match_.bodies[i][0].empty() ? i
                               : twin != renamed_.end()     ? twin->second
                                                            : host_of(i).value_or(i);
      if (match_.bodies[home][0].empty()) continue;
      const std::size_t carrier = match_.bodies[home][0].front();
      for (const std::size_t side : {0, 1}) {
        std::vector<Link>& links = robots.at(side).links;
        for (const std::size_t link : match_.bodies[i][0]) links[link].inertial.reset();
        links[carrier].inertial = sum_of(
            std::array{inertial_of(links[carrier]),
                       placed_at(values(i, side), match_.sides[0].frames[carrier].inverse())});
      }
    }
    return joint_costs(robots[0], robots[1]);
  }

 private:
  const Robot& robot(std::size_t side) const { return *match_.sides.at(side).robot; }

  DeclaredInertial values(std::size_t body, std::size_t side) const {
    return match_.sides.at(side).sum(match_.bodies[body].at(side));
  }

  std::vector<std::string> names(std::size_t side, const std::vector<std::size_t>& links) const {
    std::vector<std::string> found;
    found.reserve(links.size());
    for (const std::size_t link : links) found.push_back(robot(side).links[link].name);
    return found;
  }

  // For a body that one robot lacks, the nearest one above it that both have.
  std::optional<std::size_t> host_of(std::size_t body) const {
    const auto side = only_side_of(match_.bodies[body]);
    if (!side) return std::nullopt;
    const auto& above = match_.sides.at(*side).paired_above[match_.bodies[body].at(*side).front()];
    return above ? std::optional(body_of_.at(*side)[*above]) : std::nullopt;
  }

  // Bodies that only one robot has are likely the same if they hang by joints of one name, or are
  // the two bases, or have the same values.
  void guess_renamings() {
    std::array<std::map<std::string, std::size_t>, 2> by_joint;
    std::array<std::vector<std::size_t>, 2> lone;
    for (std::size_t i = 0; i < match_.bodies.size(); ++i) {
      const auto side = only_side_of(match_.bodies[i]);
      if (!side || is_nothing(values(i, *side))) continue;
      lone.at(*side).push_back(i);
      const ComparedRobot& own = match_.sides.at(*side);
      const auto& joint = own.tree.joint_above[own.tree.body_of[match_.bodies[i].at(*side)[0]]];
      if (body_of_.at(*side)[own.base] == i) {
        by_joint.at(*side).emplace("", i);
      } else if (joint && !robot(*side).joints[*joint].name.empty()) {
        by_joint.at(*side).emplace(robot(*side).joints[*joint].name, i);
      }
    }
    const auto pair = [&](std::size_t a, std::size_t b) {
      if (!renamed_.contains(a) && renamed_.emplace(b, a).second) renamed_.emplace(a, b);
    };
    for (const auto& [joint, body] : by_joint[0]) {
      if (by_joint[1].contains(joint)) pair(body, by_joint[1][joint]);
    }
    if (lone[0].size() * lone[1].size() > 100'000) return;
    for (const std::size_t a : lone[0]) {
      for (const std::size_t b : lone[1]) {
        if (error_between(values(b, 1), values(a, 0)) <= tolerance_) pair(a, b);
      }
    }
  }

  Finding cause_of_absence(std::size_t body, std::size_t side) const {
    const auto twin = renamed_.find(body);
    if (twin == renamed_.end()) {
      return {"missing_link",
              fmt::format("{} has no link of this name, nor one fixed to it", side_name(1 - side))};
    }
    const std::size_t a = side == 0 ? body : twin->second;
    const std::size_t b = side == 0 ? twin->second : body;
    const double error = error_between(values(b, 1), values(a, 0));
    const std::array both{robot(0).links[match_.bodies[a][0][0]].name,
                          robot(1).links[match_.bodies[b][1][0]].name};
    return {
        "renamed_link",
        fmt::format("{} seems to call it {}, with {}; `pair={}={}` compares them",
                    side_name(1 - side), reading::quote(both.at(1 - side)),
                    error <= tolerance_ ? "the same values" : "an error of " + rounded(error, 3),
                    both[0], both[1])};
  }

  // Whether the body agrees without the links that are merged into it, or with those that hang from
  // it by joints which the other robot lacks.
  std::optional<Finding> cause_in_merging(std::size_t index, std::size_t side) const {
    const MatchedBody& body = match_.bodies[index];
    MatchedBody tried = body;
    tried.at(side).resize(1);
    if (body.at(side).size() > 1 && match_.error_of(tried) <= tolerance_) {
      std::vector<std::size_t> rest(body.at(side).begin() + 1, body.at(side).end());
      std::erase_if(
          rest, [&](std::size_t link) { return is_nothing(match_.sides.at(side).sum({link})); });
      return Finding{
          "dropped_link",
          fmt::format("{} lacks the mass of what is fixed to this link in {}: {}",
                      side_name(1 - side), side_name(side), some_names(names(side, rest)))};
    }
    const auto guests = guests_.find(index);
    if (guests == guests_.end()) return std::nullopt;
    std::vector<std::size_t> hanging;
    for (const std::size_t guest : guests->second) {
      const std::vector<std::size_t>& links = match_.bodies[guest].at(side);
      hanging.insert(hanging.end(), links.begin(), links.end());
    }
    tried = body;
    tried.at(side).insert(tried.at(side).end(), hanging.begin(), hanging.end());
    if (match_.error_of(tried) > tolerance_) return std::nullopt;
    return Finding{"locked_joint", fmt::format("{} has merged into it links that move in {}: {}",
                                               side_name(1 - side), side_name(side),
                                               some_names(names(side, hanging)))};
  }

  std::vector<Finding> causes_of(std::size_t index) const {
    const MatchedBody& body = match_.bodies[index];
    if (const auto side = only_side_of(body)) return {cause_of_absence(index, *side)};
    std::array<BodyAccount, 2> accounts;
    for (const std::size_t side : {0, 1}) {
      const std::vector<std::size_t>& links = body.at(side);
      accounts.at(side) = {values(index, side), match_.sides.at(side).frames[links.front()],
                           std::ranges::any_of(links, [&](std::size_t link) {
                             return robot(side).links[link].inertial_source ==
                                    InertialSource::derived;
                           })};
    }
    for (const std::size_t side : {0, 1}) {
      if (const auto cause = cause_in_merging(index, side)) return {*cause};
    }
    for (const std::size_t side : {0, 1}) {
      if (!is_nothing(accounts.at(side).inertial)) continue;
      const std::string message =
          fmt::format("{} gives it no mass{}", side_name(side),
                      accounts.at(1 - side).derived ? ", and the other's is from geometry" : "");
      return {{accounts.at(1 - side).derived ? "mass_from_geometry" : "lost_inertial", message}};
    }
    for (const std::size_t side : {0, 1}) {
      std::vector<std::size_t> bare = body.at(side);
      std::erase_if(
          bare, [&](std::size_t link) { return !has_default_inertial(robot(side).links[link]); });
      if (bare.empty()) continue;
      return {
          {"default_inertial", fmt::format("{} states no mass for {}, and its format assumes one",
                                           side_name(side), some_names(names(side, bare)))}};
    }
    return causes_of_difference(accounts, tolerance_);
  }

  const RobotMatch& match_;
  double tolerance_;
  std::array<std::vector<std::size_t>, 2> body_of_;
  /// Both ways.
  std::map<std::size_t, std::size_t> renamed_;
  std::map<std::size_t, std::vector<std::size_t>> guests_;
};

// Of joints that have one name, and whose links are partners.
std::vector<std::string> joints_that_differ(const RobotMatch& match) {
  const auto& [a, b] = match.sides;
  std::map<std::string_view, const Joint*> others;
  for (const Joint& joint : b.robot->joints) others.emplace(joint.name, &joint);
  const auto kind = [](const Joint& joint) {
    return joint.type == JointType::continuous ? JointType::revolute : joint.type;
  };
  std::vector<std::string> names;
  for (const Joint& joint : a.robot->joints) {
    const auto found = others.find(joint.name);
    if (joint.name.empty() || found == others.end()) continue;
    const Joint& other = *found->second;
    if (a.partner[joint.child] != other.child) continue;
    const Vector3 axis = a.frames[joint.child].rotation * joint.axis;
    const Vector3 apart =
        a.frames[joint.child] * joint.anchor - b.frames[other.child] * other.anchor;
    const bool turns = kind(joint) == JointType::revolute;
    const bool tilted = (axis - b.frames[other.child].rotation * other.axis).norm() > 1e-3;
    if (kind(joint) != kind(other) || (tilted && (turns || joint.type == JointType::prismatic)) ||
        (turns && axis.cross(apart).norm() > 1e-4))
      names.push_back(joint.name);
  }
  return names;
}

// Links that a joint moves in one robot, and none in the other. A base may float in just one.
std::vector<std::string> links_that_lost_a_joint(const RobotMatch& match, std::size_t side) {
  const ComparedRobot& own = match.sides.at(side);
  const KinematicTree& other = match.sides.at(1 - side).tree;
  std::vector<std::string> names;
  for (std::size_t link = 0; link < own.partner.size(); ++link) {
    const auto& joint = own.tree.joint_above[link];
    const auto& partner = own.partner[link];
    if (!joint || !partner || !own.tree.is_moved(link)) continue;
    if (link == own.base && own.robot->joints[*joint].type == JointType::floating) continue;
    if (!other.is_moved(*partner)) names.push_back(own.robot->links[link].name);
  }
  return names;
}

std::vector<Finding> notes_on(const RobotMatch& match) {
  std::vector<Finding> notes;
  for (const std::size_t side : {0, 1}) {
    for (Finding finding : reader_findings(*match.sides.at(side).robot)) {
      finding.message = fmt::format("in {}, {}", side_name(side), finding.message);
      notes.push_back(std::move(finding));
    }
  }
  if (const std::string moved = displacement_in_words({}, match.first_from_second);
      !moved.empty()) {
    notes.push_back(
        {"root_moved", "B stands elsewhere in its world, " + moved + ", and was laid on A"});
  }
  if (const std::vector<std::string> names = joints_that_differ(match); !names.empty()) {
    notes.push_back({"joint_differs",
                     "these joints differ in type, axis or place: " + some_names(names),
                     names.size()});
  }
  for (const std::size_t side : {0, 1}) {
    const std::vector<std::string> names = links_that_lost_a_joint(match, side);
    if (names.empty()) continue;
    notes.push_back({"joint_lost",
                     fmt::format("these links move in {} and are fixed in {}: {}", side_name(side),
                                 side_name(1 - side), some_names(names)),
                     names.size()});
  }
  return notes;
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

RobotDiff diff_robots(const Robot& first, const Robot& second, const DiffOptions& options) {
  if (!(options.tolerance >= 0) || std::isinf(options.tolerance))
    throw Error(ErrorCode::invalid_argument, "the tolerance must be finite, and not negative");
  const robot::RobotMatch match = robot::match_robots(first, second, options);
  const robot::DiffMaker maker(match, options.tolerance);
  RobotDiff diff{.tolerance = options.tolerance,
                 .bodies = maker.bodies(),
                 .first_from_second = match.first_from_second,
                 .findings = robot::notes_on(match)};
  for (const std::size_t side : {0, 1}) {
    const Robot& model = *match.sides.at(side).robot;
    diff.sources.at(side) = model.source.empty() ? model.name : model.source;
    for (const Link& link : model.links) diff.masses.at(side) += robot::inertial_of(link).mass;
  }
  diff.agrees = std::ranges::all_of(diff.bodies, &BodyDiff::agrees);
  if (!diff.agrees) diff.costs = maker.costs(diff.bodies);
  return diff;
}

}  // namespace inertia
