#include <inertia/robot_dynamics_output.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "write/robot_parts.hpp"
#include "write/text_blocks.hpp"

namespace inertia {
namespace {

void require_text(Format format) {
  if (format != Format::text)
    throw Error(ErrorCode::invalid_argument, "this is written as text or json");
}

// Rounding leaves such traces where an entry is zero.
Eigen::MatrixXd without_traces(Eigen::MatrixXd values) {
  double largest = 0;
  for (const double value : values.reshaped()) largest = std::max(largest, std::abs(value));
  for (double& value : values.reshaped()) value = unless_noise(value, 1e-14 * largest);
  return values;
}

std::string effective_mass_text(const std::optional<double>& mass) {
  if (!mass) return "none";
  return std::isinf(*mass) ? "infinite: no joint moves the point that way" : rounded(*mass) + " kg";
}

std::string coordinate_table(const RobotDynamics& dynamics) {
  TextRows rows{{"", "Joint", "Position", "Gravity torque"}};
  if (dynamics.contact) rows.front().emplace_back("Contact Jacobian");
  const Eigen::MatrixXd torques = without_traces(dynamics.gravity_torque);
  const Eigen::MatrixXd jacobian =
      without_traces(dynamics.contact ? dynamics.contact->jacobian : Eigen::VectorXd());
  Eigen::Index i = 0;
  for (const Coordinate& coordinate : dynamics.coordinates) {
    rows.push_back({std::to_string(i + 1), printable(coordinate.name),
                    rounded(dynamics.position[i]) + (coordinate.slides ? " m" : " rad"),
                    rounded(torques(i)) + (coordinate.slides ? " N" : " N·m")});
    if (dynamics.contact) rows.back().push_back(rounded(jacobian(i)));
    ++i;
  }
  return '\n' + aligned_table(rows, 2);
}

std::string dynamics_text(const std::string& file, const RobotDynamics& dynamics,
                          OptionSpelling spelling) {
  const DeclaredInertial& whole = dynamics.whole;
  const std::size_t count = dynamics.joints.size();
  std::string text =
      fmt::format("{}: {} moving {}\n\n", printable(file), count, count == 1 ? "joint" : "joints") +
      field("Mass", rounded(whole.mass) + " kg") +
      field("Centre of mass", point_text(without_traces(whole.center_of_mass)) + " m");
  if (dynamics.contact)
    text += field("Effective mass", effective_mass_text(dynamics.contact->effective_mass));
  text += block("Inertia about the centre of mass (kg·m²)",
                number_rows(without_traces(whole.inertia_about_center)));
  if (count > 0) {
    text +=
        coordinate_table(dynamics) + block("Mass matrix (SI units, with the joints in that order)",
                                           number_rows(without_traces(dynamics.mass_matrix)));
  }
  return text + finding_list("Findings", dynamics.findings, spelling);
}

std::string body_title(const BodyDiff& body) {
  std::string title = body.name;
  std::set<std::string_view> told{body.name};
  for (const auto& links : body.links) {
    for (const std::string& link : links) {
      if (told.insert(link).second) title += (told.size() == 2 ? ", with " : ", ") + link;
    }
  }
  return title;
}

std::string diff_text(const RobotDiff& diff, OptionSpelling spelling) {
  TextRows rows{{"Body", "Error", "Mass in A (kg)", "Mass in B (kg)", "Likely cause"}};
  std::string causes;
  std::size_t bodies = 0;
  double largest = 0;
  for (const BodyDiff& body : diff.bodies) {
    if (body.inertials[0] || body.inertials[1]) ++bodies;
    if (body.agrees) {
      largest = std::max(largest, body.error);
      continue;
    }
    const auto mass = [&](std::size_t side) -> std::string {
      if (body.links.at(side).empty()) return "absent";
      const auto& values = body.inertials.at(side);
      return values ? rounded(values->mass, 5) : "none";
    };
    std::string codes;
    for (const Finding& cause : body.causes) codes += (codes.empty() ? "" : ", ") + cause.code;
    rows.push_back({printable(body.name), std::isinf(body.error) ? "" : rounded(body.error, 3),
                    mass(0), mass(1), codes});
    causes += finding_list(body_title(body), body.causes, spelling);
  }
  std::string text =
      fmt::format("A is {}, of {} kg\nB is {}, of {} kg\n\n", printable(diff.sources[0]),
                  rounded(diff.masses[0]), printable(diff.sources[1]), rounded(diff.masses[1]));
  if (diff.agrees) {
    text += fmt::format("The inertials agree. Bodies: {}. Largest error: {}.\n", bodies,
                        rounded(largest, 2));
  } else {
    text += fmt::format("Bodies that differ by over {}: {} of {}.\n\n", rounded(diff.tolerance),
                        rows.size() - 1, bodies) +
            aligned_table(rows, 2) + causes + cost_table(diff.costs);
  }
  return text + finding_list("Notes", diff.findings, spelling);
}

Json json_body(const BodyDiff& body, OptionSpelling spelling) {
  const auto side = [&](std::size_t i) {
    if (body.links.at(i).empty()) return Json();
    const auto& values = body.inertials.at(i);
    return Json{{"links", body.links.at(i)},
                {"declared", values ? json_inertial(*values) : Json()}};
  };
  return {{"a", side(0)}, {"b", side(1)}, {"causes", json_findings(body.causes, spelling)}};
}

}  // namespace

Json json_of(const std::string& file, const RobotDynamics& dynamics, OptionSpelling spelling) {
  std::vector<std::string> coordinates;
  coordinates.reserve(dynamics.coordinates.size());
  for (const Coordinate& coordinate : dynamics.coordinates) coordinates.push_back(coordinate.name);
  Json contact;
  if (const auto& response = dynamics.contact) {
    contact = {{"jacobian", json_vector(response->jacobian)},
               {"effective_mass",
                response->effective_mass ? json_number(*response->effective_mass) : Json()}};
  }
  return {{"schema", json_schema},
          {"file", file},
          {"robot", dynamics.name},
          {"joints", dynamics.joints},
          {"coordinates", coordinates},
          {"position", json_vector(dynamics.position)},
          {"mass", json_number(dynamics.whole.mass)},
          {"center_of_mass", json_vector(dynamics.whole.center_of_mass)},
          {"inertia", json_matrix(dynamics.whole.inertia_about_center)},
          {"mass_matrix", json_matrix(dynamics.mass_matrix)},
          {"gravity_torque", json_vector(dynamics.gravity_torque)},
          {"contact", contact},
          {"findings", json_findings(dynamics.findings, spelling)}};
}

Json json_of(const RobotDiff& diff, OptionSpelling spelling) {
  // Adding by key would search all the earlier ones.
  Json::object_t links;
  Json::object_t bodies;
  std::set<std::string_view> listed;
  // A name that stands for two bodies, as after a pairing, is that of the first robot's.
  for (const std::size_t side : {0, 1}) {
    for (const BodyDiff& body : diff.bodies) {
      if (side == 0) bodies.emplace_back(body.name, json_body(body, spelling));
      for (const std::string& link : body.links.at(side)) {
        if (!listed.insert(link).second) continue;
        links.emplace_back(
            link,
            Json{{"error", json_number(body.error)}, {"agrees", body.agrees}, {"body", body.name}});
      }
    }
  }
  return {{"schema", json_schema},
          {"files", diff.sources},
          {"tolerance", json_number(diff.tolerance)},
          {"agrees", diff.agrees},
          {"masses", {json_number(diff.masses[0]), json_number(diff.masses[1])}},
          {"links", std::move(links)},
          {"bodies", std::move(bodies)},
          {"costs", json_costs(diff.costs)},
          {"findings", json_findings(diff.findings, spelling)}};
}

std::string render(const std::string& file, const RobotDynamics& dynamics, const Style& style) {
  if (style.format == Format::json)
    return json_text(json_of(file, dynamics, style.spelling)) + '\n';
  require_text(style.format);
  return dynamics_text(file, dynamics, style.spelling);
}

std::string render(const RobotDiff& diff, const Style& style) {
  if (style.format == Format::json) return json_text(json_of(diff, style.spelling)) + '\n';
  require_text(style.format);
  return diff_text(diff, style.spelling);
}

}  // namespace inertia
