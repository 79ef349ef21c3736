#include "analyze/uncertain_body.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/invariant.hpp"
#include "core/principal.hpp"

namespace inertia {
namespace {

using Wide = long double;
using WideVector = Eigen::Matrix<Wide, 3, 1>;
using WideMatrix = Eigen::Matrix<Wide, 3, 3>;

constexpr double ulp = std::numeric_limits<double>::epsilon();
constexpr auto wide_ulp = static_cast<double>(std::numeric_limits<Wide>::epsilon());

// |a - b| ≤ e a gives |a - b| ≤ e / (1 - e) b. Past 100% it is no limit anyway.
double of_the_other(double error) { return error / (1 - std::min(error, 0.5)); }

// The margins of an inertia tensor, from those of the second moments S: I = trace(S) 1 - S.
Matrix3 tensor_margins(const Matrix3& spread) {
  Matrix3 margins = spread;
  for (int i = 0; i < 3; ++i)
    margins(i, i) = spread((i + 1) % 3, (i + 1) % 3) + spread((i + 2) % 3, (i + 2) % 3);
  return margins;
}

// m (|r|² 1 - r rᵀ), with the diagonal summed so that nothing cancels.
WideMatrix wide_point_inertia(Wide mass, const WideVector& offset) {
  WideMatrix tensor = -mass * offset * offset.transpose();
  const WideVector squares = mass * offset.cwiseAbs2();
  for (int i = 0; i < 3; ++i) tensor(i, i) = squares[(i + 1) % 3] + squares[(i + 2) % 3];
  return tensor;
}

// A diag(moments) Aᵀ, with the principal axes A turned by `rotation`.
WideMatrix turned_tensor(const PrincipalInertia& principal, const WideMatrix& rotation) {
  const WideMatrix axes = rotation * principal.axes.cast<Wide>();
  return axes * principal.moments.cast<Wide>().asDiagonal() * axes.transpose();
}

// A term in the axes of the sum and with its sign, placed from a point near the sum.
struct WideTerm {
  Wide volume;
  Wide mass;
  WideVector center;
  WideMatrix rotation;
  WideMatrix tensor;
  BodyNumbers margin;
};

// c' = R c + p and I' = R I Rᵀ. With every entry of R within `turn`, and |R| + turn = W, their
// margins are W δc + turn Σ|c| and W δI Wᵀ + turn |I| Wᵀ + its transpose. `rounding` is that of the
// whole summation, as a part of each term.
WideTerm placed_term(const SumTerm& term, const Vector3& origin, double rounding) {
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
  const WideVector position = term.pose.position.cast<Wide>() - origin.cast<Wide>();
  WideTerm placed{
      sign * value.volume,
      sign * value.mass,
      rotation * value.center_of_mass.cast<Wide>() + position,
      rotation,
      sign * rotation * value.inertia_about_center.cast<Wide>() * rotation.transpose(),
      {margin.volume + rounding * value.volume, margin.mass + rounding * value.mass,
       wider * (margin.center_of_mass + rounding * center) +
           Vector3::Constant(turn * center.sum()) + rounding * position.cast<double>().cwiseAbs(),
       wider * (margin.inertia_about_center + rounding * tensor) * wider.transpose() + turned +
           turned.transpose()}};
  // The rounded tensor of a needle at an angle has lost what a turn may bring onto an axis.
  constexpr double slender = 1e-3;
  if (turn > 0 && term.principal != nullptr &&
      term.principal->moments[0] < slender * term.principal->moments[2]) {
    const WideMatrix better = sign * turned_tensor(*term.principal, rotation);
    placed.margin.inertia_about_center += (better - placed.tensor).cast<double>().cwiseAbs();
    placed.tensor = better;
  }
  return placed;
}

// Summed again in its own principal axes, a slender whole keeps its smallest moment.
std::optional<PrincipalInertia> principal_of_sum(const std::vector<SumTerm>& terms,
                                                 const std::vector<WideTerm>& placed,
                                                 const WideVector& center, const Matrix3& tensor) {
  const auto adds = [](const SumTerm& term) { return term.principal && !term.subtracted; };
  if (!std::ranges::all_of(terms, adds) || !tensor.allFinite()) return std::nullopt;
  const Matrix3 basis = principal_inertia(tensor).axes;
  const WideMatrix into_basis = basis.transpose().cast<Wide>();
  WideMatrix sum = WideMatrix::Zero();
  for (std::size_t i = 0; i < terms.size(); ++i) {
    sum += turned_tensor(*terms[i].principal, into_basis * placed[i].rotation) +
           wide_point_inertia(placed[i].mass, into_basis * (placed[i].center - center));
  }
  return principal_inertia(((sum + sum.transpose()) / 2).cast<double>(), basis);
}

}  // namespace

UncertainBody UncertainBody::from_relative(const BodyNumbers& value, double relative_error) {
  const double error = of_the_other(relative_error);
  const Vector3 roots = value.inertia_about_center.diagonal().cwiseMax(0.0).cwiseSqrt();
  const double gyration = roots.stableNorm() / std::sqrt(2 * value.mass);
  const Vector3 center = (error > 0 ? ulp : 0) * value.center_of_mass.cwiseAbs();
  return {value,
          {error * value.volume, error * value.mass, center.array() + error * gyration,
           error * roots * roots.transpose()}};
}

double UncertainBody::relative_error() const {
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

UncertainBody UncertainBody::times(double factor, double factor_error) const {
  const double error = factor_error + 4 * ulp;
  UncertainBody result = *this;
  result.value.mass *= factor;
  result.value.inertia_about_center *= factor;
  result.margin.mass = factor * (margin.mass * (1 + error) + error * value.mass);
  result.margin.inertia_about_center = factor * (margin.inertia_about_center * (1 + error) +
                                                 error * value.inertia_about_center.cwiseAbs());
  return result;
}

UncertainBody UncertainBody::with_mass(double mass) const {
  UncertainBody result = times(mass / value.mass, of_the_other(margin.mass / value.mass));
  result.value.mass = mass;
  result.margin.mass = 0;
  return result;
}

UncertainBody UncertainBody::restated(const BodyNumbers& other) const {
  return {other,
          {margin.volume + std::abs(other.volume - value.volume),
           margin.mass + std::abs(other.mass - value.mass),
           margin.center_of_mass + (other.center_of_mass - value.center_of_mass).cwiseAbs(),
           margin.inertia_about_center +
               (other.inertia_about_center - value.inertia_about_center).cwiseAbs()}};
}

// M = Σ m, c = Σ m cᵢ / M and, by the parallel-axis theorem, I = Σ Iᵢ + m (|r|² 1 - r rᵀ) with
// r = cᵢ - c. All is measured from the heaviest term, so that a far origin costs no digits.
//
// With |r| + δr = L, the margin of m r is δm L + m δr, and that of m r rᵀ is
// δm L Lᵀ + m (L δrᵀ + δr |r|ᵀ). The true centre lies within d = Σ δ(m r) / (M - δM) of c, and
// moving there takes up to (M + δM) d dᵀ from the second moments.
TermSum sum_of_terms(const std::vector<SumTerm>& terms) {
  invariant(!terms.empty(), "a sum has a term");
  // A sum of n terms rounds each at most n times, and placing one takes fewer than 16 operations.
  const double rounding = static_cast<double>(terms.size() + 16) * wide_ulp;
  const auto heaviest =
      std::ranges::max_element(terms, {}, [](const SumTerm& term) { return term.body.value.mass; });
  const Vector3 origin = heaviest->pose.position;
  const WideVector pivot = placed_term(*heaviest, origin, rounding).center;
  std::vector<WideTerm> placed;
  placed.reserve(terms.size());
  Wide volume = 0;
  Wide mass = 0;
  WideVector moment = WideVector::Zero();
  for (const SumTerm& term : terms) {
    const WideTerm& last = placed.emplace_back(placed_term(term, origin, rounding));
    volume += last.volume;
    mass += last.mass;
    moment += last.mass * (last.center - pivot);
  }
  const WideVector center = pivot + moment / mass;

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
  // What a symmetric body leaves of a zero coordinate is rounding.
  const Vector3 found = (center + origin.cast<Wide>()).cast<double>();
  const Vector3 noise = rounding * (origin.cwiseAbs() + pivot.cast<double>().cwiseAbs());
  const BodyNumbers value{static_cast<double>(volume), static_cast<double>(mass),
                          (found.array().abs() < noise.array()).select(0.0, found),
                          ((tensor + tensor.transpose()) / 2).cast<double>()};
  const Vector3 shift = moment_margin / std::max(value.mass - margin.mass, value.mass / 2);
  margin.inertia_about_center +=
      tensor_margins((value.mass + margin.mass) * shift * shift.transpose()) +
      ulp * value.inertia_about_center.cwiseAbs();
  margin.center_of_mass =
      shift + (ulp / 2 + wide_ulp) * found.cwiseAbs() + (found - value.center_of_mass).cwiseAbs();
  margin.volume += ulp * std::abs(value.volume);
  margin.mass += ulp * value.mass;
  return {{value, margin}, principal_of_sum(terms, placed, center, value.inertia_about_center)};
}

}  // namespace inertia
