#include "integrate/uncertain_volume.hpp"

#include <algorithm>
#include <cmath>

#include "core/invariant.hpp"

namespace inertia {
namespace {

/// A change by the fraction `x` of our value, as a fraction of the true one.
double of_true_value(double x) { return x / (1 - std::min(x, 0.5)); }

}  // namespace

UncertainVolume::UncertainVolume(double volume, const Bounds& where)
    : volume_(volume),
      mean_(where.center()),
      squared_half_size_((where.max() - mean_).cwiseMax(mean_ - where.min()).cwiseAbs2()) {}

UncertainVolume& UncertainVolume::operator+=(const UncertainVolume& other) {
  if (other.volume_ == 0) return *this;
  if (volume_ == 0) return *this = other;
  const double total = volume_ + other.volume_;
  const double ours = volume_ / total;
  const double theirs = other.volume_ / total;
  const Vector3 step = other.mean_ - mean_;
  variance_ = ours * variance_ + theirs * other.variance_ + ours * theirs * step.cwiseAbs2();
  squared_half_size_ = ours * squared_half_size_ + theirs * other.squared_half_size_;
  mean_ += theirs * step;
  volume_ = total;
  return *this;
}

UncertainVolume UncertainVolume::with_volume(double volume) const {
  UncertainVolume result = *this;
  result.volume_ = volume;
  return result;
}

Vector3 UncertainVolume::reach(const Vector3& point) const {
  // Minkowski's inequality, for the distance to a box's centre plus its half size. The last term is
  // the rounding of `point` itself.
  return (variance_ + (mean_ - point).cwiseAbs2()).cwiseSqrt() + squared_half_size_.cwiseSqrt() +
         0x1p-52 * point.cwiseAbs();
}

double error_limit(const UncertainVolume& uncertainty, const BodyShape& body) {
  if (uncertainty.volume() == 0) return 0;
  invariant(uncertainty.volume() > 0 && body.volume > 0, "volumes are positive");
  // With q the uncertain share of the volume and r its reach, Cauchy and Schwarz limit the centre's
  // move to q rᵢ, and the change of a second moment about it to q V rᵢ rⱼ. An off-diagonal entry
  // of the tensor then moves by no more than the geometric mean of two diagonal ones.
  const double q = of_true_value(uncertainty.volume() / body.volume);
  const Vector3 reach = uncertainty.reach(body.center).cwiseProduct(body.scale);
  double limit = std::max(q, q * reach.maxCoeff() / std::sqrt(body.variance.sum()));
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3;
    const double moment =
        q * (reach[i] * reach[i] + reach[j] * reach[j]) / (body.variance[i] + body.variance[j]);
    limit = std::max(limit, body.mass_is_given ? moment + q + moment * q : moment);
  }
  return of_true_value(limit);
}

}  // namespace inertia
