#include "write/robot_parts.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "write/text_layout.hpp"

namespace inertia {
namespace {

double share_of(const LoadChange& load) {
  return load.change > 0 ? load.change / std::max(load.before, load.after) : 0;
}

Json json_load(const LoadChange& load) {
  return {{"change", json_number(load.change)},
          {"before", json_number(load.before)},
          {"after", json_number(load.after)},
          {"link", load.link.empty() ? Json() : Json(load.link)}};
}

std::string load_text(const LoadChange& load, const char* unit) {
  if (load.change == 0) return "0";
  return fmt::format("{} {} ({}%)", rounded(load.change, 3), unit,
                     rounded(100 * share_of(load), 3));
}

}  // namespace

Json json_inertial(const DeclaredInertial& values) {
  return {{"mass", json_number(values.mass, Wholes::bare)},
          {"center_of_mass", json_vector(values.center_of_mass, Wholes::bare)},
          {"inertia", json_matrix(values.inertia_about_center, Wholes::bare)}};
}

Json json_costs(std::span<const JointCost> costs) {
  Json::object_t joints;
  for (const JointCost& cost : costs) {
    joints.emplace_back(cost.joint, Json{{"slides", cost.slides},
                                         {"gravity_torque", json_load(cost.gravity_torque)},
                                         {"inertia", json_load(cost.inertia)}});
  }
  return joints;
}

std::string cost_table(std::span<const JointCost> costs) {
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const double share = std::max(share_of(costs[i].gravity_torque), share_of(costs[i].inertia));
    if (share > 0) order.emplace_back(-share, i);
  }
  if (order.empty()) return {};
  std::sort(order.begin(), order.end());
  TextRows rows{{"Joint", "Gravity torque", "Mostly from", "Inertia", "Mostly from"}};
  for (const auto& entry : order) {
    const JointCost& cost = costs[entry.second];
    rows.push_back(
        {printable(cost.joint), load_text(cost.gravity_torque, cost.slides ? "N" : "N·m"),
         printable(cost.gravity_torque.link), load_text(cost.inertia, cost.slides ? "kg" : "kg·m²"),
         printable(cost.inertia.link)});
  }
  return "\n  The largest change at each joint over many poses, and its share of the largest "
         "value:\n" +
         aligned_table(rows, 2);
}

std::string finding_list(const std::string& title, std::span<const Finding> findings,
                         OptionSpelling spelling) {
  if (findings.empty()) return {};
  std::string text = "\n  " + printable(title) + '\n';
  for (const Finding& finding : findings) {
    const std::string message = printable(respell_options(finding.message, spelling));
    text += "    " + wrapped(finding.code + ": " + message, 6, 100) + '\n';
  }
  return text;
}

}  // namespace inertia
