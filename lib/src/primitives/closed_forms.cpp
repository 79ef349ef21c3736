#include "primitives/closed_forms.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>
#include <boost/math/special_functions/ellint_rg.hpp>
#include <inertia/error.hpp>

namespace inertia::closed_form {
namespace {

using std::numbers::phi;
using std::numbers::pi;
using std::numbers::sqrt2;
using std::numbers::sqrt3;

void require_below_radius(const char* name, double length, double radius) {
  if (length < radius) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the {} ({}) must be less than the radius ({})", name, length, radius));
}

// For a body of revolution, x and y are alike.
Vector3 across_and_along(double across, double along) { return {across, across, along}; }

// 4π R_G(a²b², a²c², b²c²), with Carlson's symmetric integral, scaled by its largest argument.
double ellipsoid_area(Lengths radii) {
  std::sort(radii.begin(), radii.end());
  const auto squared_ratio = [&](double radius) {
    constexpr double negligible = 1e-20;
    const double ratio = radii[0] / radius;
    return ratio < negligible ? 0 : ratio * ratio;
  };
  return 4 * pi * radii[2] * radii[1] *
         boost::math::ellint_rg(1.0, squared_ratio(radii[1]), squared_ratio(radii[2]));
}

// From the values for an edge of 1. A Platonic solid has the same moment about every axis. It
// is made of equal pyramids from its centre, which give the volume and the moment.
ClosedForm platonic(double edge, double volume, double area, const Vector3& extent, double moment) {
  const double square = edge * edge;
  return {volume * square * edge, area * square, extent * edge,
          Vector3::Constant(moment / 2 * square)};
}

}  // namespace

// Each form gives the variances of x, y and z over the solid, from which Ixx = m (σy² + σz²).

// A point spread evenly along a length L has the variance L²/12.
ClosedForm box(const Lengths& lengths) {
  const Vector3 size(lengths.data());
  const double area = 2 * (size.x() * size.y() + size.y() * size.z() + size.z() * size.x());
  return {size.prod(), area, size, size.cwiseAbs2() / 12};
}

// A stretched unit ball, in which r² has the mean 3/5, shared among three axes.
ClosedForm ellipsoid(const Lengths& lengths) {
  const Vector3 radii(lengths.data());
  return {4 * pi / 3 * radii.prod(), ellipsoid_area(lengths), 2 * radii, radii.cwiseAbs2() / 5};
}

ClosedForm sphere(const Lengths& lengths) { return ellipsoid(Lengths(3, lengths[0])); }

// About the flat face, the ball's r²/5 holds along each axis. The centre is 3r/8 above that face,
// which leaves r²/5 - 9r²/64 = 19r²/320 along z.
ClosedForm hemisphere(const Lengths& lengths) {
  const double r = lengths[0];
  return {2 * pi / 3 * r * r * r, 3 * pi * r * r, across_and_along(2 * r, r),
          across_and_along(r * r / 5, 19 * r * r / 320), Vector3(0, 0, -r / 8)};
}

ClosedForm cylinder(const Lengths& lengths) { return tube({lengths[0], 0, lengths[1]}); }

ClosedForm cone(const Lengths& lengths) { return frustum({lengths[0], 0, lengths[1]}); }

// Discs of radius ρ = r (1 + (q - 1) t), for t from 0 to 1, weigh as ρ² and have the variance ρ²/4
// across. `section` is 3 ∫ρ² dt / r², `across` is ∫ρ⁴ dt / (4r² ∫ρ² dt), and `along` is the
// variance of t under that weight. Each is divided through by 1 - q, so that a cylinder cancels
// nothing.
ClosedForm frustum(const Lengths& lengths) {
  const double bottom = lengths[0];
  const double top = lengths[1];
  const double h = lengths[2];
  const double r = std::max(bottom, top);
  const double q = std::min(bottom, top) / r;
  const double section = 1 + q * (1 + q);
  const double across = 3 * (1 + q * (1 + q * section)) / (20 * section);
  const double along = 3 * (1 + q * (4 + q * (10 + q * (4 + q)))) / (80 * section * section);
  const double side = (bottom + top) * std::hypot(bottom - top, h);
  const double center = (top - bottom) / r * ((top + bottom) / r) / (4 * section);
  return {pi / 3 * section * r * r * h, pi * (bottom * bottom + top * top + side),
          across_and_along(2 * r, h), across_and_along(across * r * r, along * h * h),
          Vector3(0, 0, center * h)};
}

// A cylinder and two hemispheres, by their shares of the volume. In a cap z = h/2 + s, where s has
// the mean 3r/8 and the mean square r²/5.
ClosedForm capsule(const Lengths& lengths) {
  const double r = lengths[0];
  const double h = lengths[1];
  const double equivalent_height = h + 4 * r / 3;
  const double barrel = h / equivalent_height;
  const double caps = 4 * r / 3 / equivalent_height;
  const double along = barrel * h * h / 12 + caps * (h * h / 4 + 3 * h * r / 8 + r * r / 5);
  return {pi * r * r * equivalent_height, 2 * pi * r * (h + 2 * r),
          across_and_along(2 * r, h + 2 * r),
          across_and_along((barrel / 4 + caps / 5) * r * r, along)};
}

// Over a ring, ρ² has the mean (R² + r²)/2, shared among two axes.
ClosedForm tube(const Lengths& lengths) {
  const double outer = lengths[0];
  const double inner = lengths[1];
  const double h = lengths[2];
  require_below_radius("inner radius", inner, outer);
  const double wall = outer - inner;
  return {pi * (outer + inner) * wall * h, 2 * pi * (outer + inner) * (wall + h),
          across_and_along(2 * outer, h),
          across_and_along((outer * outer + inner * inner) / 4, h * h / 12)};
}

// Volume and area are by Pappus. A point of the section at ρ = R + u weighs as ρ, and u² and z²
// have the mean r²/4 over it, so ρ² has the mean R² + 3r²/4.
ClosedForm torus(const Lengths& lengths) {
  const double ring = lengths[0];
  const double r = lengths[1];
  require_below_radius("tube radius", r, ring);
  return {2 * pi * pi * ring * r * r, 4 * pi * pi * ring * r,
          across_and_along(2 * (ring + r), 2 * r),
          across_and_along(ring * ring / 2 + 3 * r * r / 8, r * r / 4)};
}

// The section at the fraction t of the way down from the tip weighs as t², which gives t the mean
// 3/4, the mean square 3/5 and the variance 3/80. Across, that is 3/5 of the base's L²/12.
ClosedForm pyramid(const Lengths& lengths) {
  const double x = lengths[0];
  const double y = lengths[1];
  const double h = lengths[2];
  return {x * y * h / 3, x * y + x * std::hypot(h, y / 2) + y * std::hypot(h, x / 2),
          Vector3(x, y, h), Vector3(x * x / 20, y * y / 20, 3 * h * h / 80), Vector3(0, 0, -h / 4)};
}

ClosedForm tetrahedron(const Lengths& lengths) {
  ClosedForm form =
      platonic(lengths[0], sqrt2 / 12, sqrt3, Vector3(sqrt3 / 2, 1, sqrt2 / sqrt3), 1.0 / 20);
  form.center_of_mass = Vector3(-form.extent.x() / 6, 0, -form.extent.z() / 4);
  return form;
}

ClosedForm cube(const Lengths& lengths) { return box(Lengths(3, lengths[0])); }

ClosedForm octahedron(const Lengths& lengths) {
  return platonic(lengths[0], sqrt2 / 3, 2 * sqrt3, Vector3::Constant(sqrt2), 1.0 / 10);
}

ClosedForm dodecahedron(const Lengths& lengths) {
  return platonic(lengths[0], (7 * phi + 4) / 2, 3 * std::sqrt(20 * phi + 15),
                  Vector3::Constant(phi + 1), (39 * phi + 28) / 150);
}

ClosedForm icosahedron(const Lengths& lengths) {
  return platonic(lengths[0], 5 * (phi + 1) / 6, 5 * sqrt3, Vector3::Constant(phi), (phi + 1) / 10);
}

ClosedForm rod(const Lengths& lengths) { return box({0, 0, lengths[0]}); }

ClosedForm disc(const Lengths& lengths) { return cylinder({lengths[0], 0}); }

ClosedForm plate(const Lengths& lengths) { return box({lengths[0], lengths[1], 0}); }

ClosedForm spherical_shell(const Lengths& lengths) {
  const double r = lengths[0];
  return {0, 8 * pi * r * r, Vector3::Constant(2 * r), Vector3::Constant(r * r / 3)};
}

}  // namespace inertia::closed_form
