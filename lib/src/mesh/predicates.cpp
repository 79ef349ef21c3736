#include "mesh/predicates.hpp"

#include <algorithm>
#include <cmath>

#include "integrate/dyadic.hpp"
#include "mesh/xyz.hpp"

namespace inertia {
namespace {

/// A value in doubles, and the same sum with every term taken as positive.
struct Rounded {
  double value;
  double magnitude;

  Rounded operator+(const Rounded& o) const { return {value + o.value, magnitude + o.magnitude}; }
  Rounded operator-(const Rounded& o) const { return {value - o.value, magnitude + o.magnitude}; }

  /// The last term covers underflow, so that a magnitude of 0 still means an exact 0.
  Rounded operator*(const Rounded& o) const {
    return {value * o.value,
            magnitude * o.magnitude + (magnitude > 0 && o.magnitude > 0 ? 1e-290 : 0)};
  }
};

/// The sign of `determinant(minus)`, where `minus(a, b)` is a - b in some arithmetic. No term of
/// the determinants below passes through more than 11 roundings.
template <class Determinant>
int sign_of(const Determinant& determinant) {
  const Rounded rough = determinant([](double a, double b) {
    return Rounded{a - b, std::abs(a - b)};
  });
  if (std::abs(rough.value) > 12 * 0x1p-53 * rough.magnitude) return rough.value > 0 ? 1 : -1;
  if (rough.magnitude == 0) return 0;
  return determinant([](double a, double b) { return Dyadic(a) - b; }).sign();
}

}  // namespace

int orientation(const Vector2& a, const Vector2& b, const Vector2& point) {
  return sign_of([&](const auto& minus) {
    return minus(b.x(), a.x()) * minus(point.y(), a.y()) -
           minus(b.y(), a.y()) * minus(point.x(), a.x());
  });
}

// The orientation of the four points, lifted onto the paraboloid z = x² + y².
int in_circle(const Vector2& a, const Vector2& b, const Vector2& c, const Vector2& point) {
  return sign_of([&](const auto& minus) {
    const auto x = [&](const Vector2& p) { return minus(p.x(), point.x()); };
    const auto y = [&](const Vector2& p) { return minus(p.y(), point.y()); };
    const auto term = [&](const Vector2& p, const Vector2& q, const Vector2& r) {
      return (x(p) * x(p) + y(p) * y(p)) * (x(q) * y(r) - y(q) * x(r));
    };
    return term(a, b, c) + term(b, c, a) + term(c, a, b);
  });
}

int side_of(const Triangle& triangle, const Vector3& point) {
  return sign_of([&](const auto& minus) {
    const auto from_first = [&](const Vector3& p, int i) { return minus(p[i], triangle[0][i]); };
    const auto term = [&](int i, int j, int k) {
      return from_first(point, i) * (from_first(triangle[1], j) * from_first(triangle[2], k) -
                                     from_first(triangle[1], k) * from_first(triangle[2], j));
    };
    return term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1);
  });
}

int facing(const Triangle& triangle, int axis) {
  return orientation(seen_along(triangle[0], axis), seen_along(triangle[1], axis),
                     seen_along(triangle[2], axis));
}

int viewing_axis(const Triangle& triangle) {
  const Xyz u = from_to(triangle[0], triangle[1]);
  const Xyz v = from_to(triangle[0], triangle[2]);
  const Xyz normal = u.cross(v);
  const double x_or_y = std::max(std::abs(normal.x), std::abs(normal.y));
  const double largest = std::max(x_or_y, std::abs(normal.z));
  const int best = largest > x_or_y ? 2 : static_cast<int>(x_or_y > std::abs(normal.x));
  // Far above what rounding and underflow can make of no area.
  if (largest > 1e-13 * u.sum_of_sizes() * v.sum_of_sizes() + 1e-280) return best;
  for (const int axis : {best, (best + 1) % 3, (best + 2) % 3}) {
    if (facing(triangle, axis) != 0) return axis;
  }
  return -1;
}

}  // namespace inertia
