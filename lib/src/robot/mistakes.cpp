#include "robot/mistakes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "core/rounded.hpp"
#include "core/tensor.hpp"
#include "robot/exchanged.hpp"
#include "robot/mismatch.hpp"

namespace inertia::robot {
namespace {

// A real part's moments are mostly within a factor of two of the uniform solid's.
constexpr double plausible = 0.7;

struct WrongUnit {
  const char* name;
  /// How many of it make the SI unit.
  double factor;
  double largest_mismatch;
};

constexpr std::array<WrongUnit, 11> tensor_units{{{"in g·m²", 1e3, plausible},
                                                  {"in kg·cm²", 1e4, plausible},
                                                  {"in kg·mm²", 1e6, 1.1},
                                                  {"in g·cm²", 1e7, plausible},
                                                  {"in g·mm²", 1e9, 1.1},
                                                  {"in lb·in²", 3417.171898, 0.25},
                                                  {"in oz·in²", 54674.75037, 0.1},
                                                  {"in lb·ft²", 23.73036040, 0.02},
                                                  {"too small by 1e3", 1e-3, plausible},
                                                  {"too small by 1e6", 1e-6, plausible},
                                                  {"too small by 1e9", 1e-9, plausible}}};

constexpr std::array<WrongUnit, 3> length_units{
    {{"millimetres", 1e3, 0.6}, {"centimetres", 1e2, 0.3}, {"inches", 1 / 0.0254, 0.1}}};

bool has_one_digit(double value) {
  for (int digit = 1; digit < 10; ++digit) {
    if (is_power_of_ten(value / digit)) return true;
  }
  return false;
}

bool is_near(double a, double b) { return std::abs(a / b - 1) < 0.003; }

Finding flipped_finding() {
  return {"products_sign_flipped",
          "ixy, ixz and iyz have the wrong sign: URDF takes minus the integrals, and some CAD "
          "programs print plus"};
}

Finding origin_finding() {
  return {"tensor_about_origin", "the tensor is about the link's origin, not its centre of mass"};
}

WrittenInertial with_products_flipped(const WrittenInertial& inertial) {
  const Matrix3 tensor = inertial.tensor();
  return with_tensor(inertial, 2 * Matrix3(tensor.diagonal().asDiagonal()) - tensor);
}

// The parallel-axis theorem, backwards: I about c is I about the origin less m(|c|²·1 − c cᵀ).
WrittenInertial moved_to_center(const WrittenInertial& inertial) {
  return with_tensor(inertial, inertial.tensor() - inertial.in_own_axes(point_inertia(
                                                       inertial.mass.value, inertial.center())));
}

// Each product over the geometric mean of its two moments.
Vector3 relative_products(const Matrix3& products, const Matrix3& tensor) {
  const auto at = [&](int i, int j) {
    return products(i, j) / std::sqrt(tensor(i, i) * tensor(j, j));
  };
  return {at(0, 1), at(0, 2), at(1, 2)};
}

// Uneven mass changes the moments readily, but seldom reverses large products and keeps their size.
bool has_opposite_products(const WrittenInertial& inertial, const MassProperties& uniform,
                           double offset) {
  const Matrix3 tensor = inertial.tensor();
  if (tensor.diagonal().minCoeff() <= 0) return false;
  const Matrix3 solid = inertial.in_own_axes(uniform.inertia_about_center());
  const Vector3 own = relative_products(tensor, tensor);
  const Vector3 expected = relative_products(solid, solid);
  const double noise = relative_products(rounding_of(inertial).tensor, tensor).norm();
  return expected.norm() > std::max(0.15, 3 * noise) &&
         (own + expected).norm() < 0.45 * expected.norm() && offset <= 0.3 &&
         offset < 1.3 * expected.norm();
}

class MistakeSearch {
 public:
  MistakeSearch(const WrittenInertial& given, const Analysis& solid,
                const std::function<bool(const WrittenInertial&)>& is_possible,
                bool barely_misses = false)
      : given_(given),
        solid_(solid),
        uniform_(solid.properties),
        is_possible_(is_possible),
        possible_(barely_misses || is_possible(given)),
        mismatch_(mismatch_of(given, uniform_)),
        radius_(std::sqrt(uniform_.inertia_about_center().trace() / (2 * uniform_.mass()))),
        offset_(offset_of(given.center(), uniform_)),
        isotropic_(uniform_.principal().moments[2] < 1.1 * uniform_.principal().moments[0]) {}

  std::optional<Mistake> run() const {
    if (auto found = wrong_density()) return found;
    if (auto found = center_unit()) return found;
    if (is_rounded_from(given_, uniform_)) return std::nullopt;
    if (auto found = placeholder()) return found;
    if (auto found = is_for_unit_density() ? other_mass() : std::nullopt) return found;
    if (auto found = tensor_unit()) return found;
    if (auto found = convention_at_other_mass()) return found;
    if (auto found = convention_or_axes()) return found;
    if (auto found = other_mass()) return found;
    return flipped_in_uneven_part();
  }

 private:
  // The tensor is right, and the mass or the mesh is in other units.
  std::optional<Mistake> wrong_density() const {
    const auto mistake = [&](const std::string& cause) {
      const std::string message =
          fmt::format("{}: the density would be {} kg/m³", cause, rounded(solid_.density, 2));
      return Mistake{{{"wrong_units", message}}, std::nullopt, message};
    };
    if (solid_.density < 0.05 && solid_.bounds.diagonal().norm() > 5 && mismatch_.factor < 1e-3)
      return mistake("the geometry seems to lack a scale to metres");
    const bool tensor_in_grams = std::abs(std::log(mismatch_.factor / 1e6)) < 1.1;
    if (solid_.density > 1e5 && mismatch_.shape < plausible &&
        (tensor_in_grams || std::abs(std::log(mismatch_.factor / 1e-3)) < plausible))
      return mistake("the mass seems to be in grams");
    return std::nullopt;
  }

  std::optional<Mistake> center_unit() const {
    if (possible_ || offset_ < 2) return std::nullopt;
    const Vector3& expected = uniform_.center_of_mass();
    for (const WrongUnit& unit : length_units) {
      WrittenInertial undone = given_;
      undone.set_center(given_.center() / unit.factor);
      // Any centre comes near the origin when it is divided by enough.
      const double reference =
          offset_ > 50 && unit.factor == 1e3 ? radius_ : std::min(radius_, expected.norm());
      if ((undone.center() - expected).norm() > unit.largest_mismatch * reference) continue;
      Mistake mistake{{{"wrong_units", fmt::format("the centre of mass is in {}", unit.name)}},
                      undone};
      if (const auto more = MistakeSearch(undone, solid_, is_possible_).run()) {
        mistake.findings.insert(mistake.findings.end(), more->findings.begin(),
                                more->findings.end());
        mistake.undone = more->undone;
      }
      return mistake;
    }
    return std::nullopt;
  }

  std::optional<Mistake> placeholder() const {
    const Matrix3 tensor = given_.tensor();
    const Vector3 moments = tensor.diagonal();
    if (tensor(0, 1) != tensor(0, 2) || tensor(0, 1) != tensor(1, 2)) return std::nullopt;
    const Vector3& expected = uniform_.principal().moments;
    // A small part's moments may have been rounded away, or to the last decimal of 0.000000.
    const double step = rounding_of(given_).tensor.maxCoeff();
    const bool last_decimal = given_.entries[1].text.ends_with("0.000000") &&
                              moments.maxCoeff() < 3 * step && expected[2] > step / 2;
    if ((tensor.isZero(0) || last_decimal) && expected[2] < 8 * step) return std::nullopt;
    const bool equal = moments.minCoeff() == moments.maxCoeff();
    const bool powers = std::all_of(moments.begin(), moments.end(), is_power_of_ten);
    const bool lone_digit = equal && (moments[0] == 0 || has_one_digit(moments[0]));
    // A cube or a ball has equal moments whatever lies at its centre.
    const double least = equal && powers && !isotropic_ ? 0.4
                         : powers                       ? 1.1
                         : lone_digit && !isotropic_    ? plausible
                         : lone_digit || (equal && !isotropic_)
                             ? 2.3
                             : std::numeric_limits<double>::infinity();
    if (!std::isfinite(least) || mismatch_.whole < (possible_ ? least : 0.4)) return std::nullopt;
    if (isotropic_ && !powers && tensor_unit(0.01)) return std::nullopt;
    return Mistake{
        {{"placeholder",
          fmt::format("the moments {}, {}, {} look like a default; a uniform solid has "
                      "{} to {} kg·m²",
                      rounded(moments[0], 3), rounded(moments[1], 3), rounded(moments[2], 3),
                      rounded(expected[0], 3), rounded(expected[2], 3))}}};
  }

  std::optional<Mistake> tensor_unit(double at_most = 2) const {
    std::optional<Mistake> best;
    for (const WrongUnit& unit : tensor_units) {
      // A tensor about a distant origin is larger still.
      const double excess = std::log(mismatch_.factor / unit.factor);
      if (excess < -2 || excess > (possible_ ? 2 : 10)) continue;
      const WrittenInertial undone = with_tensor(given_, given_.tensor() / unit.factor);
      Mistake mistake{{{"wrong_units", fmt::format("the tensor is {}", unit.name)}}, undone};
      double mismatch = mismatch_of(undone, uniform_).whole;
      if (const auto more = MistakeSearch(undone, solid_, is_possible_).wrong_convention()) {
        mistake.findings.insert(mistake.findings.end(), more->findings.begin(),
                                more->findings.end());
        mistake.undone = more->undone;
        mismatch = more->undone ? mismatch_of(*more->undone, uniform_).whole : 0.9 * plausible;
      }
      if (mismatch >= std::min(at_most, unit.largest_mismatch) ||
          (mistake.undone && !is_possible_(*mistake.undone)))
        continue;
      at_most = mismatch;
      best = std::move(mistake);
    }
    return best;
  }

  // Both can improve a tensor, and the better fit tells which it is.
  std::optional<Mistake> convention_or_axes() const {
    const auto misfit = [&](const Mistake& mistake) {
      return mistake.undone ? mismatch_of(*mistake.undone, uniform_).shape : 0;
    };
    std::optional<Mistake> convention = wrong_convention();
    std::optional<Mistake> axes = exchanged_moments(given_, uniform_, possible_);
    if (!axes || !is_possible_(axes->undone.value_or(given_))) return convention;
    return convention && misfit(*convention) < 2 * misfit(*axes) + 0.01 ? convention : axes;
  }

  // The sign of the products, the point that the tensor is about, or both.
  std::optional<Mistake> wrong_convention() const {
    const Finding flipped = flipped_finding();
    const Finding origin = origin_finding();
    const double noise =
        0.01 + 2 * rounding_of(given_).tensor.maxCoeff() / uniform_.principal().moments[0];
    // A centre away from the solid's shows uneven mass, which changes the tensor too.
    const auto beats = [&](double before, double after, double ratio, double at_most) {
      return possible_ ? after < at_most && before > ratio * after + offset_ + noise
                       : after < 1.1 && before > 1.5 * after;
    };
    const WrittenInertial turned = with_products_flipped(given_);
    const WrittenInertial moved = moved_to_center(given_);
    const WrittenInertial both = moved_to_center(turned);
    const Mismatch of_turned = mismatch_of(turned, uniform_);
    const double of_moved = mismatch_of(moved, uniform_).whole;
    const double of_both = mismatch_of(both, uniform_).whole;
    if (of_both < std::min(of_moved, of_turned.whole) / 3 &&
        beats(mismatch_.whole, of_both, 8, 0.2) && is_possible_(both))
      return Mistake{{flipped, origin}, both};
    const bool is_turned = of_turned.whole < 1.1 &&
                           beats(mismatch_.shape, of_turned.shape, 3, 0.4) && is_possible_(turned);
    if ((!is_turned || of_moved < of_turned.whole) && beats(mismatch_.whole, of_moved, 5, 0.3) &&
        is_possible_(moved))
      return Mistake{{origin}, moved};
    if (is_turned) return Mistake{{flipped}, turned};
    // The point is evident, and the other sign makes for a clearly better fit.
    if (possible_ && of_both < 0.7 * of_moved && beats(mismatch_.whole, of_both, 5, 0.3) &&
        is_possible_(both))
      return Mistake{{flipped, origin}, both};
    if (possible_) return std::nullopt;
    if (is_mostly_offset(given_)) return Mistake{{origin}};
    if (is_mostly_offset(turned)) return Mistake{{flipped, origin}};
    return std::nullopt;
  }

  std::optional<Mistake> flipped_in_uneven_part() const {
    if (!has_opposite_products(given_, uniform_, offset_)) return std::nullopt;
    const WrittenInertial turned = with_products_flipped(given_);
    const Mismatch after = mismatch_of(turned, uniform_);
    if (after.whole > 1.1 || after.shape > 0.75 * mismatch_.shape || !is_possible_(turned))
      return std::nullopt;
    return Mistake{{flipped_finding()}, turned};
  }

  // Far from the origin, a thin part's own tensor is lost in the digits of the term m·c², so
  // taking that away leaves nothing possible. The term itself can still be recognised.
  bool is_mostly_offset(const WrittenInertial& inertial) const {
    const Matrix3 term = point_inertia(inertial.mass.value, inertial.center());
    const Matrix3& own = uniform_.inertia_about_center();
    const double allowed =
        0.3 * own.norm() + 0.02 * term.norm() + rounding_of(inertial).tensor.norm();
    return term.norm() > 4 * allowed &&
           (inertial.declared().inertia_about_center - term - own).norm() < allowed;
  }

  // With the mass free as well, only a close fit tells.
  std::optional<Mistake> convention_at_other_mass() const {
    const WrittenInertial turned = with_products_flipped(given_);
    const double shape = mismatch_of(turned, uniform_).shape;
    if (shape < 0.02 && mismatch_.shape > 10 * shape + 0.01) {
      if (auto found = MistakeSearch(turned, solid_, is_possible_).other_mass()) {
        found->findings.push_back(flipped_finding());
        return found;
      }
    }
    const Matrix3 about_origin =
        uniform_.inertia_about_center() + point_inertia(uniform_.mass(), given_.center());
    const double factor = given_.tensor().trace() / about_origin.trace();
    if (possible_ || factor <= 0 || std::abs(std::log(factor)) < 0.1) return std::nullopt;
    const WrittenInertial undone = moved_to_center(with_tensor(given_, given_.tensor() / factor));
    const double left = mismatch_of(undone, uniform_).whole;
    if (left > 0.02 || mismatch_.shape < 10 * left + 0.01 || !is_possible_(undone))
      return std::nullopt;
    return Mistake{{other_mass_finding(factor), origin_finding()}, undone};
  }

  // Mesh tools print the tensor for 1 kg/m³, which for plastics looks like a slip of 1e3.
  bool is_for_unit_density() const {
    return is_near(mismatch_.factor * solid_.density, 1) && !is_near(mismatch_.factor, 1e-3);
  }

  Finding other_mass_finding(double factor) const {
    const double other = factor * uniform_.mass();
    return {"tensor_for_other_mass",
            fmt::format("the tensor is that of this shape at {} kg ({} kg/m³), not {} kg",
                        rounded(other, 3), rounded(other / solid_.volume, 4),
                        rounded(uniform_.mass(), 4))};
  }

  std::optional<Mistake> other_mass() const {
    const double factor = mismatch_.factor;
    const double shape = mismatch_.shape;
    const double other = factor * uniform_.mass();
    // What exporters assume where a part has no material.
    const bool by_default = is_near(other / solid_.volume, 1000) || is_near(other, 1);
    const bool centered = offset_ < 0.02;
    // Even a chunky part's moments differ a little, and a fit far closer than that is no chance.
    const Vector3& moments = uniform_.principal().moments;
    const bool distinct = !isotropic_ || std::log(moments[2] / moments[0]) > 50 * shape + 0.005;
    // A wheel with all its mass in the rim has twice the disc's moments, about every axis.
    const bool wheel = moments[1] < 1.15 * moments[0] && moments[2] > 1.5 * moments[1];
    // A hollow part has up to twice the solid's moments, and one with a dense core much less.
    const bool telling =
        (shape < 0.3 && offset_ < 0.3 && !possible_ && factor > 1.5) ||
        (shape < 0.15 && offset_ < 0.3 && (factor < 0.1 || factor > 3)) ||
        (shape < 0.02 && centered && distinct && (factor < 0.3 || factor > (wheel ? 2.3 : 1.9))) ||
        (shape < 0.002 && centered && distinct && solid_.triangles > 0 && factor < 0.52) ||
        (shape < 0.002 && centered && by_default && std::abs(std::log(factor)) > 0.1);
    if (!telling) return std::nullopt;
    // Denser than lead, where the tensor tells of a usual material: the mass is the likelier slip.
    if (solid_.density > 12000 && factor < 1 && factor * solid_.density > 300 && !by_default)
      return Mistake{{other_mass_finding(factor)}, std::nullopt, mass_in_doubt};
    const WrittenInertial undone = with_tensor(given_, given_.tensor() / factor);
    if (is_possible_(undone)) return Mistake{{other_mass_finding(factor)}, undone};
    // What passed as rounding in a rod or a plate no longer does with new digits.
    const Matrix3 solid_tensor = given_.in_own_axes(uniform_.inertia_about_center());
    if (shape > 0.15 || !is_possible_(with_tensor(given_, solid_tensor))) return std::nullopt;
    return Mistake{{other_mass_finding(factor)}};
  }

  const WrittenInertial& given_;
  const Analysis& solid_;
  const MassProperties& uniform_;
  const std::function<bool(const WrittenInertial&)>& is_possible_;
  bool possible_;
  Mismatch mismatch_;
  double radius_;
  /// Of the centre from the solid's, in radii of gyration.
  double offset_;
  bool isotropic_;
};

}  // namespace

bool is_beyond_chance(const Mistake& mistake, const WrittenInertial& inertial,
                      const MassProperties& uniform) {
  const std::string& code = mistake.findings.front().code;
  if (code == "placeholder") return is_power_of_ten(inertial.entries[0].value);
  if (code == "tensor_for_other_mass" || !mistake.undone) return false;
  const double after = mismatch_of(*mistake.undone, uniform).whole;
  const Mismatch before = mismatch_of(inertial, uniform);
  const bool in_place = offset_of(inertial.center(), uniform) < 0.15;
  return after < 0.02 || before.factor > 1e5 ||
         (in_place && after < 0.2 && before.shape > 5 * after);
}

std::optional<Mistake> find_mistake(const WrittenInertial& inertial, const Analysis& solid,
                                    const std::function<bool(const WrittenInertial&)>& is_possible,
                                    bool barely_misses) {
  return MistakeSearch(inertial, solid, is_possible, barely_misses).run();
}

}  // namespace inertia::robot
