#include "robot/diagnosis.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "core/rounded.hpp"
#include "robot/link_checks.hpp"
#include "robot/mismatch.hpp"
#include "robot/nearest.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

// Whether the twin's numbers were copied as they are, though only their mirror image suits the
// link.
bool is_copy_of(const DeclaredInertial& original, const DeclaredInertial& image,
                const WrittenInertial& own, const MassProperties& uniform) {
  const double before = offset_of(own.center(), uniform);
  const double after = offset_of(image.center_of_mass, uniform);
  return change_between(original, own.declared()) < 1e-3 && before > 0.2 && before > 3 * after;
}

// The link's values if they are sound, or are so once a mistake is undone.
std::optional<DeclaredInertial> sound_values(const MeasuredRobot& robot, std::size_t link) {
  const Link& given = robot.model->links[link];
  const Diagnosis found = diagnose_alone(robot, link, written_inertial(given));
  if (found.audit.verdict == Verdict::ok) return given.inertial;
  const std::optional<WrittenInertial> undone = found.mistake.value_or(Mistake{}).undone;
  if (!undone || diagnose_alone(robot, link, undone).audit.verdict != Verdict::ok)
    return std::nullopt;
  return undone->declared();
}

void compare_with_twin(const MeasuredRobot& robot, const Twin& twin,
                       const std::optional<WrittenInertial>& inertial, Diagnosis& diagnosis) {
  LinkAudit& audit = diagnosis.audit;
  const Link& other = robot.model->links[twin.link];
  if (!other.inertial || other.inertial->mass <= 0 || !audit.computed) return;
  const bool typed = audit.inertial_source != InertialSource::derived &&
                     audit.inertial_source != InertialSource::unused;
  if (!typed || other.inertial_source != InertialSource::stated) return;
  const DeclaredInertial& original = *other.inertial;
  const bool has_mass = inertial && inertial->mass.value > 0;
  const double difference = has_mass ? difference_from(twin, original, inertial->declared()) : 1;
  if (difference < barely && audit.verdict < Verdict::suspect) return;
  const std::optional<DeclaredInertial> sound = sound_values(robot, twin.link);
  if (!sound) return;
  const bool twin_is_sound = are_equal(*sound, original);
  const std::optional<DeclaredInertial> image = mirrored(twin, *sound);
  if (twin_is_sound) diagnosis.of_twin = image;
  if (!has_mass || (twin_is_sound && difference < barely)) return;

  if (image && is_copy_of(original, *image, *inertial, audit.computed->properties)) {
    // It explains the values better than any mistake that was found without the twin.
    const Mistake former = diagnosis.mistake.value_or(Mistake{});
    for (const Finding& finding : former.findings)
      std::erase_if(audit.findings, [&](const Finding& f) { return f.code == finding.code; });
    WrittenInertial undone =
        with_tensor(*inertial, inertial->in_own_axes(image->inertia_about_center));
    undone.set_center(image->center_of_mass);
    audit.findings.push_back(
        {"not_mirrored",
         fmt::format("the shape mirrors that of '{}', but the values are a plain copy",
                     other.name)});
    audit.verdict = std::max(audit.verdict, Verdict::suspect);
    diagnosis.mistake = Mistake{{audit.findings.back()}, undone};
    return;
  }
  if (!twin_is_sound) return;
  audit.findings.push_back(
      {"twin_differs", fmt::format("the shape mirrors that of '{}', but the values differ by {}%",
                                   other.name, rounded(100 * difference, 2))});
  DeclaredInertial lighter = inertial->declared();
  lighter.mass = original.mass;
  if (diagnosis.mistake && difference_from(twin, original, lighter) < 0.01)
    diagnosis.mistake->obstacle = mass_in_doubt;
}

// Integrating every link's collision meshes as well would double an audit's time.
bool needs_collision_solid(const MeasuredRobot& robot, std::size_t index) {
  const Link& link = robot.model->links[index];
  const std::vector<PlacedShape>& elements = robot.shapes[index].elements;
  if (elements.empty() || !elements.front().visual || elements.back().visual) return false;
  return (link.collisions.size() == 1 && elements.back().shape->primitive) ||
         diagnose_alone(robot, index, written_inertial(link)).audit.verdict >= Verdict::suspect;
}

}  // namespace

MeasuredRobot measure(const Robot& robot, const RobotOptions& options) {
  check_values(robot);
  MeasuredRobot measured{&robot, tree_of(robot), measure_shapes(robot, options)};
  measured.twins = find_twins(robot, measured.tree, measured.shapes);
  std::vector<std::optional<Analysis>> solids(robot.links.size());
  parallel_for(solids.size(), [&](std::size_t i) {
    if (needs_collision_solid(measured, i))
      solids[i] = solid_of_collisions(robot.links[i], measured.shapes[i]);
  });
  for (std::size_t i = 0; i < solids.size(); ++i)
    measured.shapes[i].collision_solid = std::move(solids[i]);
  return measured;
}

bool Diagnosis::has(std::string_view code) const {
  return std::ranges::any_of(audit.findings, [&](const Finding& f) { return f.code == code; });
}

Diagnosis diagnose(const MeasuredRobot& robot, std::size_t link,
                   const std::optional<WrittenInertial>& inertial) {
  Diagnosis diagnosis = diagnose_alone(robot, link, inertial);
  if (const auto& twin = robot.twins[link]; twin && diagnosis.obstacle.empty())
    compare_with_twin(robot, *twin, inertial, diagnosis);
  LinkAudit& audit = diagnosis.audit;
  if (audit.verdict >= Verdict::suspect && audit.computed && is_uncertain(*audit.computed)) {
    audit.findings.push_back({.code = "uncertain_geometry",
                              .message = "the mesh is no clear solid, so the computed values " +
                                         uncertainty_in_words(*audit.computed) +
                                         "; the verdict allows for that",
                              .effect = audit.computed->relative_error});
  }
  return diagnosis;
}

}  // namespace inertia::robot
