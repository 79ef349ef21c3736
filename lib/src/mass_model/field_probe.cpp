#include "mass_model/field_probe.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include <inertia/error.hpp>

namespace inertia {
namespace {

bool is_a_density(double value) { return value >= 0 && std::isfinite(value); }

}  // namespace

FieldProbe::FieldProbe(DensityField field, const Bounds& bounds, Vector3 scale)
    : field_(std::move(field)),
      formula_(field_.target<Formula>()),
      scale_(std::move(scale)),
      slack_(0x1p-49 * bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).array() +
             1e-13 * bounds.diagonal().norm()) {}

double FieldProbe::read(const Vector3& point) {
  const double value = field_(in_metres(point));
  if (is_a_density(value)) {
    peak_.raise_to(value);
    return value;
  }
  // The edge of the field's domain may be the solid's own face, with this point a hair beyond it.
  for (int corner = 0; corner < 8 && !(value > 0); ++corner) {
    const Vector3 near =
        Bounds(point - slack_, point + slack_).corner(static_cast<Bounds::CornerType>(corner));
    if (is_a_density(field_(in_metres(near)))) return 0;
  }
  note_fault({point, value});
  return 0;
}

void FieldProbe::note_fault(const Fault& fault) {
  const auto rank = [](const Fault& f) {
    const bool finite = std::isfinite(f.value);
    return std::tuple(finite, finite ? f.value : 0, f.point.x(), f.point.y(), f.point.z());
  };
  const std::scoped_lock lock(mutex_);
  if (!worst_ || rank(fault) < rank(*worst_)) worst_ = fault;
  has_fault_ = true;
}

double FieldProbe::noise() const { return std::min(1e-11 * peak(), 1e-6); }

void FieldProbe::check() {
  if (!has_fault_) return;
  const std::scoped_lock lock(mutex_);
  if (worst_ && (!std::isfinite(worst_->value) || worst_->value < -noise())) {
    refuse(worst_->point, worst_->value);
  }
}

ValueRange FieldProbe::range_between(const Vector3& a, const Vector3& b) const {
  return formula_->range(Bounds(in_metres(a)).extend(in_metres(b)));
}

void FieldProbe::refuse(const Vector3& point, double value) const {
  const Vector3 p = in_metres(point).array() + 0.0;
  const std::string place = fmt::format("({:.9g}, {:.9g}, {:.9g}) m", p.x(), p.y(), p.z());
  throw Error(ErrorCode::invalid_argument,
              std::isfinite(value)
                  ? fmt::format("the density field is negative in the solid: {:.6g} kg/m³ at {}",
                                value, place)
                  : fmt::format("the density field is {} at {}: in the solid it must be finite and "
                                "not negative",
                                std::isnan(value) ? "undefined" : "infinite", place));
}

}  // namespace inertia
