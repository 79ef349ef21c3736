#pragma once

#include <optional>
#include <string_view>

namespace inertia {

/// The powers of the base units. Angles and per cent count, so that neither passes for the other.
struct UnitPowers {
  int length = 0;
  int mass = 0;
  int time = 0;
  int angle = 0;
  int percent = 0;

  bool operator==(const UnitPowers&) const = default;
};

/// One of it is factor × 10^exponent in SI units. With the power of ten apart, "1.2mm" can give the
/// same double as 0.0012.
struct NamedUnit {
  UnitPowers powers;
  long double factor = 1;
  int exponent = 0;
  /// Empty for a product of several.
  std::string_view symbol;
};

/// Reads "mm", "Inches", "g/cm³", "kg*m^2" or "grams per cubic centimetre"; empty for what is none.
std::optional<NamedUnit> unit_named(std::string_view name);

}  // namespace inertia
