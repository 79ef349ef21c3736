#include <algorithm>

#include <fmt/core.h>

#include <inertia/robot_audit.hpp>

#include "core/parallel.hpp"
#include "core/suggest.hpp"
#include "robot/masses.hpp"
#include "robot/nearest.hpp"
#include "robot/remedy.hpp"

namespace inertia::robot {
namespace {

// A mass that was written to twelve digits gives the same solid again, but for the last digit.
bool have_same_values(const std::optional<DeclaredInertial>& old, const WrittenInertial& fresh) {
  return old && change_between(*old, fresh.declared()) < 1e-10;
}

class RobotMender {
 public:
  RobotMender(Robot& robot, const FixOptions& choice, const RobotOptions& options)
      : robot_(robot),
        measured_(measure(robot, options)),
        fixes_(robot.links.size()),
        all_(choice.all) {
    const std::vector<std::optional<double>> masses = wanted_masses(measured_, choice);
    for (std::size_t i = 0; i < masses.size(); ++i) {
      const Link& link = robot.links[i];
      const bool named = std::ranges::count(choice.links, link.name) > 0;
      const bool has_mass = masses[i] || (link.inertial && link.inertial->mass > 0 &&
                                          link.inertial_source != InertialSource::unused);
      requests_.push_back({.mend = named || choice.links.empty(),
                           .chosen = named || (choice.all && has_mass),
                           .mass = masses[i]});
    }
  }

  std::vector<LinkFix> run() {
    parallel_for(fixes_.size(), [&](std::size_t i) {
      LinkAudit found = diagnosis_of(i).audit;
      // Of the links without mass, `all` chooses those that need one.
      requests_[i].chosen = requests_[i].chosen || (all_ && found.verdict >= Verdict::suspect);
      fixes_[i] = {.name = found.name,
                   .verdict = found.verdict,
                   .findings = std::move(found.findings),
                   .verdict_after = found.verdict,
                   .before = found.declared};
    });
    // A mass that is given may spare the links fixed to it one of their own.
    change_links([&](std::size_t i) { return requests_[i].mass.has_value(); });
    change_links(
        [&](std::size_t i) { return !requests_[i].mass && (requests_[i].chosen || is_wrong(i)); });
    // A link that was mended may now serve its twin.
    constexpr int most_rounds = 3;
    for (int round = 0; round < most_rounds; ++round) {
      if (!change_links([&](std::size_t i) { return is_wrong(i); })) break;
    }
    std::vector<LinkFix> told;
    for (std::size_t i = 0; i < fixes_.size(); ++i) {
      if (conclude(i)) told.push_back(std::move(fixes_[i]));
    }
    return told;
  }

 private:
  Diagnosis diagnosis_of(std::size_t i) const {
    return diagnose(measured_, i, written_inertial(robot_.links[i]));
  }

  // A link that was sound stays as it is, whatever becomes of the others.
  bool is_wrong(std::size_t i) const {
    return fixes_[i].verdict >= Verdict::suspect && fixes_[i].verdict_after >= Verdict::suspect;
  }

  // Every remedy sees the robot as it was before any of them. False if nothing changed.
  template <class Wanted>
  bool change_links(const Wanted& wanted) {
    std::vector<Remedy> remedies(fixes_.size());
    parallel_for(fixes_.size(), [&](std::size_t i) {
      if (wanted(i) && robot_.links[i].locked.empty())
        remedies[i] = remedy_for(measured_, i, requests_[i]);
    });
    bool changed = false;
    for (std::size_t i = 0; i < fixes_.size(); ++i) {
      const auto& [inertial, what, keeps_data] = remedies[i];
      Link& link = robot_.links[i];
      if (!inertial || what.empty() || have_same_values(link.inertial, *inertial)) continue;
      set_inertial(link, *inertial);
      link.inertial_source = InertialSource::stated;
      link.findings.clear();
      // Once mended, a link is sound, and choosing it again would replace the values that were
      // saved.
      if (requests_[i].chosen && keeps_data) link.corrected = true;
      fixes_[i].message += (fixes_[i].rewritten ? ", then " : "") + what;
      changed = fixes_[i].rewritten = true;
    }
    if (changed) {
      parallel_for(fixes_.size(),
                   [&](std::size_t i) { fixes_[i].verdict_after = diagnosis_of(i).audit.verdict; });
    }
    return changed;
  }

  // False where there is nothing to say.
  bool conclude(std::size_t i) {
    LinkFix& fix = fixes_[i];
    const Link& link = robot_.links[i];
    const Request& request = requests_[i];
    fix.after = link.inertial;
    const bool wrong = fix.verdict_after >= Verdict::suspect;
    const bool bare = link.visuals.empty() && link.collisions.empty();
    const bool unchecked = fix.verdict_after == Verdict::unchecked && !bare && request.mend;
    if (!wrong && (fix.rewritten || (!unchecked && !request.chosen))) return fix.rewritten;
    const Diagnosis diagnosis = diagnosis_of(i);
    const bool kept = request.chosen && (link.corrected || !link.locked.empty());
    if (!wrong && diagnosis.obstacle.empty() && !kept) return false;
    const std::string reason = !request.mend         ? "it was not chosen"
                               : link.locked.empty() ? reason_to_leave(diagnosis)
                                                     : link.locked;
    fix.message += fmt::format("{} ({}), because {}",
                               fix.rewritten ? "; it is still not sound" : "left as it is",
                               to_string(fix.verdict_after), reason);
    return true;
  }

  Robot& robot_;
  MeasuredRobot measured_;
  std::vector<LinkFix> fixes_;
  bool all_;
  std::vector<Request> requests_;
};

void check_choice(const Robot& robot, const FixOptions& choice) {
  std::vector<std::string> names;
  names.reserve(robot.links.size());
  for (const Link& link : robot.links) names.push_back(link.name);
  const auto check = [&](const std::string& name) {
    if (std::ranges::find(names, name) != names.end()) return;
    throw Error(ErrorCode::invalid_argument,
                "there is no link named '" + name + "'" + did_you_mean(name, names));
  };
  for (const std::string& name : choice.links) check(name);
  for (const auto& weighed : choice.link_masses) check(weighed.first);
}

}  // namespace
}  // namespace inertia::robot

namespace inertia {

RobotFix fix_inertials(const Robot& robot, const FixOptions& choice, const RobotOptions& options) {
  robot::check_choice(robot, choice);
  RobotFix fix{robot};
  with_threads(options.threads,
               [&] { fix.links = robot::RobotMender(fix.robot, choice, options).run(); });
  fix.costs = joint_costs(robot, fix.robot);
  return fix;
}

}  // namespace inertia
