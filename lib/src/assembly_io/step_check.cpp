#include "assembly_io/step_check.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/core.h>

namespace inertia {
namespace {

// In radians for each step. At the first, splitting holds a free body's energy to about 1e-4, and
// under the second to well within a per cent. At the third, a step no longer follows the motion.
constexpr double advised_turn = 0.01;
constexpr double harmless_turn = 0.05;
constexpr double hopeless_turn = 1;
constexpr double harmful_energy_change = 0.01;
constexpr std::uint64_t longest_trial = 1000;
constexpr std::uint64_t most_trial_steps = 1'000'000;

struct StepFault {
  /// How fast the motion changes, in rad/s.
  double rate = 0;
  /// Empty if the step will do.
  std::string effect;
};

class StepCheck {
 public:
  StepCheck(const Scene& scene, const Schedule& schedule)
      : scene_(scene), schedule_(schedule), step_(std::min(scene.step, schedule.duration)) {}

  StepFault of(const SceneBody& entry) {
    const RigidBody& body = entry.body;
    if (body.is_fixed()) return {};
    const Vector3& moments = body.properties().principal().moments;
    // A force on an arm swings the body as gravity does a pendulum, at up to √(|F| |r| / I).
    double stiffness = 0;
    for (const AppliedForce& applied : entry.forces)
      stiffness += applied.force.norm() * applied.arm_in_body.norm();
    const bool is_free = stiffness == 0 && entry.torque.isZero(0) && !scene_.ground;
    if (is_free && scene_.integrator == Integrator::euler) return {};
    if (is_free && trial_steps_ < most_trial_steps) return free_trial(body);
    const double turning = body.angular_velocity().norm() + std::sqrt(stiffness / moments[1]) +
                           (body.inverse_inertia() * entry.torque).norm() * schedule_.duration;
    // On the ground, a body topples at about √(g / its radius of gyration).
    const double gyration = std::sqrt(moments.sum() / (2 * body.properties().mass()));
    const double toppling = scene_.ground ? std::sqrt(scene_.gravity.norm() / gyration) : 0;
    const double rate = std::max(turning, toppling);
    if (rate * step_ <= hopeless_turn) return {rate};
    return {rate, turning < toppling
                      ? "it can fall or topple by much of its own size within one step"
                      : fmt::format("it can turn by {:.2g} rad within one step", rate * step_)};
  }

 private:
  // The error depends on the moments, and is zero where two are equal. So it is measured.
  StepFault free_trial(const RigidBody& body) {
    RigidBody spinning = body;
    spinning.set_velocity(Vector3::Zero());
    const double energy = spinning.kinetic_energy();
    StepFault fault{body.angular_velocity().norm()};
    // No rotation with this energy is faster than that about the first axis.
    if (std::sqrt(2 * energy / body.properties().principal().moments[0]) * step_ < harmless_turn)
      return fault;
    Simulation trial({.step = step_, .bodies = {{.body = spinning}}});
    double change = 0;
    for (std::uint64_t i = 0; i < std::min(schedule_.steps, longest_trial); ++i, ++trial_steps_) {
      trial.step();
      change = std::max(change, std::abs(trial.body(0).kinetic_energy() / energy - 1));
      fault.rate = std::max(fault.rate, trial.body(0).angular_velocity().norm());
    }
    if (change > harmful_energy_change) {
      fault.effect = fmt::format(
          "the energy of its rotation, which should stay the same, changes "
          "by {:.0f}%",
          100 * change);
    }
    return fault;
  }

  const Scene& scene_;
  const Schedule& schedule_;
  double step_;
  std::uint64_t trial_steps_ = 0;
};

// To 1, 2 or 5 times a power of ten.
double round_step_below(double seconds) {
  const double power = std::pow(10.0, std::floor(std::log10(seconds)));
  if (seconds >= 5 * power) return 5 * power;
  return seconds >= 2 * power ? 2 * power : power;
}

}  // namespace

std::optional<Finding> suspect_step(const Scene& scene, const Schedule& schedule) try {
  StepCheck check(scene, schedule);
  Finding finding{"step_too_large"};
  double rate = 0;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const StepFault fault = check.of(scene.bodies[i]);
    if (fault.effect.empty()) continue;
    rate = std::max(rate, fault.rate);
    if (++finding.count > 1) continue;
    finding.message = fmt::format("a step of {:.6g} s is too large for bodies[{}]: {}", scene.step,
                                  i, fault.effect);
  }
  if (finding.count == 0 || !std::isfinite(rate)) return std::nullopt;
  if (finding.count > 1)
    finding.message += fmt::format("; so it is for {} more", finding.count - 1);
  finding.message += fmt::format("; a step of {:.1g} s would do",
                                 round_step_below(std::min(advised_turn / rate, scene.step / 2)));
  return finding;
} catch (const Error&) {
  // A state that is not finite: the run itself reports that, with its time.
  return std::nullopt;
}

}  // namespace inertia
