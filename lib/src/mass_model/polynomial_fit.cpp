#include "mass_model/polynomial_fit.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <vector>

#include <Eigen/Cholesky>

#include "mass_model/field_search.hpp"

namespace inertia {
namespace {

using FitTerms = Eigen::Matrix<double, Quadratic::terms, 1>;

/// Of the highest density.
constexpr double largest_misfit = 1e-12;

/// Calls `visit` with points all through the solid, from several threads. Returns their number.
std::uint64_t visit_inner_points(RayTarget solid, std::uint64_t chords, int per_chord,
                                 Random& random, const std::function<void(const Vector3&)>& visit) {
  solid.density = [&](const Vector3& from, const Vector3& to, Random& own,
                      std::vector<ChordMass>& /*masses*/) {
    const double shift = own.uniform();
    for (int i = 0; i < per_chord; ++i) {
      visit(solid.bounds.center() + (from + (i + shift) / per_chord * (to - from)));
    }
  };
  return sample_solid(solid, chords, random).chords * per_chord;
}

/// Coordinates in which the solid is round and of size 1, which keeps the fit well conditioned.
class RoundFrame {
 public:
  explicit RoundFrame(const std::vector<Vector3>& points) {
    CloudBuilder builder;
    for (const Vector3& point : points) builder.add(1, point);
    const Cloud cloud = builder.cloud();
    center_ = cloud.mean;
    map_ = (cloud.scatter / cloud.weight).llt().matrixL().solve(Matrix3::Identity());
  }

  FitTerms terms_at(const Vector3& point) const {
    const Vector3 w = map_ * (point - center_);
    FitTerms terms;
    terms << 1, w, w.x() * w, w.y() * w.tail<2>(), w.z() * w.z();
    return terms;
  }

  Quadratic polynomial(const FitTerms& coefficients, const Coordinates& coordinates) const {
    Coordinates w;
    for (int n = 0; n < 9; ++n) {
      w[n / 3] = w[n / 3] + Quadratic::constant(map_(n / 3, n % 3)) *
                                (coordinates[n % 3] + Quadratic::constant(-center_[n % 3]));
    }
    Quadratic sum;
    for (int term = 0; term < coefficients.size(); ++term) {
      Quadratic product = Quadratic::constant(coefficients[term]);
      for (int i = 0; i < 3; ++i) {
        for (int power = 0; power < monomials[term][i]; ++power) product = product * w[i];
      }
      sum = sum + product;
    }
    return sum;
  }

 private:
  Vector3 center_;
  Matrix3 map_;
};

/// By the normal equations, refined until their own rounding is gone.
FitTerms least_squares_fit(const std::vector<FitTerms>& rows, const std::vector<double>& values) {
  using Gram = Eigen::Matrix<double, Quadratic::terms, Quadratic::terms>;
  Gram gram = Gram::Zero();
  for (const FitTerms& row : rows) gram += row * row.transpose();
  const Eigen::LDLT<Gram> factors(gram);
  FitTerms fit = FitTerms::Zero();
  for (int pass = 0; pass < 6; ++pass) {
    FitTerms rest = FitTerms::Zero();
    for (std::size_t i = 0; i < rows.size(); ++i) rest += (values[i] - rows[i].dot(fit)) * rows[i];
    fit += factors.solve(rest);
  }
  return fit;
}

}  // namespace

std::optional<QuadraticFit> fit_quadratic(FieldProbe& probe, const Solid& solid,
                                          const Coordinates& coordinates, std::uint64_t seed) {
  Random random(scramble(seed) + 2);
  std::vector<Vector3> points;
  std::mutex mutex;
  visit_inner_points(solid.ray_target(), 2048, 1, random, [&](const Vector3& point) {
    const std::scoped_lock lock(mutex);
    points.push_back(point);
  });
  if (points.size() < 100) return std::nullopt;
  std::ranges::sort(points, {}, [](const Vector3& p) { return std::array{p.x(), p.y(), p.z()}; });
  std::vector<double> values;
  values.reserve(points.size());
  for (Vector3& point : points) {
    values.push_back(probe.read(point));
    point = probe.in_metres(point);
  }
  probe.check();
  const RoundFrame frame(points);
  std::vector<FitTerms> rows;
  rows.reserve(points.size());
  for (const Vector3& point : points) rows.push_back(frame.terms_at(point));
  const FitTerms fit = least_squares_fit(rows, values);
  if (!fit.allFinite() || probe.peak() == 0) return std::nullopt;

  SharedMaximum misfit;
  const auto compare = [&](const Vector3& point) {
    misfit.raise_to(std::abs(probe.read(point) - frame.terms_at(probe.in_metres(point)).dot(fit)));
  };
  const auto fits = [&] {
    probe.check();
    return misfit.value() <= largest_misfit * probe.peak();
  };
  visit_solid_corners(solid, compare);
  if (!fits()) return std::nullopt;
  const std::uint64_t count = visit_inner_points(solid.ray_target(), 32768, 32, random, compare);
  if (!fits()) return std::nullopt;
  return QuadraticFit{frame.polynomial(fit, coordinates), misfit.value(), count};
}

}  // namespace inertia
