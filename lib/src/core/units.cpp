#include <inertia/units.hpp>

#include <array>

#include "core/unit_ratio.hpp"

namespace inertia {
namespace {

struct UnitRow {
  std::string_view symbol;
  UnitRatio metres;
};

// In the order of the enumerators.
constexpr std::array<UnitRow, 6> unit_table{{{"m", {1, 1}},
                                             {"cm", {1, 100}},
                                             {"mm", {1, 1000}},
                                             {"um", {1, 1000000}},
                                             {"in", {254, 10000}},
                                             {"ft", {3048, 10000}}}};

}  // namespace

std::string_view to_string(Unit unit) { return unit_table.at(static_cast<size_t>(unit)).symbol; }

UnitRatio unit_ratio(Unit unit) { return unit_table.at(static_cast<size_t>(unit)).metres; }

double metres_per(Unit unit) {
  const UnitRatio ratio = unit_ratio(unit);
  return static_cast<double>(ratio.numerator) / ratio.denominator;
}

}  // namespace inertia
