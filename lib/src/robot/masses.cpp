#include "robot/masses.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/rounded.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

[[noreturn]] void refuse_masses(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, cause);
}

void check_weighed(double mass, const std::string& what) {
  if (!(mass >= 1 / largest_number && mass <= largest_number))
    refuse_masses(fmt::format("{} must be a positive mass, not {}", what, mass));
}

// A negative sign is a slip, which the fix undoes. A format's default is no mass of the link's.
double stated_mass(const Link& link) {
  const bool given = link.inertial_source != InertialSource::assumed &&
                     link.inertial_source != InertialSource::unused;
  return link.inertial && given ? std::abs(link.inertial->mass) : 0;
}

// That of a link without mass; 0 for a frame or a marker.
double volume_to_fill(const MeasuredRobot& robot, std::size_t index) {
  const Link& link = robot.model->links[index];
  const LinkShape& shape = robot.shapes[index];
  // Geoms of no mass are meant so.
  if (link.name == "world" || link.inertial_source == InertialSource::derived) return 0;
  if (!shape.missing.empty()) {
    refuse_masses(fmt::format("link '{}' has no mass, and its share of `mass` needs its mesh: {}",
                              link.name, shape.missing.front().message));
  }
  return shape.solid && !is_marker(shape, {}) ? shape.solid->volume : 0;
}

void share_total(const MeasuredRobot& robot, double total,
                 std::vector<std::optional<double>>& masses) {
  const std::vector<Link>& links = robot.model->links;
  std::vector<double> volumes(links.size());
  std::vector<double> scalable(links.size());
  double weighed = 0;
  double stated = 0;
  double volume = 0;
  for (std::size_t i = 0; i < links.size(); ++i) {
    weighed += masses[i].value_or(0);
    if (masses[i]) continue;
    const Link& link = links[i];
    if (link.locked.empty()) {
      stated += scalable[i] = stated_mass(link);
      if (scalable[i] == 0) volumes[i] = volume_to_fill(robot, i);
    }
    // What cannot change counts as weighed.
    if (link.inertial && scalable[i] == 0 && volumes[i] == 0) weighed += link.inertial->mass;
    volume += volumes[i];
  }
  const double taken = volume > 0 ? weighed + stated : weighed;
  const double left = total - taken;
  if (volume == 0 && stated == 0) {
    if (std::abs(left) < 1e-9 * total) return;
    const auto locked =
        std::ranges::find_if(links, [](const Link& link) { return !link.locked.empty(); });
    refuse_masses(fmt::format(
        "`mass` is {} kg, the links have {} kg, and none is left to change{}", rounded(total),
        rounded(taken),
        locked == links.end() ? "" : fmt::format("; for '{}', {}", locked->name, locked->locked)));
  }
  if (left < 1e-9 * total) {
    refuse_masses(fmt::format(
        "`mass` is {} kg, but {} kg are taken, which leaves nothing for the other links",
        rounded(total), rounded(taken)));
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    const double share = volume > 0 ? volumes[i] / volume : scalable[i] / stated;
    if (!masses[i] && share > 0) masses[i] = share * left;
  }
}

}  // namespace

std::vector<std::optional<double>> wanted_masses(const MeasuredRobot& robot,
                                                 const FixOptions& choice) {
  const std::vector<Link>& links = robot.model->links;
  std::vector<std::optional<double>> masses(links.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto given = choice.link_masses.find(links[i].name);
    if (given == choice.link_masses.end()) continue;
    check_weighed(given->second, fmt::format("`link_mass` of '{}'", given->first));
    if (!links[i].locked.empty())
      refuse_masses(fmt::format("link '{}' takes no mass: {}", given->first, links[i].locked));
    if (stated_mass(links[i]) == 0 && links[i].name == "world")
      refuse_masses("the link 'world' takes no mass");
    if (stated_mass(links[i]) == 0 && !robot.shapes[i].missing.empty()) {
      refuse_masses(
          fmt::format("link '{}' has no tensor to scale, and a new one needs its mesh: {}",
                      given->first, robot.shapes[i].missing.front().message));
    }
    masses[i] = given->second;
  }
  if (choice.mass) {
    check_weighed(*choice.mass, "`mass`");
    share_total(robot, *choice.mass, masses);
  }
  return masses;
}

}  // namespace inertia::robot
