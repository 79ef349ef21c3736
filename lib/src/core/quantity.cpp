#include <inertia/quantity.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include <fmt/core.h>
#include <boost/algorithm/string/replace.hpp>

#include <inertia/error.hpp>

#include "core/unit_names.hpp"
#include "core/utf8.hpp"

namespace inertia {
namespace {

struct QuantityRow {
  std::string_view name;
  std::string_view example;
  UnitPowers powers;
};

// In the order of the enumerators.
constexpr auto quantity_table = std::to_array<QuantityRow>({
    {"a finite number", "2.5 or 1e-3", {}},
    {"a length", "0.02, 20mm or 0.8in", {.length = 1}},
    {"a mass", "0.054, 54g or 2lb", {.mass = 1}},
    {"a density", "1240 or 1.24g/cm3", {.length = -3, .mass = 1}},
    {"a fraction", "0.2 or 20%", {.percent = 1}},
    {"an angle", "0.52 or 30deg", {.angle = 1}},
    {"a time", "0.001 or 1ms", {.time = 1}},
    {"a speed", "0.5 or 50cm/s", {.length = 1, .time = -1}},
    {"an angular speed", "3, 90deg/s or 60rpm", {.time = -1, .angle = 1}},
    {"an acceleration", "9.81 or 32ft/s2", {.length = 1, .time = -2}},
    {"a force", "5, 5N or 1lbf", {.length = 1, .mass = 1, .time = -2}},
    {"a torque", "0.2 or 200N*mm", {.length = 2, .mass = 1, .time = -2}},
    {"an impulse", "5 or 5N*s", {.length = 1, .mass = 1, .time = -1}},
    {"a moment of inertia", "5e-6 or 50g*cm2", {.length = 2, .mass = 1}},
});

const QuantityRow& row_of(Quantity quantity) {
  return quantity_table.at(static_cast<std::size_t>(quantity));
}

struct TypedNumber {
  std::string digits;
  std::string unit;
};

// What is pasted from a document has its own spaces and minus sign.
std::optional<TypedNumber> split_number(std::string_view typed) {
  std::string text(typed);
  for (const char* space : {"\t", "\u00a0", "\u2009", "\u202f"})
    boost::algorithm::replace_all(text, space, " ");
  boost::algorithm::replace_all(text, "\u2212", "-");
  text.erase(text.find_last_not_of(' ') + 1);
  text.erase(0, text.find_first_not_of(' '));
  if (text.starts_with('+') && !text.starts_with("+-")) text.erase(0, 1);
  double value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault != std::errc() || !std::isfinite(value)) return std::nullopt;
  const auto length = static_cast<std::size_t>(end - text.data());
  return TypedNumber{text.substr(0, length),
                     text.substr(std::min(text.find_first_not_of(' ', length), text.size()))};
}

// The point is moved in the decimal digits, so that they are rounded only once.
template <class Real>
std::optional<Real> with_point_moved(const std::string& digits, int places) {
  const std::size_t mark = std::min(digits.find_first_of("eE"), digits.size());
  const long own = std::clamp(std::strtol(&digits[std::min(mark + 1, digits.size())], nullptr, 10),
                              -1'000'000'000L, 1'000'000'000L);
  const std::string moved = fmt::format("{}e{}", digits.substr(0, mark), own + places);
  Real value = 0;
  if (std::from_chars(moved.data(), moved.data() + moved.size(), value).ec != std::errc())
    return std::nullopt;
  return value;
}

std::optional<double> value_in(const std::string& digits, const NamedUnit& unit) {
  if (unit.factor == 1) return with_point_moved<double>(digits, unit.exponent);
  const auto wide = with_point_moved<long double>(digits, unit.exponent);
  if (!wide) return std::nullopt;
  return static_cast<double>(*wide * unit.factor);
}

std::string why_no_unit(const std::string& name) {
  if (name.starts_with(',')) return ": the decimal mark is a point";
  return fmt::format(": '{}' is no unit that is known", abridged(name));
}

std::string what_it_measures(const NamedUnit& unit) {
  const auto* row = std::ranges::find(quantity_table, unit.powers, &QuantityRow::powers);
  return row == quantity_table.end() ? "" : fmt::format(", which is {}", row->name);
}

}  // namespace

double parse_quantity(std::string_view text, Quantity quantity, Unit length_unit) {
  const QuantityRow& wanted = row_of(quantity);
  const auto refusal = [&](const std::string& why) {
    return Error(ErrorCode::invalid_argument,
                 fmt::format("must be {}, such as {}, not '{}'{}", wanted.name, wanted.example,
                             abridged(text), why));
  };
  const std::optional<TypedNumber> typed = split_number(text);
  if (!typed) throw refusal("");
  std::optional<NamedUnit> unit = NamedUnit{};
  if (!typed->unit.empty()) {
    unit = unit_named(typed->unit);
    if (!unit) throw refusal(why_no_unit(typed->unit));
    if (unit->powers != wanted.powers) throw refusal(what_it_measures(*unit));
    if (quantity == Quantity::length) {
      const NamedUnit result = unit_named(to_string(length_unit)).value();
      unit->factor /= result.factor;
      unit->exponent -= result.exponent;
    }
  }
  const std::optional<double> value = value_in(typed->digits, *unit);
  if (!value || !std::isfinite(*value)) throw refusal(": it is past the range of a double");
  return *value;
}

bool states_unit(std::string_view text) {
  const std::optional<TypedNumber> typed = split_number(text);
  return typed && !typed->unit.empty();
}

Unit parse_unit(std::string_view symbol) {
  const std::optional<NamedUnit> named = unit_named(symbol);
  std::string known;
  for (const Unit unit : {Unit::metre, Unit::centimetre, Unit::millimetre, Unit::micrometre,
                          Unit::inch, Unit::foot}) {
    if (named && named->symbol == to_string(unit)) return unit;
    known.append(known.empty() ? "" : ", ").append(to_string(unit));
  }
  throw Error(ErrorCode::invalid_argument,
              fmt::format("unknown unit '{}': the units are {}", abridged(symbol), known));
}

ShownUnit ShownUnits::area() const { return {length.symbol + "²", std::pow(length.size, 2)}; }

ShownUnit ShownUnits::volume() const { return {length.symbol + "³", std::pow(length.size, 3)}; }

ShownUnit ShownUnits::inertia() const {
  return {mass.symbol + "·" + area().symbol, mass.size * area().size};
}

ShownUnits parse_shown_units(std::string_view text) {
  std::optional<ShownUnit> mass;
  std::optional<ShownUnit> length;
  bool is_metric = true;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const NamedUnit unit = unit_named(text.substr(start, end - start)).value_or(NamedUnit{});
    const bool is_mass = unit.powers == row_of(Quantity::mass).powers;
    std::optional<ShownUnit>& shown = is_mass ? mass : length;
    if (shown || unit.symbol.empty() ||
        (!is_mass && unit.powers != row_of(Quantity::length).powers)) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("`show_units` must be a unit of mass and one of length, such as g,mm "
                              "or lb,in, not '{}'",
                              abridged(text)));
    }
    shown = ShownUnit{std::string(unit.symbol), value_in("1", unit).value()};
    is_metric = is_metric && unit.factor == 1;
    start = end + 1;
  }
  ShownUnits units;
  units.mass = mass.value_or(units.mass);
  units.length = length.value_or(units.length);
  // Data sheets give g/cm³ or kg/m³, and never g/mm³.
  if (!is_metric) {
    units.density = {units.mass.symbol + '/' + units.volume().symbol,
                     units.mass.size / units.volume().size};
  } else if (units.mass.size < 1) {
    units.density = {"g/cm³", 1000};
  }
  return units;
}

}  // namespace inertia
