#include "robot/fix.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/rounded.hpp"
#include "core/suggest.hpp"
#include "robot/mismatch.hpp"

namespace inertia::robot {
namespace {

// Once mended, a link is sound, and choosing it again would replace the values that were saved.
constexpr std::string_view mended_comment = "<!-- corrected by inertia robot fix -->";

struct Remedy {
  Inertial inertial;
  std::string what;
  bool keeps_data = true;
};

Remedy uniform_remedy(const Analysis& solid, const std::optional<Inertial>& old) {
  const MassProperties& body = solid.properties;
  // What lies below the last digit written is rounding noise.
  const auto cleaned = [](const auto& values, double scale) {
    return (values.array().abs() < 1e-13 * scale).select(0, values).eval();
  };
  Inertial inertial;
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
std::optional<Remedy> partial_remedy(Inertial inertial, const Judgement& judgement,
                                     const MassProperties& uniform) {
  if (const auto& mistake = judgement.mistake) {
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
  if (mismatch.whole > 0.7 || judgement.audit.findings.front().code != "center_outside_hull")
    return std::nullopt;
  inertial.set_center(uniform.center_of_mass());
  return Remedy{inertial, "moved the centre of mass to the uniform solid's"};
}

// Each step is judged again, so that the result passes the audit.
Remedy remedy_for(const Robot& robot, std::size_t link, Judgement judgement, Analysis solid) {
  std::optional<Inertial> inertial = robot.urdf.links[link].inertial;
  std::string what;
  for (int step = 0; step < 3 && inertial && judgement.audit.verdict >= Verdict::suspect; ++step) {
    const std::optional<Remedy> remedy = partial_remedy(*inertial, judgement, solid.properties);
    if (!remedy) break;
    inertial = remedy->inertial;
    what += (what.empty() ? "" : ", then ") + remedy->what;
    judgement = judge(robot, link, inertial);
    solid = judgement.audit.computed.value_or(solid);
    if (judgement.audit.verdict < Verdict::suspect) return {remedy->inertial, what};
  }
  return uniform_remedy(solid, inertial);
}

Fix fix_link(const Robot& robot, std::size_t index, const FixOptions& options) {
  const Link& link = robot.urdf.links[index];
  const bool named = std::count(options.links.begin(), options.links.end(), link.name) > 0;
  if (!named && !options.links.empty()) return {};
  const Judgement judgement = judge(robot, index, link.inertial);
  const LinkAudit& found = judgement.audit;
  const bool wrong = found.verdict >= Verdict::suspect;
  const bool has_mass = link.inertial && link.inertial->mass.value > 0;
  const bool chosen = named || (options.all && has_mass);
  const auto note = [&](const std::string& what) {
    return std::vector{fmt::format("link '{}': {}", link.name, what)};
  };
  if (!judgement.obstacle.empty() || !found.computed) {
    const bool uncertain = found.verdict != Verdict::ok && !link.geometries.empty();
    if (!wrong && !chosen && !uncertain) return {};
    return {.notes = note(fmt::format("left as it is ({}), because {}", to_string(found.verdict),
                                      judgement.obstacle))};
  }
  if (!wrong && !chosen) return {};
  const std::string_view text = robot.urdf.text;
  const bool marked = link.inertial && text.substr(link.spans.tag.end).starts_with(mended_comment);
  if (!wrong && marked) return {.notes = note("left as it is, because it was corrected before")};
  const Remedy remedy = remedy_for(robot, index, judgement, *found.computed);
  // A mass that was written to twelve digits gives the same solid again, but for the last digit.
  if (!wrong && has_mass && mismatch_of(*link.inertial, found.computed->properties).whole < 1e-9 &&
      (link.inertial->center() - remedy.inertial.center()).norm() == 0)
    return {};
  const bool mark = (named || options.all) && remedy.keeps_data && !marked;
  Fix fix{edits_for(text, link, remedy.inertial, mark ? mended_comment : "")};
  if (fix.edits.empty()) return {};
  fix.notes = note(remedy.what);
  fix.rewritten = 1;
  return fix;
}

}  // namespace

Fix plan_fix(const Robot& robot, const FixOptions& options) {
  std::vector<std::string> names;
  names.reserve(robot.urdf.links.size());
  for (const Link& link : robot.urdf.links) names.push_back(link.name);
  for (const std::string& name : options.links) {
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      throw Error(ErrorCode::invalid_argument,
                  "there is no link named '" + name + "'" + did_you_mean(name, names));
    }
  }
  std::vector<Fix> each(names.size());
  with_threads(options.threads, [&] {
    parallel_for(each.size(), [&](std::size_t i) { each[i] = fix_link(robot, i, options); });
  });
  Fix whole;
  for (const Fix& fix : each) {
    whole.edits.insert(whole.edits.end(), fix.edits.begin(), fix.edits.end());
    whole.notes.insert(whole.notes.end(), fix.notes.begin(), fix.notes.end());
    whole.rewritten += fix.rewritten;
  }
  return whole;
}

std::string fixed_file(const Urdf& urdf, const Fix& fix) {
  return from_utf8(edited(urdf.text, fix.edits), urdf.encoding);
}

}  // namespace inertia::robot
