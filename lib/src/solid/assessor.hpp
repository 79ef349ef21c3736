#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <inertia/error.hpp>
#include <inertia/status.hpp>

#include "solid/measure.hpp"

namespace inertia {

/// How far a result can be trusted, and why.
struct Assessment {
  Status status = Status::exact;
  double relative_error = 0;
  std::vector<Finding> findings;
  std::optional<std::array<double, 2>> mass_range;
};

/// Who reads the findings. A caller of analyze_buffers() lacks the options that others are told of.
enum class Audience { of_analyze, of_buffers };

/// Warped faces leave a result exact while they could move it by no more than this.
inline constexpr double harmless_warp = 1e-6;

std::string counted(std::size_t count, std::string_view noun);
std::string length_text(double metres);
std::string percent_text(double fraction);

/// For overlaps, which are not counted: one point of them, if any is known.
Defects defects_at(const std::optional<Vector3>& point);

/// Turns defects into findings, and sums what they leave open.
class Assessor {
 public:
  /// `scale` is metres_per_unit().
  Assessor(const Measurement& measurement, Vector3 scale, Audience audience = Audience::of_analyze)
      : measurement_(measurement), scale_(std::move(scale)), audience_(audience) {}

  Assessment finish() &&;

  void add_uncertainty(const UncertainVolume& uncertainty) { uncertainty_ += uncertainty; }

  /// Returns the finding, with its size and places taken from `defects`.
  Finding& add(Status status, std::string code, std::string message, const Defects& defects = {});

  /// "3 holes capped; the largest is 12 mm across at (0.1, 0, 0.04); they could move the result by
  /// 0.2%", unless there are none.
  void add(Status status, std::string code, const Defects& defects, std::string_view noun,
           std::string_view action, std::string_view advice = "", double more_effect = 0);

  /// Returns how far they could move the result.
  double add_readings(const OtherReadings& readings);

  Finding& last() { return result_.findings.back(); }

  double limit(const UncertainVolume& uncertainty) const {
    return error_limit(uncertainty, measurement_.shape);
  }

  std::string across(const Bounds& box) const { return length_text(size_of(box)); }
  /// In metres, to about a ten-thousandth of the model's size.
  std::string place(const Vector3& point) const;
  static std::string effect(const Defects& defects, double fraction);

  /// Words that hold only for analyze(), or nothing.
  std::string_view for_analyze(std::string_view words) const {
    return audience_ == Audience::of_analyze ? words : std::string_view();
  }

 private:
  double size_of(const Bounds& box) const {
    return box.sizes().cwiseProduct(scale_).cwiseAbs().maxCoeff();
  }

  void add_mass_range();

  const Measurement& measurement_;
  Vector3 scale_;
  Audience audience_;
  UncertainVolume uncertainty_;
  /// The error that other readings make, and the volumes that they add and take away.
  double of_readings_ = 0;
  double more_ = 0;
  double less_ = 0;
  Assessment result_;
};

}  // namespace inertia
