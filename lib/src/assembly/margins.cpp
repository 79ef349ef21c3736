#include "assembly/margins.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace inertia {
namespace {

using Wide = long double;
using WideVector = Eigen::Matrix<Wide, 3, 1>;
using WideMatrix = Eigen::Matrix<Wide, 3, 3>;

constexpr double ulp = std::numeric_limits<double>::epsilon();
constexpr auto wide_ulp = static_cast<double>(std::numeric_limits<Wide>::epsilon());

// An error as a part of one of two values, as a part of the other. Past 100% it is no limit anyway.
double of_the_other(double error) { return error / (1 - std::min(error, 0.5)); }

// The margins of an inertia tensor, from those of the second moments.
Matrix3 tensor_margins(const Matrix3& spread) {
  Matrix3 margins = spread;
  for (int i = 0; i < 3; ++i)
    margins(i, i) = spread((i + 1) % 3, (i + 1) % 3) + spread((i + 2) % 3, (i + 2) % 3);
  return margins;
}

WideMatrix wide_point_inertia(Wide mass, const WideVector& offset) {
  WideMatrix tensor = -mass * offset * offset.transpose();
  const WideVector squares = mass * offset.cwiseAbs2();
  for (int i = 0; i < 3; ++i) tensor(i, i) = squares[(i + 1) % 3] + squares[(i + 2) % 3];
  return tensor;
}

// A term in the frame of the sum, with its sign.
struct WideTerm {
  Wide volume;
  Wide mass;
  WideVector center;
  WideMatrix tensor;
  BodyNumbers margin;
};

// `rounding` is that of the whole summation, as a part of each term.
WideTerm placed_term(const MarginedTerm& term, double rounding) {
  const auto& [value, margin] = term.body;
  const WideMatrix rotation = term.pose.rotation.cast<Wide>().normalized().toRotationMatrix();
  const Wide sign = term.subtracted ? -1 : 1;
  // It covers the rounding of the quaternion to unit length.
  const double turn = rotation == WideMatrix::Identity() ? 0 : 4 * ulp;
  const Matrix3 sizes = rotation.cast<double>().cwiseAbs();
  const Matrix3 wider = sizes.array() + turn;
  const Matrix3 tensor = value.inertia_about_center.cwiseAbs();
  const Vector3 center = value.center_of_mass.cwiseAbs();
  const Matrix3 turned = Matrix3::Constant(turn) * tensor * wider.transpose();
  return {sign * value.volume,
          sign * value.mass,
          rotation * value.center_of_mass.cast<Wide>() + term.pose.position.cast<Wide>(),
          sign * rotation * value.inertia_about_center.cast<Wide>() * rotation.transpose(),
          {margin.volume + rounding * value.volume, margin.mass + rounding * value.mass,
           wider * (margin.center_of_mass + rounding * center) +
               Vector3::Constant(turn * center.sum()) + rounding * term.pose.position.cwiseAbs(),
           wider * (margin.inertia_about_center + rounding * tensor) * wider.transpose() + turned +
               turned.transpose()}};
}

}  // namespace

Margined Margined::from_relative(const BodyNumbers& value, double relative_error) {
  const double error = of_the_other(relative_error);
  const Vector3 roots = value.inertia_about_center.diagonal().cwiseMax(0.0).cwiseSqrt();
  const double gyration = roots.stableNorm() / std::sqrt(2 * value.mass);
  const Vector3 center = (error > 0 ? ulp : 0) * value.center_of_mass.cwiseAbs();
  return {value,
          {error * value.volume, error * value.mass, center.array() + error * gyration,
           error * roots * roots.transpose()}};
}

double Margined::relative_error() const {
  constexpr double no_limit = 1e300;
  double error = margin.mass / value.mass;
  if (value.volume > 0) error = std::max(error, margin.volume / value.volume);
  const Vector3 moments = value.inertia_about_center.diagonal();
  const double half_trace = (moments / 2).sum();
  if (half_trace > 0) {
    const Vector3 shift =
        (margin.center_of_mass - ulp * value.center_of_mass.cwiseAbs()).cwiseMax(0.0);
    error = std::max(error, shift.stableNorm() / std::sqrt(half_trace) * std::sqrt(value.mass));
    // What a rounded turn leaves of a rod's zero moment counts as zero.
    const Vector3 roots = moments.unaryExpr([&](double moment) {
      return std::sqrt(moment > 1e3 * ulp * ulp * half_trace ? moment : half_trace);
    });
    error = std::max(
        error, margin.inertia_about_center.cwiseQuotient(roots * roots.transpose()).maxCoeff());
  }
  return error < no_limit ? of_the_other(error) : no_limit;
}

Margined Margined::times(double factor, double factor_error) const {
  const double error = factor_error + 4 * ulp;
  Margined result = *this;
  result.value.mass *= factor;
  result.value.inertia_about_center *= factor;
  result.margin.mass = factor * (margin.mass * (1 + error) + error * value.mass);
  result.margin.inertia_about_center = factor * (margin.inertia_about_center * (1 + error) +
                                                 error * value.inertia_about_center.cwiseAbs());
  return result;
}

Margined Margined::with_mass(double mass) const {
  Margined result = times(mass / value.mass, of_the_other(margin.mass / value.mass));
  result.value.mass = mass;
  result.margin.mass = 0;
  return result;
}

Margined Margined::restated(const BodyNumbers& other) const {
  return {other,
          {margin.volume + std::abs(other.volume - value.volume),
           margin.mass + std::abs(other.mass - value.mass),
           margin.center_of_mass + (other.center_of_mass - value.center_of_mass).cwiseAbs(),
           margin.inertia_about_center +
               (other.inertia_about_center - value.inertia_about_center).cwiseAbs()}};
}

Margined sum_of_terms(const std::vector<MarginedTerm>& terms) {
  const double rounding = static_cast<double>(terms.size() + 16) * wide_ulp;
  std::vector<WideTerm> placed;
  placed.reserve(terms.size());
  Wide volume = 0;
  Wide mass = 0;
  WideVector moment = WideVector::Zero();
  for (const MarginedTerm& term : terms) {
    const WideTerm& last = placed.emplace_back(placed_term(term, rounding));
    volume += last.volume;
    mass += last.mass;
    moment += last.mass * (last.center - placed.front().center);
  }
  const WideVector center = placed.front().center + moment / mass;

  WideMatrix tensor = WideMatrix::Zero();
  BodyNumbers margin{0, 0, Vector3::Zero(), Matrix3::Zero()};
  Vector3 moment_margin = Vector3::Zero();
  for (const WideTerm& term : placed) {
    tensor += term.tensor + wide_point_inertia(term.mass, term.center - center);
    const double weight = std::abs(static_cast<double>(term.mass));
    const Vector3 arm = (term.center - center).cast<double>().cwiseAbs();
    const Vector3& shift = term.margin.center_of_mass;
    const Vector3 longest = arm + shift;
    margin.volume += term.margin.volume;
    margin.mass += term.margin.mass;
    moment_margin += term.margin.mass * longest + weight * shift;
    margin.inertia_about_center +=
        term.margin.inertia_about_center +
        tensor_margins(term.margin.mass * longest * longest.transpose() +
                       weight * (longest * shift.transpose() + shift * arm.transpose()));
  }
  const BodyNumbers value{static_cast<double>(volume), static_cast<double>(mass),
                          center.cast<double>(), tensor.cast<double>()};
  const Vector3 shift = moment_margin / std::max(value.mass - margin.mass, value.mass / 2);
  margin.inertia_about_center +=
      tensor_margins((value.mass + margin.mass) * shift * shift.transpose()) +
      ulp * value.inertia_about_center.cwiseAbs();
  margin.center_of_mass = shift + ulp / 2 * value.center_of_mass.cwiseAbs();
  margin.volume += ulp * std::abs(value.volume);
  margin.mass += ulp * value.mass;
  return {value, margin};
}

}  // namespace inertia
