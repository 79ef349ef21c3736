#include "solid/assessor.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "solid/reading_error.hpp"

namespace inertia {
namespace {

/// With a wider limit than this, a result says that there is no clear solid.
constexpr double clear_limit = 0.5;

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string length_text(double metres) {
  if (metres >= 0.9995 || metres < 1e-7) return fmt::format("{:.4g} m", metres);
  return metres >= 1e-4 ? fmt::format("{:.3g} mm", metres * 1e3)
                        : fmt::format("{:.3g} um", metres * 1e6);
}

std::string percent_text(double fraction) {
  if (fraction < 1e-5) return fmt::format("{:.1e} of itself", fraction);
  return fraction < 0.095 ? fmt::format("{:.2g}%", 100 * fraction)
                          : fmt::format("{:.0f}%", 100 * fraction);
}

Defects defects_at(const std::optional<Vector3>& point) {
  Defects defects;
  if (point) defects.places = {Bounds(*point)};
  return defects;
}

Assessment Assessor::finish() && {
  result_.relative_error = measurement_.error_with(uncertainty_) + of_readings_;
  if (measurement_.sampling_error > 0) result_.status = Status::estimated;
  if (result_.status == Status::estimated) add_mass_range();
  return std::move(result_);
}

Finding& Assessor::add(Status status, std::string code, std::string message,
                       const Defects& defects) {
  result_.status = std::max(result_.status, status);
  Finding finding{std::move(code), std::move(message), defects.count};
  for (const Bounds& box : defects.places) {
    finding.places.push_back(
        Bounds(Vector3(box.min().cwiseProduct(scale_))).extend(box.max().cwiseProduct(scale_)));
  }
  if (defects.count > 0) {
    finding.size = size_of(defects.places.front());
    finding.effect = limit(defects.uncertainty);
  }
  return result_.findings.emplace_back(std::move(finding));
}

void Assessor::add(Status status, std::string code, const Defects& defects, std::string_view noun,
                   std::string_view action, std::string_view advice, double more_effect) {
  add_uncertainty(defects.uncertainty);
  if (defects.count == 0) return;
  const double moved = limit(defects.uncertainty) + more_effect;
  add(status, std::move(code),
      fmt::format("{} {}; {} is {} across at {}{}{}", counted(defects.count, noun), action,
                  defects.count == 1 ? "it" : "the largest", across(defects.places.front()),
                  place(defects.places.front().center()), effect(defects, moved), advice),
      defects)
      .effect = moved;
}

double Assessor::add_readings(const OtherReadings& readings) {
  more_ = readings.more.weight;
  less_ = readings.less.weight;
  return of_readings_ = error_of_readings(readings, measurement_.shape);
}

std::string Assessor::place(const Vector3& point) const {
  const double step =
      std::pow(10, std::floor(std::log10(measurement_.bounds.sizes().maxCoeff())) - 4);
  const Vector3 p = (point.cwiseProduct(scale_) / step).array().round() * step + 0.0;
  return fmt::format("({:.12g}, {:.12g}, {:.12g})", p.x(), p.y(), p.z());
}

std::string Assessor::effect(const Defects& defects, double fraction) {
  if (fraction < 1e-10) return "";
  return fmt::format("; {} could move the result by {}", defects.count == 1 ? "it" : "they",
                     fraction < 1 ? percent_text(fraction) : "more than its own size");
}

void Assessor::add_mass_range() {
  const BodyShape& shape = measurement_.shape;
  const double mass = measurement_.properties.mass();
  const auto share = [&](double volume) {
    const double of_volume = (volume + uncertainty_.volume()) / shape.volume;
    return shape.mass_is_given ? 0 : of_volume + measurement_.sampling_error;
  };
  const auto [low, high] = result_.mass_range.emplace(
      std::array{mass * std::max(0.0, 1 - share(less_)), mass * (1 + share(more_))});
  // Too few samples are no fault of the mesh.
  if (result_.relative_error - measurement_.sampling_error <= clear_limit) return;
  std::string message =
      fmt::format("the mesh defines no clear solid: plausible readings of it differ by up to {}",
                  percent_text(result_.relative_error));
  if (!shape.mass_is_given) message += fmt::format(", and weigh {:.3g} to {:.3g} kg", low, high);
  message += for_analyze(
      "; close it, or use `shell` if it is a thin part, or `hull` for its outer shape; "
      "`write_solid` shows what was weighed");
  add(Status::estimated, "no_clear_solid", std::move(message)).effect = result_.relative_error;
}

}  // namespace inertia
