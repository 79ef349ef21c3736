#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <inertia/robot_audit.hpp>

#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/rounded.hpp"
#include "core/suggest.hpp"
#include "robot/diagnosis.hpp"
#include "robot/mismatch.hpp"

namespace inertia::robot {
namespace {

struct Remedy {
  WrittenInertial inertial;
  std::string what;
  bool keeps_data = true;
};

Remedy uniform_remedy(const Analysis& solid, const std::optional<WrittenInertial>& old) {
  const MassProperties& body = solid.properties;
  // What lies below the last digit written is rounding noise.
  const auto cleaned = [](const auto& values, double scale) {
    return (values.array().abs() < 1e-13 * scale).select(0, values).eval();
  };
  WrittenInertial inertial;
  if (old) inertial.mass = old->mass;
  inertial.set_mass(body.mass());
  inertial.set_center(cleaned(body.center_of_mass(), solid.bounds.diagonal().norm()));
  inertial.set_tensor(cleaned(body.inertia_about_center(), body.principal().moments[0]));
  return {inertial,
          fmt::format("wrote the uniform solid of {} kg{}", rounded(body.mass(), 4),
                      solid.density_assumed ? ", assuming 1000 kg/m³: check that mass" : ""),
          false};
}

// One step that keeps what is good in the values, if any is.
std::optional<Remedy> partial_remedy(WrittenInertial inertial, const Diagnosis& diagnosis,
                                     const MassProperties& uniform) {
  if (const auto& mistake = diagnosis.mistake) {
    if (!mistake->undone) return std::nullopt;
    std::string what = "undid";
    for (const Finding& finding : mistake->findings) what += ' ' + finding.code;
    return Remedy{*mistake->undone, what};
  }
  const Mismatch mismatch = mismatch_of(inertial, uniform);
  if (inertial.mass.value < 0) {
    inertial.set_mass(-inertial.mass.value);
    return Remedy{inertial, "made the mass positive"};
  }
  if (inertial.mass.value == 0) {
    const Vector3 moments = inertial.tensor().diagonal();
    if (mismatch.shape > 0.15 || moments.minCoeff() == moments.maxCoeff()) return std::nullopt;
    inertial.set_mass(mismatch.factor * uniform.mass());
    return Remedy{inertial, fmt::format("took the mass of {} kg from the tensor: check it",
                                        rounded(inertial.mass.value, 4))};
  }
  invariant(!diagnosis.audit.findings.empty(), "a wrong link has a finding");
  if (mismatch.whole > 0.7 || diagnosis.audit.findings.front().code != "center_outside_hull")
    return std::nullopt;
  inertial.set_center(uniform.center_of_mass());
  return Remedy{inertial, "moved the centre of mass to the uniform solid's"};
}

// Each step is diagnosed again, so that the result passes the audit.
Remedy remedy_for(const MeasuredRobot& robot, std::size_t link, Diagnosis diagnosis,
                  Analysis solid) {
  std::optional<WrittenInertial> inertial = written_inertial(robot.model->links[link]);
  std::string what;
  for (int step = 0; step < 3 && inertial && diagnosis.audit.verdict >= Verdict::suspect; ++step) {
    const std::optional<Remedy> remedy = partial_remedy(*inertial, diagnosis, solid.properties);
    if (!remedy) break;
    inertial = remedy->inertial;
    what += (what.empty() ? "" : ", then ") + remedy->what;
    diagnosis = diagnose(robot, link, inertial);
    solid = diagnosis.audit.computed.value_or(solid);
    if (diagnosis.audit.verdict < Verdict::suspect) return {remedy->inertial, what};
  }
  return uniform_remedy(solid, inertial);
}

bool have_same_values(const WrittenInertial& a, const WrittenInertial& b) {
  return a.mass.value == b.mass.value && a.center() == b.center() && a.rpy == b.rpy &&
         a.tensor() == b.tensor();
}

// `link` is a copy of the robot's link at `index`, and gets the new values. Empty where there is
// nothing to say.
std::optional<LinkFix> fix_link(const MeasuredRobot& robot, std::size_t index,
                                const FixOptions& choice, Link& link) {
  const bool named = std::count(choice.links.begin(), choice.links.end(), link.name) > 0;
  if (!named && !choice.links.empty()) return {};
  const std::optional<WrittenInertial> old = written_inertial(link);
  const Diagnosis diagnosis = diagnose(robot, index, old);
  const LinkAudit& found = diagnosis.audit;
  const bool wrong = found.verdict >= Verdict::suspect;
  const bool has_mass = old && old->mass.value > 0;
  const bool wanted = wrong || named || (choice.all && has_mass);
  if (!diagnosis.obstacle.empty() || !found.computed) {
    const bool bare = link.visuals.empty() && link.collisions.empty();
    if (!wanted && (found.verdict == Verdict::ok || bare)) return {};
    return LinkFix{link.name, found.verdict, false,
                   fmt::format("left as it is ({}), because {}", to_string(found.verdict),
                               diagnosis.obstacle)};
  }
  if (!wanted) return {};
  if (!wrong && link.corrected)
    return LinkFix{link.name, found.verdict, false,
                   "left as it is, because it was corrected before"};
  const Remedy remedy = remedy_for(robot, index, diagnosis, *found.computed);
  // A mass that was written to twelve digits gives the same solid again, but for the last digit.
  if (!wrong && has_mass && mismatch_of(*old, found.computed->properties).whole < 1e-9 &&
      old->center() == remedy.inertial.center())
    return {};
  if (old && have_same_values(*old, remedy.inertial)) return {};
  set_inertial(link, remedy.inertial);
  // Once mended, a link is sound, and choosing it again would replace the values that were saved.
  if ((named || choice.all) && remedy.keeps_data) link.corrected = true;
  return LinkFix{link.name, found.verdict, true, remedy.what};
}

void check_choice(const Robot& robot, const FixOptions& choice) {
  std::vector<std::string> names;
  names.reserve(robot.links.size());
  for (const Link& link : robot.links) names.push_back(link.name);
  for (const std::string& name : choice.links) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      throw Error(ErrorCode::invalid_argument,
                  "there is no link named '" + name + "'" + did_you_mean(name, names));
    }
  }
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

RobotFix fix_inertials(const Robot& robot, const FixOptions& choice, const RobotOptions& options) {
  robot::check_choice(robot, choice);
  RobotFix fix{robot};
  std::vector<std::optional<LinkFix>> each(robot.links.size());
  with_threads(options.threads, [&] {
    const robot::MeasuredRobot measured = robot::measure(robot, options);
    parallel_for(each.size(), [&](std::size_t i) {
      each[i] = robot::fix_link(measured, i, choice, fix.robot.links[i]);
    });
  });
  for (std::optional<LinkFix>& link : each) {
    if (link) fix.links.push_back(std::move(*link));
  }
  return fix;
}

}  // namespace inertia
