#pragma once

#include <string>
#include <string_view>

#include <inertia/units.hpp>

// Numbers with units, as people type and read them: see docs/materials.md.
namespace inertia {

/// What a number measures. Later versions may add to it.
enum class Quantity {
  none,
  length,
  mass,
  density,
  fraction,
  angle,
  time,
  speed,
  angular_speed,
  acceleration,
  force,
  torque,
  impulse,
  inertia,
};

/// The finite value of "54g", "2.7 g/cm³", "20%" or a bare number, in SI units and radians. A
/// length is in `length_unit`, and so is a bare one. Throws Error, quoting the text, for anything
/// else, and for a unit of another quantity.
double parse_quantity(std::string_view text, Quantity quantity, Unit length_unit = Unit::metre);

/// Whether a unit follows the number that `text` begins with.
bool states_unit(std::string_view text);

/// A unit in which values are shown.
struct ShownUnit {
  std::string symbol;
  /// One of it, in SI units.
  double size = 1;
};

/// The units of text and pages. Those of areas, volumes and moments follow from these.
struct ShownUnits {
  ShownUnit mass{"kg"};
  ShownUnit length{"m"};
  ShownUnit density{"kg/m³"};

  ShownUnit area() const;
  ShownUnit volume() const;
  ShownUnit inertia() const;
};

/// From a unit of mass, one of length, or both with a comma between: "g,mm". Throws Error.
ShownUnits parse_shown_units(std::string_view text);

}  // namespace inertia
