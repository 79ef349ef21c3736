#include "robot/link_checks.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/principal.hpp"
#include "core/rounded.hpp"
#include "robot/exchanged.hpp"
#include "robot/mismatch.hpp"
#include "robot/nearest.hpp"
#include "robot/possible.hpp"
#include "robot/robot_model.hpp"

namespace inertia::robot {
namespace {

// Frames get such values only to quiet a simulator.
constexpr double token_mass = 1e-3;
constexpr double token_moment = 1e-4;

// Whatever its volume, a reading of a mesh seldom changes the moments of a given mass fourfold.
double uncertainty_of(const Analysis& solid) { return std::min(solid.relative_error, 3.0); }

// Values other than the link's own are those that a fix would state.
InertialSource source_of(const Link& link, const std::optional<WrittenInertial>& inertial) {
  const bool own =
      inertial ? link.inertial && are_equal(*link.inertial, inertial->declared()) : !link.inertial;
  return own ? link.inertial_source : InertialSource::stated;
}

class LinkAuditor {
 public:
  LinkAuditor(const MeasuredRobot& robot, std::size_t index,
              const std::optional<WrittenInertial>& inertial)
      : robot_(robot),
        index_(index),
        link_(robot.model->links[index]),
        shape_(robot.shapes[index]),
        inertial_(inertial.value_or(WrittenInertial{})),
        has_inertial_(inertial.has_value()),
        source_(source_of(link_, inertial)),
        marker_(is_marker(shape_, inertial_)) {
    own_.add(shape_, Pose{});
    const KinematicTree& tree = robot.tree;
    result_.audit.pose = tree.root_from_link[index];
    const Pose from_root = result_.audit.pose.inverse();
    for (const std::size_t i : tree.links_of_body[tree.body_of[index]]) {
      const Link& other = robot.model->links[i];
      body_.add(robot.shapes[i], from_root * tree.root_from_link[i]);
      if (i == index || !other.inertial || other.inertial->mass < 0.05 * inertial_.mass.value)
        unweighed_.add(robot.shapes[i], from_root * tree.root_from_link[i]);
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
    audit.source = link_.source;
    audit.inertial_source = source_;
    audit.preview = shape_.preview;
    if (has_inertial_) audit.declared = inertial_.declared();
    audit.computed = at_mass(shape_.solid, inertial_.mass.value);
    collision_ = at_mass(shape_.collision_solid, inertial_.mass.value);
    if (!shape_.missing.empty()) {
      result_.obstacle = "its geometry is missing";
    } else if (marker_) {
      result_.obstacle = "its geometry is only a marker";
    } else if (!audit.computed) {
      result_.obstacle = "it has no geometry";
    }
    if (source_ == InertialSource::unused) return std::move(result_);
    if (source_ == InertialSource::assumed && inertial_.tensor().isIdentity(0) && is_drawn()) {
      note(Verdict::suspect,
           {"missing_inertial", "the link has geometry, but the file gives it no mass or tensor"});
    }
    if (inertial_.mass.value > 0) {
      check_body();
    } else {
      check_massless();
    }
    for (const Finding& finding : shape_.missing) note(Verdict::unchecked, finding);
    for (const Finding& finding : shape_.notes) note(Verdict::ok, finding);
    for (const Finding& finding : link_.findings) note(Verdict::ok, finding);
    return std::move(result_);
  }

 private:
  void note(Verdict verdict, const Finding& finding) {
    result_.audit.verdict = std::max(result_.audit.verdict, verdict);
    result_.audit.findings.push_back(finding);
  }

  const Joint* moving_joint() const {
    const std::optional<std::size_t>& above = robot_.tree.joint_above[index_];
    return above && robot_.tree.is_moved(index_) ? &robot_.model->joints[*above] : nullptr;
  }

  bool is_drawn() const {
    return (!shape_.elements.empty() || !shape_.missing.empty()) && !marker_;
  }

  // Nobody typed values that were worked out from the geometry, so no slip is looked for in them.
  bool is_typed() const { return source_ != InertialSource::derived; }

  void check_massless() {
    const double mass = inertial_.mass.value;
    const bool needs_mass = is_drawn() && !neighbour_has_mass_ && link_.name != "world";
    const double moment = inertial_.tensor().cwiseAbs().maxCoeff();
    if (!has_inertial_) {
      if (needs_mass) {
        note(Verdict::suspect,
             {"missing_inertial",
              "the link has geometry, but neither it nor a link fixed to it has mass"});
      } else if (!link_.collisions.empty() && link_.name != "world" && is_typed()) {
        note(Verdict::ok, {"default_mass",
                           "the link has collisions and no inertial, so some engines give it a "
                           "mass of their own"});
      }
    } else if (mass < 0 || needs_mass || moment > token_moment) {
      note(Verdict::impossible,
           {"mass_not_positive", fmt::format("the mass is {} kg", rounded(mass))});
    }
    if (const Joint* joint = moving_joint();
        joint != nullptr && mass == 0 && !neighbour_has_mass_) {
      note(Verdict::suspect,
           {"massless_moving_link",
            fmt::format("joint '{}' moves it, but neither it nor a link fixed to it has mass",
                        joint->name)});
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
    return faults_within(tells_of_no_neighbour(inertial) ? unweighed_ : body_, inertial);
  }

  // Mass in a neighbour would draw the centre there. Where it is the solid's own beside a far wider
  // tensor, or was left at zero far from the solid, a neighbour with its own mass is no excuse.
  bool tells_of_no_neighbour(const WrittenInertial& inertial) const {
    const std::optional<Analysis>& solid = result_.audit.computed;
    if (!solid || !is_bounded() || inertial.mass.value <= token_mass) return false;
    const double offset = offset_of(inertial.center(), solid->properties);
    if (offset > 1) return inertial.center().isZero(0);
    return offset < 0.15 &&
           inertial.tensor().trace() > 4 * solid->properties.inertia_about_center().trace();
  }

  // Whether the geometry is known to hold all of the mass.
  bool is_bounded() const {
    return !own_.empty() && !marker_ && shape_.missing.empty() && incomplete_neighbour_ == nullptr;
  }

  bool is_possible(const WrittenInertial& candidate) const {
    return !tensor_fault(candidate) && (!is_bounded() || geometry_faults(candidate).empty());
  }

  void check_body() {
    const std::optional<Finding> fault = tensor_fault(inertial_);
    if (fault) note(Verdict::impossible, *fault);
    const bool within = check_hull();
    const bool lost_digits = !fault && is_typed() && is_rounded_away();
    if (lost_digits || result_.audit.verdict == Verdict::impossible) find_nearest();
    if (const std::optional<Analysis>& solid = result_.audit.computed; solid && !marker_)
      compare_with(*solid, within);
    if (result_.audit.verdict < Verdict::suspect && !lost_digits) check_token_tensor();
    if (lost_digits) {
      note(Verdict::suspect,
           {"rounded_away",
            "with so few digits a moment is zero, or more than the other two, which simulators "
            "refuse"});
    }
  }

  // MuJoCo refuses a moment under 1e-14 kg·m², unless the whole tensor is zero.
  void check_token_tensor() {
    const Vector3 moments = principal_inertia(inertial_.tensor()).moments;
    const bool is_frame = !is_drawn() && neighbour_has_mass_ && inertial_.mass.value <= token_mass;
    if (!is_frame || !is_typed() || moments[0] <= 0 || moments[2] > 1e-14) return;
    note(Verdict::suspect,
         {"placeholder", "this frame's moments are so small that MuJoCo refuses the robot"});
    result_.nearest = with_tensor(inertial_, 1e-13 * Matrix3::Identity());
  }

  // False if the values are known not to fit into the geometry.
  bool check_hull() {
    LinkAudit& audit = result_.audit;
    const std::vector<Finding> faults =
        body_.empty() ? std::vector<Finding>{} : geometry_faults(inertial_);
    const bool drawn = !own_.empty() && !marker_ && shape_.missing.empty();
    if (body_.empty() || (!faults.empty() && !drawn)) {
      audit.verdict = std::max(audit.verdict, Verdict::unchecked);
    } else if (!faults.empty() && incomplete_neighbour_ != nullptr) {
      note(Verdict::unchecked,
           {"missing_mesh", fmt::format("the mass may lie in '{}', which is fixed to this link and "
                                        "lacks a mesh",
                                        incomplete_neighbour_->name)});
    } else {
      for (const Finding& fault : faults) note(Verdict::impossible, fault);
    }
    return faults.empty() || incomplete_neighbour_ != nullptr;
  }

  bool is_rounded_away() const {
    if (!is_degenerate(inertial_)) return false;
    if (!inertial_.tensor().isZero(0)) return true;
    // Zeros alone may stand for a point mass on another body.
    const bool shaped = result_.audit.computed && !marker_;
    return rounding_of(inertial_).tensor.maxCoeff() > 0 && (shaped || !neighbour_has_mass_);
  }

  void find_nearest() {
    if (is_point_mass(inertial_)) return;
    const WrittenInertial nearest = nearest_possible(inertial_, is_bounded() ? body_ : LinkHull{});
    const bool near = result_.audit.verdict != Verdict::impossible ||
                      change_between(inertial_.declared(), nearest.declared()) < barely;
    if (near && !is_degenerate(nearest) && is_possible(nearest)) result_.nearest = nearest;
  }

  void look_for_mistake(const Analysis& solid, bool within) {
    const bool possible = result_.audit.verdict != Verdict::impossible;
    // The values may describe more than this link's geometry.
    const bool shared = possible && within && !faults_within(own_, inertial_).empty();
    std::optional<Mistake>& mistake = result_.mistake;
    mistake = find_mistake(
        inertial_, solid, [&](const WrittenInertial& candidate) { return is_possible(candidate); },
        result_.nearest.has_value());
    if (mistake && !stands(*mistake, solid, shared)) mistake.reset();
    if (!mistake) mistake = exchanged_on_collision_shape(solid);
    if (!mistake) mistake = check_wheel(solid);
    if (!mistake && shared && is_bounded()) {
      note(Verdict::ok, {"mass_in_neighbour",
                         "the values are possible only with some of the mass in links that are "
                         "fixed to this one"});
    }
  }

  void compare_with(const Analysis& solid, bool within) {
    if (is_typed()) look_for_mistake(solid, within);
    std::optional<Mistake>& mistake = result_.mistake;
    const std::optional<Finding> dense = density_fault(solid);
    // The tensor then fits a mass that the geometry can hold.
    const double ratio =
        inertial_.tensor().trace() / solid.properties.inertia_about_center().trace();
    const bool mass_is_wrong = dense && ratio < 1 && ratio * solid.density > 100;
    if (mass_is_wrong && mistake && is_one_factor(*mistake)) mistake.reset();
    if (mistake) {
      for (const Finding& finding : mistake->findings) note(Verdict::suspect, finding);
    }
    if (dense) note(Verdict::suspect, *dense);
    if (!mass_is_wrong && is_typed()) check_size(solid, ratio);
  }

  static bool is_one_factor(const Mistake& mistake) {
    const std::string& code = mistake.findings.front().code;
    return code == "tensor_for_other_mass" || (code == "wrong_units" && mistake.undone);
  }

  // Whether nothing innocent explains the values as well.
  bool stands(const Mistake& mistake, const Analysis& solid, bool shared) const {
    const MassProperties& uniform = solid.properties;
    if (shared && !is_beyond_chance(mistake, inertial_, uniform)) return false;
    const std::string& code = mistake.findings.front().code;
    const bool moves_center = mistake.undone && mistake.undone->center() != inertial_.center();
    if (moves_center || (code == "wrong_units" && !mistake.obstacle.empty())) return true;
    const double left = mistake.undone ? mismatch_of(*mistake.undone, uniform).whole : 1;
    if (collision_) {
      const double misfit = mismatch_of(inertial_, collision_->properties).whole;
      const double allowed = code == "tensor_for_other_mass" ? 0.4 : std::min(left, 0.05);
      if (misfit < allowed || is_rounded_from(inertial_, collision_->properties)) return false;
    }
    // A close fit shows that the mesh was read well, whatever its limit.
    return result_.audit.verdict == Verdict::impossible || left < 0.02 ||
           mismatch_of(inertial_, uniform).whole >
               (code == "placeholder" ? 1 : 2) * std::log1p(uncertainty_of(solid));
  }

  // A wheel's tensor is often that of its collision cylinder, before that was turned.
  std::optional<Mistake> exchanged_on_collision_shape(const Analysis& solid) const {
    if (!collision_) return std::nullopt;
    std::optional<Mistake> mistake = exchanged_moments(inertial_, collision_->properties, true);
    if (!mistake) return std::nullopt;
    const WrittenInertial undone = mistake->undone.value_or(inertial_);
    const bool better = mismatch_of(undone, solid.properties).shape <
                        mismatch_of(inertial_, solid.properties).shape;
    if (better && mismatch_of(undone, collision_->properties).whole < 0.02 && is_possible(undone))
      return mistake;
    return std::nullopt;
  }

  // A wheel's frame is often at its hub's face, and its centre is then left at zero. That is a
  // mistake if the tensor is the uniform wheel's, and else only a note.
  std::optional<Mistake> check_wheel(const Analysis& solid) {
    const Joint* joint = moving_joint();
    if (joint == nullptr || joint->type != JointType::continuous) return std::nullopt;
    const MassProperties& uniform = solid.properties;
    const auto& [moments, axes] = uniform.principal();
    const Vector3& axis = joint->axis;
    const Vector3& middle = uniform.center_of_mass();
    const bool wheel = moments[1] < 1.1 * moments[0] && moments[2] > 1.15 * moments[1] &&
                       std::abs(axes.col(2).dot(axis)) > 0.99;
    if (!wheel) return std::nullopt;
    const double along = axis.dot(inertial_.center() - middle);
    const Vector3 outward = along < 0 ? Vector3(-axis) : axis;
    const double face = outward.dot(own_.support(outward) - middle);
    if (face <= 0 || std::abs(std::abs(along) / face - 1) > 0.15) return std::nullopt;
    const Finding finding{
        "center_at_face",
        fmt::format("the centre of mass is at the wheel's face, {} m from its middle",
                    rounded(std::abs(along), 2))};
    WrittenInertial undone = inertial_;
    undone.set_center(inertial_.center() - along * axis);
    if (mismatch_of(inertial_, uniform).whole < 0.05 && !is_uncertain(solid) && is_possible(undone))
      return Mistake{{finding}, undone};
    note(Verdict::ok, finding);
    return std::nullopt;
  }

  std::optional<Finding> density_fault(const Analysis& solid) const {
    if (solid.density <= highest_density || !is_bounded()) return std::nullopt;
    const double mass = inertial_.mass.value;
    double room = 0;
    for (const std::size_t i : robot_.tree.links_of_body[robot_.tree.body_of[index_]]) {
      room += room_in(robot_.shapes[i]);
      if (mass <= highest_density * room) return std::nullopt;
    }
    return Finding{"density_suspect",
                   fmt::format("{} kg would fit into the geometry only at {} kg/m³, which is more "
                               "than any material has",
                               rounded(mass, 4), rounded(mass / room, 3))};
  }

  // `ratio` is that of the trace to the solid's.
  void check_size(const Analysis& solid, double ratio) {
    const double trace = solid.properties.inertia_about_center().trace();
    const double at_most = ratio + rounding_of(inertial_).tensor_at_most.trace() / trace;
    if (ratio <= 0 || at_most * (1 + uncertainty_of(solid)) >= 0.1) return;
    if (collision_ && mismatch_of(inertial_, collision_->properties).whole < 0.4) return;
    if (result_.mistake && !result_.mistake->obstacle.empty()) return;
    note(Verdict::suspect,
         {"smaller_than_geometry",
          fmt::format("the tensor's trace is {} of the uniform solid's, as if the mass were in {} "
                      "of the link's size",
                      rounded(ratio, 2), rounded(std::sqrt(ratio), 2))});
  }

  const MeasuredRobot& robot_;
  std::size_t index_;
  const Link& link_;
  const LinkShape& shape_;
  WrittenInertial inertial_;
  bool has_inertial_;
  InertialSource source_;
  bool marker_;
  LinkHull own_;
  LinkHull body_;
  /// The link, and those fixed to it that have next to no mass of their own.
  LinkHull unweighed_;
  /// At the declared mass.
  std::optional<Analysis> collision_;
  bool neighbour_has_mass_ = false;
  const Link* incomplete_neighbour_ = nullptr;
  Diagnosis result_;
};

}  // namespace

bool is_marker(const LinkShape& shape, const WrittenInertial& inertial) {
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
  return side <= 0.021 && shape.solid && mass > highest_density * shape.solid->volume;
}

Diagnosis diagnose_alone(const MeasuredRobot& robot, std::size_t link,
                         const std::optional<WrittenInertial>& inertial) {
  return LinkAuditor(robot, link, inertial).run();
}

}  // namespace inertia::robot
