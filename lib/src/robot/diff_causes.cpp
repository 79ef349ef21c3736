#include "robot/diff_causes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <span>

#include <fmt/core.h>

#include "core/error_measure.hpp"
#include "core/principal.hpp"
#include "core/rounded.hpp"
#include "core/tensor.hpp"
#include "dynamics/inertial_sums.hpp"

namespace inertia::robot {
namespace {

struct UnitFactor {
  /// How many of it make the SI unit.
  double factor;
  const char* unit;
};

constexpr double pounds = 1 / 0.45359237;
constexpr double inches = 1 / 0.0254;
constexpr auto other_mass_units =
    std::to_array<UnitFactor>({{1e3, "g"}, {pounds, "lb"}, {16 * pounds, "oz"}});
constexpr auto other_length_units =
    std::to_array<UnitFactor>({{1e3, "mm"}, {1e2, "cm"}, {inches, "in"}});
constexpr auto other_tensor_units =
    std::to_array<UnitFactor>({{1e3, "g·m²"},
                               {1e4, "kg·cm²"},
                               {1e6, "kg·mm²"},
                               {1e7, "g·cm²"},
                               {1e9, "g·mm²"},
                               {inches * inches, "kg·in²"},
                               {pounds * inches * inches, "lb·in²"},
                               {pounds * inches * inches / 144, "lb·ft²"}});

Matrix3 diagonal_of(const Matrix3& tensor) { return tensor.diagonal().asDiagonal(); }

// Two sets of values in one frame, and the tests of what would turn `right` into `wrong`.
class Suspicion {
 public:
  Suspicion(DeclaredInertial wrong, DeclaredInertial right, std::size_t side, double tolerance)
      : wrong_(std::move(wrong)),
        right_(std::move(right)),
        tolerance_(tolerance),
        culprit_(side_name(side)),
        other_(side_name(1 - side)) {}

  /// `origins` are points that a tensor may have been taken about, with their names.
  std::optional<Finding> mistake(std::span<const std::pair<Vector3, const char*>> origins) const {
    const Matrix3& own = wrong_.inertia_about_center;
    const Matrix3& tensor = right_.inertia_about_center;
    if (wrong_.mass == 1 && own.isIdentity(1e-9))
      return told("placeholder", "{} has 1 kg and moments of 1, as SDF gives a link by default");
    if (auto units = other_units()) return units;
    if (fits({right_.mass, Vector3::Zero(), tensor}))
      return told("lost_center", "{} has the centre of mass at the link's origin");
    if (fits(2 * diagonal_of(tensor) - tensor))
      return told("products_sign_flipped", "the products of inertia have opposite signs");
    if (is_diagonal(wrong_) && is_turned()) {
      return told("lost_rotation", is_diagonal(right_)
                                       ? "the moments are the same, but on other axes of the link"
                                       : "{} has {}'s principal moments along the link's own axes, "
                                         "without their rotation");
    }
    if (fits(diagonal_of(tensor)))
      return told("lost_products", "{} has only the diagonal of {}'s tensor");
    for (const auto& [origin, name] : origins) {
      if (fits(tensor + point_inertia(right_.mass, right_.center_of_mass - origin))) {
        return told("tensor_about_other_point",
                    fmt::format("{{}}'s tensor is about {}, not the centre of mass", name));
      }
    }
    if (fits(Matrix3(tensor.trace() / 3 * Matrix3::Identity())))
      return told("moments_averaged", "{} has the mean of {}'s moments, as balanceinertia gives");
    return std::nullopt;
  }

  /// Those that hold in every frame. They fit more by chance, and so come last.
  std::optional<Finding> likeness() const {
    const Matrix3& own = wrong_.inertia_about_center;
    const Matrix3& tensor = right_.inertia_about_center;
    if (is_turned())
      return told("lost_rotation", "the principal moments are the same, but their axes are not");
    // The parallel-axis term has the moments 0, m d², m d².
    const PrincipalInertia excess = principal_inertia(own - tensor);
    const double distance = std::sqrt(excess.moments[2] / right_.mass);
    if (distance > 0 && fits(tensor + point_inertia(right_.mass, distance * excess.axes.col(0)))) {
      return told(
          "tensor_about_other_point",
          fmt::format("{{}}'s tensor is as {{}}'s about a point {} mm from the centre of mass",
                      rounded(1000 * distance, 3)));
    }
    const double ratio = wrong_.mass / right_.mass;
    if (ratio > 1 && fits({wrong_.mass, right_.center_of_mass, ratio * tensor})) {
      return told(
          "mass_scaled",
          fmt::format("{{}} has {} times {{}}'s mass, spread in the same way", rounded(ratio, 4)));
    }
    return std::nullopt;
  }

 private:
  bool is_diagonal(const DeclaredInertial& values) const {
    const auto& [mass, center, tensor] = values;
    return error_between({mass, center, diagonal_of(tensor)}, values) <= tolerance_;
  }

  bool is_turned() const {
    return fits(tensor_from_axes(principal_inertia(right_.inertia_about_center).moments,
                                 principal_inertia(wrong_.inertia_about_center).axes));
  }

  // It must leave little of the difference, give or take the rounding of a file's numbers.
  bool fits(const DeclaredInertial& guess) const {
    const double whole = error_between(right_, wrong_);
    const double left = error_between(guess, wrong_);
    return left <= std::min(std::max(tolerance_, 0.01), 0.1 * whole);
  }

  bool fits(const Matrix3& tensor) const {
    return fits({right_.mass, right_.center_of_mass, tensor});
  }

  std::optional<Finding> other_units() const {
    DeclaredInertial guess = right_;
    std::string words;
    const auto factor = [&](double ratio, std::span<const UnitFactor> units, const char* what) {
      for (const auto& [size, unit] : units) {
        if (!(std::abs(ratio / size - 1) < 0.01)) continue;
        words += fmt::format("{}its {} in {}", words.empty() ? "" : " and ", what, unit);
        return size;
      }
      return 1.0;
    };
    guess.mass *= factor(wrong_.mass / right_.mass, other_mass_units, "mass");
    guess.center_of_mass *= factor(wrong_.center_of_mass.norm() / right_.center_of_mass.norm(),
                                   other_length_units, "centre");
    guess.inertia_about_center *=
        factor(wrong_.inertia_about_center.trace() / right_.inertia_about_center.trace(),
               other_tensor_units, "tensor");
    // A centre in millimetres may be many radii away, and so may its rounding.
    if ((guess.center_of_mass - wrong_.center_of_mass).norm() < 1e-3 * guess.center_of_mass.norm())
      guess.center_of_mass = wrong_.center_of_mass;
    if (words.empty() || !fits(guess)) return std::nullopt;
    return told("wrong_units", "if {1} is in SI units, {0} has " + words);
  }

  Finding told(const char* code, const std::string& message) const {
    return {code, fmt::format(fmt::runtime(message), culprit_, other_)};
  }

  DeclaredInertial wrong_;
  DeclaredInertial right_;
  double tolerance_;
  const char* culprit_;
  const char* other_;
};

DeclaredInertial in_own_link(const BodyAccount& account) {
  return placed_at(account.inertial, account.link_frame.inverse());
}

// By their own link frames, two bodies lie alike even if a joint above them has moved.
std::optional<Finding> known_mistake(const std::array<BodyAccount, 2>& accounts, bool by_own_frames,
                                     double tolerance) {
  std::vector<Suspicion> suspicions;
  for (const std::size_t side : {1, 0}) {
    const BodyAccount& other = accounts.at(1 - side);
    const Pose link_from_root = accounts.at(side).link_frame.inverse();
    const Suspicion& suspicion = suspicions.emplace_back(
        in_own_link(accounts.at(side)),
        by_own_frames ? in_own_link(other) : placed_at(other.inertial, link_from_root), side,
        tolerance);
    const std::array<std::pair<Vector3, const char*>, 2> origins{
        {{Vector3::Zero(), "the link's origin"}, {link_from_root.position, "the robot's origin"}}};
    if (auto found = suspicion.mistake(origins)) return found;
  }
  for (const Suspicion& suspicion : suspicions) {
    if (auto found = suspicion.likeness()) return found;
  }
  return std::nullopt;
}

void add_plain_differences(const DeclaredInertial& a, const DeclaredInertial& b, double tolerance,
                           std::vector<Finding>& causes) {
  const auto differs = [&](const DeclaredInertial& mixed) {
    return error_between(mixed, a) > tolerance;
  };
  if (differs({b.mass, a.center_of_mass, a.inertia_about_center})) {
    causes.push_back({"mass_differs", fmt::format("the mass is {} kg in A and {} kg in B",
                                                  rounded(a.mass), rounded(b.mass))});
  }
  if (differs({a.mass, b.center_of_mass, a.inertia_about_center})) {
    const double distance = (b.center_of_mass - a.center_of_mass).norm();
    causes.push_back({"center_differs", fmt::format("the centres of mass are {} mm apart",
                                                    rounded(1000 * distance, 3))});
  }
  if (differs({a.mass, a.center_of_mass, b.inertia_about_center})) {
    const auto moments = [](const DeclaredInertial& values) {
      const Vector3 m = principal_inertia(values.inertia_about_center).moments;
      return fmt::format("{} {} {}", rounded(m[0], 4), rounded(m[1], 4), rounded(m[2], 4));
    };
    causes.push_back({"tensor_differs", fmt::format("the principal moments are {} in A and {} in B",
                                                    moments(a), moments(b))});
  }
}

}  // namespace

double error_between(const DeclaredInertial& got, const DeclaredInertial& want) {
  if (is_nothing(got) || is_nothing(want))
    return is_nothing(got) && is_nothing(want) ? 0 : std::numeric_limits<double>::infinity();
  // The scales come from `want`, so both are moved alike to where it has some: a point counts as a
  // millimetre across, and no moment as less than the rounding of the others.
  const double mass = std::abs(want.mass);
  const Vector3 moments = want.inertia_about_center.diagonal();
  const double size = moments.cwiseAbs().sum();
  const double floor = size > 0 ? 1e-9 * size - 2 * std::min(moments.minCoeff(), 0.0) : 1e-6 * mass;
  const auto numbers = [&](const DeclaredInertial& values) {
    return BodyNumbers{1, values.mass + (mass - want.mass), values.center_of_mass,
                       values.inertia_about_center + floor * Matrix3::Identity()};
  };
  return error_of(numbers(got), numbers(want));
}

std::string displacement_in_words(const Pose& from, const Pose& to) {
  const double millimetres = 1000 * (to.position - from.position).norm();
  const double degrees = from.rotation.angularDistance(to.rotation) * 180 / std::numbers::pi;
  std::string words;
  if (millimetres > 0.005) words = "by " + rounded(millimetres, 4) + " mm";
  if (degrees > 0.005) words += (words.empty() ? "by " : " and ") + rounded(degrees, 4) + "°";
  return words;
}

std::vector<Finding> causes_of_difference(const std::array<BodyAccount, 2>& accounts,
                                          double tolerance) {
  const auto& [a, b] = accounts;
  const std::string moved = displacement_in_words(a.link_frame, b.link_frame);
  const Finding frame_moved{"frame_moved",
                            "the link lies elsewhere in B, " + moved + ": see the joints above it"};
  if (!moved.empty() && error_between(in_own_link(b), in_own_link(a)) <= tolerance)
    return {frame_moved};
  std::vector<Finding> causes;
  if (a.derived != b.derived) {
    causes.push_back({"mass_from_geometry",
                      fmt::format("{} states no inertial, so it is worked out from the geometry",
                                  side_name(a.derived ? 0 : 1))});
  }
  std::optional<Finding> mistake = known_mistake(accounts, false, tolerance);
  if (!mistake && !moved.empty()) {
    mistake = known_mistake(accounts, true, tolerance);
    causes.push_back(frame_moved);
  }
  if (mistake) {
    causes.push_back(*mistake);
  } else {
    add_plain_differences(a.inertial, b.inertial, tolerance, causes);
  }
  return causes;
}

}  // namespace inertia::robot
