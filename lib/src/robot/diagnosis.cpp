#include "robot/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/principal.hpp"
#include "core/rounded.hpp"
#include "robot/mismatch.hpp"
#include "robot/possible.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

// Frames get such values only to quiet a simulator.
constexpr double token_mass = 1e-3;
constexpr double token_moment = 1e-4;

// Whether the geometry only shows where a frame is.
bool is_marker(const LinkShape& shape, const WrittenInertial& inertial) {
  constexpr double densest = 23000;
  const double mass = inertial.mass.value;
  if (shape.elements.empty()) return false;
  const double side = shape.bounds.sizes().maxCoeff();
  const bool primitives =
      std::all_of(shape.elements.begin(), shape.elements.end(),
                  [](const PlacedShape& p) { return p.shape->primitive.has_value(); });
  if (primitives && side <= (mass == 0 ? 0.021 : 0.0021)) return true;
  // A fingertip's mesh looks too dense when all of its values are defaults.
  const Vector3 moments = inertial.tensor().diagonal();
  if (!primitives && side > 0.005 && moments.minCoeff() == moments.maxCoeff()) return false;
  return side <= 0.021 && shape.solid && mass > densest * shape.solid->volume;
}

class LinkAuditor {
 public:
  LinkAuditor(const MeasuredRobot& robot, std::size_t index,
              const std::optional<WrittenInertial>& inertial)
      : link_(robot.model->links[index]),
        shape_(robot.shapes[index]),
        inertial_(inertial.value_or(WrittenInertial{})),
        has_inertial_(inertial.has_value()),
        marker_(is_marker(shape_, inertial_)) {
    own_.add(shape_, Pose{});
    const KinematicTree& tree = robot.tree;
    result_.audit.pose = tree.root_from_link[index];
    const Pose from_root = result_.audit.pose.inverse();
    for (const std::size_t i : tree.links_of_body[tree.body_of[index]]) {
      const Link& other = robot.model->links[i];
      body_.add(robot.shapes[i], from_root * tree.root_from_link[i]);
      if (i == index) continue;
      neighbour_has_mass_ = neighbour_has_mass_ || (other.inertial && other.inertial->mass > 0) ||
                            other.name == "world";
      if (!robot.shapes[i].missing.empty()) incomplete_neighbour_ = &other;
    }
  }

  Diagnosis run() {
    LinkAudit& audit = result_.audit;
    audit.name = link_.name;
    audit.line = link_.line;
    audit.preview = shape_.preview;
    if (has_inertial_) audit.declared = inertial_.declared();
    compute();
    if (!shape_.missing.empty()) {
      result_.obstacle = "its geometry is missing";
    } else if (marker_) {
      result_.obstacle = "its geometry is only a marker";
    } else if (!audit.computed) {
      result_.obstacle = "it has no geometry";
    }
    if (inertial_.mass.value > 0) {
      check_body();
    } else {
      check_massless();
    }
    for (const Finding& finding : shape_.missing) note(Verdict::unchecked, finding);
    return std::move(result_);
  }

 private:
  void note(Verdict verdict, const Finding& finding) {
    result_.audit.verdict = std::max(result_.audit.verdict, verdict);
    result_.audit.findings.push_back(finding);
  }

  void compute() {
    std::optional<Analysis>& computed = result_.audit.computed;
    computed = shape_.solid;
    const double mass = inertial_.mass.value;
    if (!computed || mass <= 0) return;
    try {
      computed->properties = computed->properties.with_mass(mass);
      if (computed->mass_range) computed->mass_range = {mass, mass};
      computed->density = mass / computed->volume;
      computed->density_assumed = false;
    } catch (const Error&) {
      // The mass is so small that the moments are none.
      computed.reset();
    }
  }

  void check_massless() {
    const double mass = inertial_.mass.value;
    const bool drawn = (!shape_.elements.empty() || !shape_.missing.empty()) && !marker_;
    const bool needs_mass = drawn && !neighbour_has_mass_ && link_.name != "world";
    const double moment = inertial_.tensor().cwiseAbs().maxCoeff();
    if (!has_inertial_) {
      if (needs_mass) {
        note(Verdict::suspect,
             {"missing_inertial",
              "the link has geometry, but neither it nor a link fixed to it has mass"});
      }
    } else if (mass < 0 || needs_mass || moment > token_moment) {
      note(Verdict::impossible,
           {"mass_not_positive", fmt::format("the mass is {} kg", rounded(mass))});
    }
  }

  std::optional<Finding> tensor_fault(const WrittenInertial& inertial) const {
    const std::optional<Analysis>& solid = result_.audit.computed;
    if (solid && is_rounded_from(inertial, solid->properties)) return std::nullopt;
    if (auto fault = fault_of_tensor(inertial)) return fault;
    // A moment of zero is right for a point mass on another body, or where it was rounded away.
    const Vector3 moments = principal_inertia(inertial.tensor()).moments;
    if (std::abs(moments[0]) > 1e-14 * moments[2]) return std::nullopt;
    const double step = rounding_of(inertial).tensor.maxCoeff();
    const bool wrong = solid && !marker_ ? solid->properties.principal().moments[0] > 4 * step
                                         : moments[2] == 0 && step == 0 && !neighbour_has_mass_ &&
                                               inertial.mass.value > token_mass;
    if (!wrong) return std::nullopt;
    return Finding{"not_positive_definite", "a principal moment is zero"};
  }

  // The mass may lie in any link that is fixed to this one.
  std::vector<Finding> geometry_faults(const WrittenInertial& inertial) const {
    if (!own_.empty() && faults_within(own_, inertial).empty()) return {};
    return faults_within(body_, inertial);
  }

  void check_body() {
    LinkAudit& audit = result_.audit;
    if (const auto fault = tensor_fault(inertial_)) note(Verdict::impossible, *fault);
    const bool bounded = !own_.empty() && !marker_ && shape_.missing.empty();
    const std::vector<Finding> faults =
        body_.empty() ? std::vector<Finding>{} : geometry_faults(inertial_);
    if (body_.empty() || (!faults.empty() && !bounded)) {
      audit.verdict = std::max(audit.verdict, Verdict::unchecked);
    } else if (!faults.empty() && incomplete_neighbour_ != nullptr) {
      note(Verdict::unchecked,
           {"missing_mesh", fmt::format("the mass may lie in '{}', which is fixed to this link and "
                                        "lacks a mesh",
                                        incomplete_neighbour_->name)});
    } else {
      for (const Finding& fault : faults) note(Verdict::impossible, fault);
    }
    if (!audit.computed || marker_) return;
    const bool provable = bounded && incomplete_neighbour_ == nullptr;
    result_.mistake =
        find_mistake(inertial_, *audit.computed, [&](const WrittenInertial& candidate) {
          return !tensor_fault(candidate) && (!provable || geometry_faults(candidate).empty());
        });
    const bool shared = audit.verdict != Verdict::impossible &&
                        (faults.empty() || incomplete_neighbour_ != nullptr);
    if (result_.mistake && shared && !faults_within(own_, inertial_).empty() &&
        !is_beyond_chance(*result_.mistake, inertial_, audit.computed->properties))
      result_.mistake.reset();
    if (!result_.mistake) return;
    for (const Finding& finding : result_.mistake->findings) note(Verdict::suspect, finding);
    if (result_.obstacle.empty()) result_.obstacle = result_.mistake->obstacle;
  }

  const Link& link_;
  const LinkShape& shape_;
  WrittenInertial inertial_;
  bool has_inertial_;
  bool marker_;
  LinkHull own_;
  LinkHull body_;
  bool neighbour_has_mass_ = false;
  const Link* incomplete_neighbour_ = nullptr;
  Diagnosis result_;
};

}  // namespace

MeasuredRobot measure(const Robot& robot, const RobotOptions& options) {
  check_values(robot);
  return {&robot, tree_of(robot), measure_shapes(robot, options)};
}

Diagnosis diagnose(const MeasuredRobot& robot, std::size_t link,
                   const std::optional<WrittenInertial>& inertial) {
  return LinkAuditor(robot, link, inertial).run();
}

}  // namespace inertia::robot
