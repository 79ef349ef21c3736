#include "robot/remedy.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/rounded.hpp"
#include "robot/mismatch.hpp"
#include "robot/nearest.hpp"

namespace inertia::robot {
namespace {

struct Step {
  WrittenInertial inertial;
  std::string what;
  bool keeps_data = true;
};

// In the link's axes. A mass that stays keeps its digits.
WrittenInertial written_anew(const DeclaredInertial& body, const WrittenInertial& old) {
  // What lies below the last digit written is rounding noise.
  const auto cleaned = [](const auto& values, double scale) {
    return (values.array().abs() < 1e-13 * scale).select(0, values).eval();
  };
  const Matrix3& tensor = body.inertia_about_center;
  WrittenInertial inertial{.mass = old.mass};
  inertial.set_mass(body.mass);
  inertial.set_center(cleaned(body.center_of_mass, 4 * std::sqrt(tensor.trace() / body.mass)));
  inertial.set_tensor(cleaned(tensor, tensor.diagonal().minCoeff()));
  return inertial;
}

bool stands_in_the_way(const Diagnosis& diagnosis) {
  return diagnosis.mistake && !diagnosis.mistake->obstacle.empty();
}

// Takes one step at a time and diagnoses again, so that the result passes the audit.
class LinkMender {
 public:
  LinkMender(const MeasuredRobot& robot, std::size_t index, const Request& request)
      : robot_(robot),
        index_(index),
        request_(request),
        remedy_{written_inertial(robot.model->links[index])},
        values_(remedy_.inertial.value_or(WrittenInertial{})),
        diagnosis_(diagnose(robot, index, remedy_.inertial)) {}

  Remedy run() {
    const bool was_sound = diagnosis_.audit.verdict < Verdict::suspect;
    if (request_.mass) replace_mass(*request_.mass);
    if (request_.chosen && was_sound && !robot_.model->links[index_].corrected) take(solid(true));
    // Known mistakes are known by their digits, so they go before any scaling.
    mend();
    if (request_.mass && scale_to(*request_.mass)) mend();
    return remedy_;
  }

 private:
  bool take(const std::optional<Step>& step) {
    if (!step) return false;
    remedy_.inertial = values_ = step->inertial;
    remedy_.what += (remedy_.what.empty() ? "" : ", then ") + step->what;
    remedy_.keeps_data = remedy_.keeps_data && step->keeps_data;
    diagnosis_ = diagnose(robot_, index_, values_);
    return true;
  }

  // Nothing but the mass can mend `density_suspect`.
  bool passes(const WrittenInertial& candidate) const {
    const Diagnosis found = diagnose(robot_, index_, candidate);
    return found.audit.verdict < Verdict::suspect ||
           (found.audit.verdict == Verdict::suspect && found.has("density_suspect") &&
            !found.mistake && !found.has("rounded_away") && !found.has("smaller_than_geometry"));
  }

  // Where there is no mass to scale from, or the mass was the mistake.
  void replace_mass(double mass) {
    WrittenInertial weighed = values_;
    weighed.set_mass(mass);
    const std::string what = fmt::format("set the mass to {} kg", rounded(mass, 4));
    if (values_.mass.value < 0) take(positive_mass());
    // A format's default tensor holds nothing to scale.
    const InertialSource source = diagnosis_.audit.inertial_source;
    if (source == InertialSource::assumed || source == InertialSource::unused) {
      take(Step{weighed, what});
      if (values_.tensor().isIdentity(0) && !take(from_twin())) take(solid(true));
      return;
    }
    if (values_.mass.value == 0) {
      take(Step{weighed, what});
      if (diagnosis_.audit.verdict == Verdict::ok && !is_point_mass(values_)) return;
      if (!take(from_twin()) && !take(solid(true))) take(nearest_as_numbers(true));
    } else if (diagnosis_.has("density_suspect") || diagnosis_.has("tensor_for_other_mass") ||
               stands_in_the_way(diagnosis_)) {
      if (diagnose(robot_, index_, weighed).audit.verdict == Verdict::ok)
        take(Step{weighed, what + ", which its tensor fits as it is"});
    }
  }

  bool scale_to(double mass) {
    const double factor = mass / values_.mass.value;
    if (std::abs(factor - 1) < 1e-10) return false;
    WrittenInertial scaled = with_tensor(values_, factor * values_.tensor());
    scaled.set_mass(mass);
    return take(Step{scaled, fmt::format("scaled it to {} kg", rounded(mass, 4))});
  }

  void mend() {
    constexpr int most_steps = 6;
    for (int i = 0; request_.mend && i < most_steps; ++i) {
      if (diagnosis_.audit.verdict < Verdict::suspect || stands_in_the_way(diagnosis_)) return;
      const bool shaped = diagnosis_.obstacle.empty();
      // Mistakes that undo each other must not go round for ever.
      const bool early = i < most_steps - 2;
      if (!(early && take(least_change())) && !(shaped && take(new_values())) &&
          !take(nearest_as_numbers(request_.chosen)))
        return;
    }
  }

  std::optional<Step> least_change() const {
    const std::optional<Analysis>& computed = diagnosis_.audit.computed;
    const bool shaped = diagnosis_.obstacle.empty() && computed;
    const bool trusted = shaped && (request_.chosen || !is_uncertain(*computed));
    if (values_.mass.value < 0 && shaped) return positive_mass();
    if (values_.mass.value == 0 && trusted) return mass_from_tensor(computed->properties);
    if (values_.mass.value <= 0) return std::nullopt;
    if (const auto& mistake = diagnosis_.mistake) {
      if (!shaped || !mistake->undone || (!trusted && diagnosis_.has("tensor_for_other_mass")))
        return std::nullopt;
      std::string what = "undid";
      for (const Finding& finding : mistake->findings) what += ' ' + finding.code;
      return Step{*mistake->undone, what};
    }
    if (trusted && diagnosis_.has("rounded_away")) {
      if (auto step = restored_digits(computed->properties)) return step;
    }
    if (diagnosis_.nearest) return Step{*diagnosis_.nearest, "took the nearest possible values"};
    return trusted ? center_of(computed->properties) : std::nullopt;
  }

  Step positive_mass() const {
    WrittenInertial inertial = values_;
    inertial.set_mass(-inertial.mass.value);
    return {inertial, "made the mass positive"};
  }

  std::optional<Step> mass_from_tensor(const MassProperties& uniform) const {
    const Mismatch mismatch = mismatch_of(values_, uniform);
    const Vector3 moments = values_.tensor().diagonal();
    if (mismatch.shape > 0.15 || moments.minCoeff() == moments.maxCoeff()) return std::nullopt;
    WrittenInertial inertial = values_;
    inertial.set_mass(mismatch.factor * uniform.mass());
    return Step{inertial, fmt::format("took the mass of {} kg from the tensor: check it",
                                      rounded(inertial.mass.value, 4))};
  }

  std::optional<Step> restored_digits(const MassProperties& uniform) const {
    const Matrix3 expected = values_.in_own_axes(uniform.inertia_about_center());
    const double step = rounding_of(values_).tensor.maxCoeff();
    Matrix3 tensor = values_.tensor();
    if (is_rounded_from(values_, uniform)) {
      tensor = (expected.array().abs() < 1e-13 * expected.trace()).select(0, expected);
    } else {
      for (int i = 0; i < 3; ++i) {
        if (tensor(i, i) == 0 && expected(i, i) <= step) tensor(i, i) = expected(i, i);
      }
    }
    const WrittenInertial restored = with_tensor(values_, tensor);
    if (!passes(restored)) return std::nullopt;
    return Step{restored, "took the lost digits from the uniform solid"};
  }

  // Where only the centre is wrong.
  std::optional<Step> center_of(const MassProperties& uniform) const {
    if (diagnosis_.audit.verdict != Verdict::impossible) return std::nullopt;
    if (!diagnosis_.has("center_outside_hull") && mismatch_of(values_, uniform).whole > 0.7)
      return std::nullopt;
    WrittenInertial inertial = values_;
    inertial.set_center(uniform.center_of_mass());
    if (!passes(inertial)) return std::nullopt;
    return Step{inertial, "moved the centre of mass to the uniform solid's"};
  }

  // Values that are possible are replaced only if they say nothing.
  std::optional<Step> new_values() const {
    const std::optional<Analysis>& computed = diagnosis_.audit.computed;
    if (!computed || !remedy_.keeps_data) return std::nullopt;
    const bool small =
        diagnosis_.has("smaller_than_geometry") &&
        (request_.chosen ||
         values_.tensor().trace() < 0.01 * computed->properties.inertia_about_center().trace());
    const bool empty =
        diagnosis_.has("missing_inertial") || diagnosis_.has("rounded_away") || small;
    if (diagnosis_.audit.verdict != Verdict::impossible && !diagnosis_.mistake && !empty)
      return std::nullopt;
    if (auto step = from_twin()) return step;
    std::optional<Step> step = solid(request_.chosen);
    if (step && !request_.chosen && (small || diagnosis_.has("placeholder"))) keep_center(*step);
    return step;
  }

  // Beside a tensor that says nothing, a centre that somebody gave still says something.
  void keep_center(Step& step) const {
    if (values_.center().isZero(0)) return;
    WrittenInertial inertial = step.inertial;
    inertial.xyz = values_.xyz;
    if (!passes(inertial)) return;
    step.inertial = inertial;
    step.what += ", but kept the centre";
  }

  std::optional<Step> from_twin() const {
    const std::optional<Twin>& twin = robot_.twins[index_];
    if (!twin || !diagnosis_.of_twin) return std::nullopt;
    DeclaredInertial body = *diagnosis_.of_twin;
    if (values_.mass.value > 0) {
      body.inertia_about_center *= values_.mass.value / body.mass;
      body.mass = values_.mass.value;
    }
    const WrittenInertial inertial = written_anew(body, values_);
    if (!passes(inertial)) return std::nullopt;
    return Step{inertial,
                fmt::format("mirrored the values of '{}'", robot_.model->links[twin->link].name)};
  }

  // An uncertain solid is taken only if it is `asked` for.
  std::optional<Step> solid(bool asked) const {
    std::optional<Analysis> source = diagnosis_.audit.computed;
    if (!source || !diagnosis_.obstacle.empty()) return std::nullopt;
    std::string remark;
    if (is_uncertain(*source) && asked) {
      remark = ", which " + uncertainty_in_words(*source);
    } else if (is_uncertain(*source)) {
      // A stand-in for collisions is often too bulky to give a mass.
      if (values_.mass.value <= 0) return std::nullopt;
      source = at_mass(robot_.shapes[index_].collision_solid, values_.mass.value);
      if (!source || is_uncertain(*source)) return std::nullopt;
      remark = ", from the collision shape";
    }
    if (source->density_assumed) remark += ", assuming 1000 kg/m³: check that mass";
    if (robot_.model->links[index_].inertial_source == InertialSource::assumed && !request_.mass)
      remark += ", which is only the format's default: check that mass";
    const MassProperties& body = source->properties;
    return Step{
        written_anew({body.mass(), body.center_of_mass(), body.inertia_about_center()}, values_),
        fmt::format("wrote the uniform solid of {} kg{}", rounded(body.mass(), 4), remark), false};
  }

  // No geometry helps, but a simulator would refuse the whole robot for this tensor.
  std::optional<Step> nearest_as_numbers(bool asked) const {
    const bool refused = diagnosis_.has("not_positive_definite") ||
                         diagnosis_.has("triangle_inequality") || diagnosis_.has("rounded_away");
    if (!refused || values_.mass.value <= 0) return std::nullopt;
    if (is_point_mass(values_)) {
      return Step{nearest_possible(values_, {}),
                  "gave it the tensor of the smallest real ball of its mass: check it"};
    }
    const Matrix3 tensor = values_.tensor();
    if (tensor(0, 0) > 0 && tensor.isConstant(tensor(0, 0), 0)) {
      return Step{with_tensor(values_, tensor.diagonal().asDiagonal()),
                  "cleared the products, which only repeated the moments"};
    }
    // Once the mesh is found, it may show a mistake that can be undone.
    if (diagnosis_.has("missing_mesh") && !asked) return std::nullopt;
    return Step{nearest_possible(values_, {}),
                "took the nearest tensor that is possible: check it"};
  }

  const MeasuredRobot& robot_;
  std::size_t index_;
  Request request_;
  Remedy remedy_;
  /// Those of the remedy, or zeros.
  WrittenInertial values_;
  Diagnosis diagnosis_;
};

}  // namespace

Remedy remedy_for(const MeasuredRobot& robot, std::size_t link, const Request& request) {
  return LinkMender(robot, link, request).run();
}

std::string reason_to_leave(const Diagnosis& diagnosis) {
  if (!diagnosis.obstacle.empty()) return diagnosis.obstacle;
  if (diagnosis.mistake && stands_in_the_way(diagnosis)) return diagnosis.mistake->obstacle;
  if (diagnosis.audit.verdict < Verdict::suspect) return "it was corrected before";
  if (diagnosis.has("density_suspect")) return mass_in_doubt;
  if (diagnosis.has("uncertain_geometry"))
    return "its mesh is no clear solid; `link` takes the uniform solid all the same";
  return "no better values are known; `link` takes the uniform solid";
}

}  // namespace inertia::robot
