#include "core/unit_names.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include <boost/algorithm/string/replace.hpp>

namespace inertia {
namespace {

struct UnitSpellings {
  /// The symbol, then the other names, each with a space after it. A name may add an s.
  std::string_view names;
  UnitPowers powers;
  long double factor = 1;
  int exponent = 0;
};

constexpr UnitPowers of_length{.length = 1};
constexpr UnitPowers of_volume{.length = 3};
constexpr UnitPowers of_mass{.mass = 1};
constexpr UnitPowers of_time{.time = 1};
constexpr UnitPowers of_angle{.angle = 1};
constexpr UnitPowers of_force{.length = 1, .mass = 1, .time = -2};
constexpr long double full_turn = 2 * std::numbers::pi_v<long double>;

// By definition, an inch is 0.0254 m, a pound 0.45359237 kg, and standard gravity 9.80665 m/s².
constexpr auto unit_spellings = std::to_array<UnitSpellings>({
    {"m metre meter ", of_length},
    {"km kilometre kilometer ", of_length, 1, 3},
    {"dm decimetre decimeter ", of_length, 1, -1},
    {"cm centimetre centimeter ", of_length, 1, -2},
    {"mm millimetre millimeter ", of_length, 1, -3},
    {"um micrometre micrometer micron ", of_length, 1, -6},
    {"in inch inches ", of_length, 254, -4},
    {"ft foot feet ", of_length, 3048, -4},
    {"yd yard ", of_length, 9144, -4},
    {"l litre liter ", of_volume, 1, -3},
    {"ml cc millilitre milliliter ", of_volume, 1, -6},
    {"kg kilogram kilogramme kilo kgs ", of_mass},
    {"g gram gramme ", of_mass, 1, -3},
    {"mg milligram milligramme ", of_mass, 1, -6},
    {"t tonne ", of_mass, 1, 3},
    {"lb lbs lbm pound ", of_mass, 45359237, -8},
    {"oz ounce ", of_mass, 45359237.0L / 16, -8},
    {"s sec second ", of_time},
    {"ms millisecond ", of_time, 1, -3},
    {"us microsecond ", of_time, 1, -6},
    {"min minute ", of_time, 60},
    {"h hr hour ", of_time, 3600},
    {"rad radian ", of_angle},
    {"deg degree ", of_angle, full_turn / 360},
    {"rev turn revolution ", of_angle, full_turn},
    {"rpm ", {.time = -1, .angle = 1}, full_turn / 60},
    {"mph ", {.length = 1, .time = -1}, 44704, -5},
    {"n newton ", of_force},
    {"kn kilonewton ", of_force, 1, 3},
    {"lbf ", of_force, 45359237.0L * 980665, -13},
    {"nm ", {.length = 2, .mass = 1, .time = -2}},
    {"ns ", {.length = 1, .mass = 1, .time = -1}},
    {"kgm ", {.length = 1, .mass = 1}},
    {"percent ", {.percent = 1}, 1, -2},
});

const UnitSpellings* find_spelling(std::string_view word) {
  for (const UnitSpellings& row : unit_spellings) {
    for (std::string_view names = row.names; !names.empty();) {
      const std::string_view name = names.substr(0, names.find(' '));
      const bool is_plural =
          name.size() > 2 && word.ends_with('s') && word.substr(0, word.size() - 1) == name;
      if (word == name || is_plural) return &row;
      names.remove_prefix(name.size() + 1);
    }
  }
  return nullptr;
}

// Lower-case ASCII words and powers, with spaces between the factors.
std::string plain_unit_name(std::string_view name) {
  constexpr auto signs = std::to_array<std::pair<const char*, const char*>>({{"²", "2"},
                                                                             {"³", "3"},
                                                                             {"¹", "1"},
                                                                             {"⁻", "-"},
                                                                             {"µ", "u"},
                                                                             {"μ", "u"},
                                                                             {"°", "deg"},
                                                                             {"\"", "in"},
                                                                             {"%", "percent"},
                                                                             {"**", ""},
                                                                             {"^", ""},
                                                                             {"·", " "},
                                                                             {"⋅", " "},
                                                                             {"*", " "},
                                                                             {".", " "},
                                                                             {"/", " per "},
                                                                             {"kgm2", "kg m2"}});
  std::string plain(name);
  for (char& c : plain) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  for (const auto& [sign, spelt] : signs) boost::algorithm::replace_all(plain, sign, spelt);
  return plain;
}

// Takes the power off the end of "m3" or "s-1".
int take_power(std::string_view& word) {
  if (word.size() < 2 || word.back() < '1' || word.back() > '3') return 1;
  const int power = word.back() - '0';
  word.remove_suffix(1);
  if (!word.ends_with('-')) return power;
  word.remove_suffix(1);
  return -power;
}

void multiply_unit(NamedUnit& unit, const UnitSpellings& by, int power) {
  unit.powers = {
      unit.powers.length + power * by.powers.length, unit.powers.mass + power * by.powers.mass,
      unit.powers.time + power * by.powers.time, unit.powers.angle + power * by.powers.angle,
      unit.powers.percent + power * by.powers.percent};
  unit.factor *= std::pow(by.factor, power);
  unit.exponent += power * by.exponent;
}

}  // namespace

std::optional<NamedUnit> unit_named(std::string_view name) {
  constexpr std::size_t longest = 64;
  if (name.size() > longest) return std::nullopt;
  const std::string plain = plain_unit_name(name);
  NamedUnit unit;
  int factors = 0;
  // What "per", "square" and "cubic" make of the next factor's power.
  int leading = 1;
  for (std::string_view rest = plain; !rest.empty();) {
    std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    if (word == "per" && leading == 1 && factors > 0) {
      leading = -1;
    } else if ((word == "square" || word == "cubic") && std::abs(leading) == 1) {
      leading *= word == "square" ? 2 : 3;
    } else if (!word.empty()) {
      const int power = std::exchange(leading, 1) * take_power(word);
      const UnitSpellings* row = find_spelling(word);
      if (row == nullptr) return std::nullopt;
      multiply_unit(unit, *row, power);
      unit.symbol = ++factors == 1 && power == 1 ? row->names.substr(0, row->names.find(' ')) : "";
    }
  }
  if (factors == 0 || leading != 1) return std::nullopt;
  return unit;
}

}  // namespace inertia
