#include "robot/diff_bodies.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "dynamics/inertial_sums.hpp"
#include "robot/articulation.hpp"
#include "robot/diff_causes.hpp"

namespace inertia::robot {
namespace {

bool is_bare_world(const Link& link) {
  return link.name == "world" && is_nothing(inertial_of(link));
}

double weight_of(const ComparedRobot& side, std::size_t link) {
  return std::abs(inertial_of(side.robot->links[link]).mass);
}

ComparedRobot compared(const Robot& robot) {
  if (robot.links.empty()) throw Error(ErrorCode::malformed, "the robot has no link", robot.source);
  Articulation articulation = articulation_of(robot, false);
  std::vector<Pose> frames = articulation.link_poses(articulation.zero_position());
  const std::vector<std::optional<std::size_t>> none(robot.links.size());
  return {&robot, std::move(articulation.tree), std::move(frames), none, none};
}

void pair_links(ComparedRobot& a, ComparedRobot& b, const DiffOptions& options) {
  const auto join = [&](std::size_t i, std::size_t j) {
    a.partner[i] = j;
    b.partner[j] = i;
  };
  for (const auto& [first, second] : options.pairs) {
    const std::size_t other = link_named(*b.robot, second);
    if (b.partner[other])
      throw Error(ErrorCode::invalid_argument, "link '" + second + "' is in two pairs");
    join(link_named(*a.robot, first), other);
  }
  std::map<std::string_view, std::size_t> unpaired;
  for (std::size_t j = 0; j < b.partner.size(); ++j) {
    if (!b.partner[j]) unpaired.emplace(b.robot->links[j].name, j);
  }
  for (std::size_t i = 0; i < a.partner.size(); ++i) {
    const auto found = unpaired.find(a.robot->links[i].name);
    if (!a.partner[i] && found != unpaired.end()) join(i, found->second);
  }
}

// Fills in `paired_above` and `base`. Returns the links, each after its parent.
std::vector<std::size_t> walk_down(ComparedRobot& side) {
  const Robot& robot = *side.robot;
  std::vector<std::size_t> order;
  std::vector<std::vector<std::size_t>> children(robot.links.size());
  for (std::size_t i = 0; i < children.size(); ++i) {
    const auto& joint = side.tree.joint_above[i];
    (joint ? children[robot.joints[*joint].parent] : order).push_back(i);
  }
  for (std::size_t next = 0; next < order.size(); ++next) {
    const std::size_t link = order[next];
    for (const std::size_t child : children[link]) {
      side.paired_above[child] = side.partner[link] ? link : side.paired_above[link];
      order.push_back(child);
    }
  }
  const auto base = std::ranges::find_if(
      order, [&](std::size_t link) { return !is_bare_world(robot.links[link]); });
  side.base = base == order.end() ? 0 : *base;
  return order;
}

// A link without a partner goes with the nearest one above it that it is fixed to, else with the
// one in its rigid body whose partner is heaviest. Failing that, the heaviest stands for them all.
std::vector<std::size_t> hosts_of(const ComparedRobot& side, const ComparedRobot& other) {
  std::vector<std::size_t> hosts(side.partner.size());
  const auto rank = [&](std::size_t link) {
    const auto& partner = side.partner[link];
    return partner ? std::pair(1, weight_of(other, *partner)) : std::pair(0, weight_of(side, link));
  };
  for (const std::vector<std::size_t>& links : side.tree.links_of_body) {
    if (links.empty()) continue;
    const std::size_t best = *std::ranges::max_element(links, {}, rank);
    for (const std::size_t link : links) {
      const auto& above = side.paired_above[link];
      const bool fixed = above && side.tree.body_of[*above] == side.tree.body_of[link];
      hosts[link] = side.partner[link] ? link : fixed ? *above : best;
    }
  }
  return hosts;
}

std::vector<MatchedBody> bodies_by_name(const std::array<ComparedRobot, 2>& sides) {
  std::vector<MatchedBody> bodies;
  std::array<std::vector<std::size_t>, 2> body_of;
  for (const std::size_t s : {0, 1}) {
    const ComparedRobot& side = sides.at(s);
    const std::vector<std::size_t> hosts = hosts_of(side, sides.at(1 - s));
    std::vector<std::size_t>& own = body_of.at(s);
    own.resize(hosts.size());
    for (std::size_t link = 0; link < hosts.size(); ++link) {
      if (hosts[link] != link) continue;
      const auto& partner = side.partner[link];
      own[link] = s == 1 && partner ? body_of[0][*partner] : bodies.size();
      if (own[link] == bodies.size()) bodies.emplace_back();
      bodies[own[link]].at(s).push_back(link);
    }
    for (std::size_t link = 0; link < hosts.size(); ++link) {
      if (hosts[link] != link) bodies[own[hosts[link]]].at(s).push_back(link);
    }
  }
  return bodies;
}

// A file may stand its robot anywhere in its world, and may put its base's frame anywhere in the
// base. Of the ways to lay one robot on the other, this takes the one under which most agrees.
void align_roots(RobotMatch& match, const std::vector<std::size_t>& order, double tolerance) {
  ComparedRobot& a = match.sides[0];
  ComparedRobot& b = match.sides[1];
  const std::vector<Pose> own = b.frames;
  std::vector<Pose> candidates{Pose{}};
  for (const std::size_t link : order) {
    const auto& partner = a.partner[link];
    if (!partner || is_bare_world(a.robot->links[link])) continue;
    candidates.push_back(a.frames[link] * own[*partner].inverse());
    break;
  }
  candidates.push_back(a.frames[a.base] * own[b.base].inverse());
  const auto lay = [&](const Pose& pose) {
    for (std::size_t i = 0; i < own.size(); ++i) b.frames[i] = pose * own[i];
  };
  std::pair best(-1, -1);
  for (const Pose& candidate : candidates) {
    lay(candidate);
    std::pair score(0, 0);
    for (const MatchedBody& body : match.bodies) {
      if (body[0].empty() || body[1].empty()) continue;
      score.first += match.error_of(body) <= tolerance ? 1 : 0;
      if (is_bare_world(a.robot->links[body[0][0]])) continue;
      score.second +=
          displacement_in_words(a.frames[body[0][0]], b.frames[body[1][0]]).empty() ? 1 : 0;
    }
    if (score <= best) continue;
    best = score;
    match.first_from_second = candidate;
  }
  lay(match.first_from_second);
}

// Finds where a file has moved mass between links that both files have, and fix to each other.
class MergeFinder {
 public:
  MergeFinder(RobotMatch& match, double tolerance) : match_(match), tolerance_(tolerance) {}

  void run() {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>> rigid;
    for (std::size_t i = 0; i < match_.bodies.size(); ++i) {
      const auto& [a, b] = match_.bodies[i];
      if (a.empty() || b.empty()) continue;
      rigid[{match_.sides[0].tree.body_of[a[0]], match_.sides[1].tree.body_of[b[0]]}].push_back(i);
    }
    for (const auto& [key, members] : rigid) {
      if (members.size() < 2) continue;
      merge_if_sum_agrees(members);
      for (const std::size_t side : {0, 1}) merge_emptied(members, side);
      merge_if_sum_agrees(members);
    }
    std::erase(match_.bodies, MatchedBody{});
  }

 private:
  double mass_of(std::size_t body, std::size_t side) const {
    return std::abs(match_.sides.at(side).sum(match_.bodies[body].at(side)).mass);
  }

  MatchedBody joined(const std::vector<std::size_t>& bodies) const {
    MatchedBody whole;
    for (const std::size_t body : bodies) {
      for (const std::size_t side : {0, 1}) {
        const std::vector<std::size_t>& links = match_.bodies[body].at(side);
        whole.at(side).insert(whole.at(side).end(), links.begin(), links.end());
      }
    }
    return whole;
  }

  void merge(const std::vector<std::size_t>& bodies) {
    MatchedBody whole = joined(bodies);
    for (const std::size_t body : bodies) match_.bodies[body] = {};
    match_.bodies[bodies.front()] = std::move(whole);
  }

  void merge_if_sum_agrees(const std::vector<std::size_t>& members) {
    std::vector<std::size_t> differing;
    for (const std::size_t body : members) {
      if (match_.error_of(match_.bodies[body]) > tolerance_) differing.push_back(body);
    }
    if (differing.size() > 1 && match_.error_of(joined(differing)) <= tolerance_) merge(differing);
  }

  // A body that has no mass on one side goes to the nearest one above it that has, or else to the
  // heaviest. It stays alone if that body agrees better without it: its mass was lost, not moved.
  void merge_emptied(const std::vector<std::size_t>& members, std::size_t side) {
    const ComparedRobot& robot = match_.sides.at(side);
    std::map<std::size_t, std::size_t> with_mass;
    std::pair<double, std::size_t> heaviest{0, 0};
    std::vector<std::size_t> emptied;
    for (const std::size_t body : members) {
      if (const double mass = mass_of(body, side); mass > 0) {
        for (const std::size_t link : match_.bodies[body].at(side)) with_mass[link] = body;
        heaviest = std::max(heaviest, {mass, body});
      } else if (mass_of(body, 1 - side) > 0) {
        emptied.push_back(body);
      }
    }
    if (with_mass.empty()) return;
    std::map<std::size_t, std::vector<std::size_t>> guests;
    for (const std::size_t body : emptied) {
      std::optional<std::size_t> above = match_.bodies[body].at(side).front();
      while (above && !with_mass.contains(*above)) above = robot.paired_above[*above];
      const std::size_t host = above ? with_mass[*above] : heaviest.second;
      if (!guests.contains(host)) guests[host].push_back(host);
      guests[host].push_back(body);
    }
    for (const auto& [host, bodies] : guests) {
      const double alone = match_.error_of(match_.bodies[host]);
      if (alone > tolerance_ || 2 * alone >= match_.error_of(joined(bodies))) merge(bodies);
    }
  }

  RobotMatch& match_;
  double tolerance_;
};

}  // namespace

DeclaredInertial ComparedRobot::sum(const std::vector<std::size_t>& links) const {
  std::vector<DeclaredInertial> parts;
  for (const std::size_t link : links) {
    const DeclaredInertial own = inertial_of(robot->links[link]);
    if (!is_nothing(own)) parts.push_back(placed_at(own, frames[link]));
  }
  return sum_of(parts);
}

double RobotMatch::error_of(const MatchedBody& body) const {
  return error_between(sides[1].sum(body[1]), sides[0].sum(body[0]));
}

RobotMatch match_robots(const Robot& first, const Robot& second, const DiffOptions& options) {
  RobotMatch match{{compared(first), compared(second)}};
  pair_links(match.sides[0], match.sides[1], options);
  const std::vector<std::size_t> order = walk_down(match.sides[0]);
  walk_down(match.sides[1]);
  match.bodies = bodies_by_name(match.sides);
  align_roots(match, order, options.tolerance);
  MergeFinder(match, options.tolerance).run();
  return match;
}

}  // namespace inertia::robot
