#include "arguments.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>
#include <string_view>

#include <fmt/core.h>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include "output.hpp"

namespace inertia::cli {
namespace {

namespace po = boost::program_options;

po::options_description description_of(const std::vector<OptionGroup>& groups) {
  po::options_description all;
  for (const OptionGroup& group : groups) {
    po::options_description section(group.title);
    for (const Option& option : group.options) {
      const std::string names = option.letter ? option.name + ',' + option.letter : option.name;
      if (option.value.empty()) {
        section.add_options()(names.c_str(), option.help.c_str());
      } else {
        section.add_options()(names.c_str(), po::value<std::string>()->value_name(option.value),
                              option.help.c_str());
      }
    }
    all.add(section);
  }
  return all;
}

std::vector<po::option> split_into_options(const std::vector<std::string>& words,
                                           const po::options_description& description) {
  // An abbreviation that works today would break when a later option starts the same way.
  constexpr int style = po::command_line_style::default_style &
                        ~po::command_line_style::allow_guessing &
                        ~po::command_line_style::allow_sticky;
  try {
    po::command_line_parser parser(words);
    return parser.options(description).style(style).allow_unregistered().run().options;
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const char* const end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc() || result.ptr != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

bool is_repeatable(const std::string& name, const std::vector<OptionGroup>& groups) {
  return std::any_of(groups.begin(), groups.end(), [&](const OptionGroup& group) {
    return std::any_of(group.options.begin(), group.options.end(), [&](const Option& option) {
      return option.name == name && option.repeatable;
    });
  });
}

}  // namespace

double quantity_in(std::string_view text, const std::string& name, Quantity quantity,
                   Unit length_unit) try {
  return parse_quantity(text, quantity, length_unit);
} catch (const Error& error) {
  throw UsageError(fmt::format("--{} {}", name, error.cause()));
}

std::optional<double> number_in(const std::string& text) { return parse_number<double>(text); }

std::optional<std::uint64_t> whole_number_in(std::string_view text) {
  if (const auto value = parse_number<std::uint64_t>(text)) return value;
  // From 2⁵³ on, a double may not be the number that was typed.
  const auto value = parse_number<double>(text);
  if (!value || *value < 0 || *value >= 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<std::uint64_t>(*value);
}

Arguments::Arguments(const std::vector<std::string>& words,
                     const std::vector<OptionGroup>& groups) {
  for (const po::option& option : split_into_options(words, description_of(groups))) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    const std::string& name = option.string_key;
    const std::string typed =
        option.original_tokens.empty() ? value : option.original_tokens.front();
    if (option.position_key >= 0) {
      // Boost takes "--=x" for the operand "x".
      if (typed != value) throw UsageError(fmt::format("unknown option '{}'", typed));
      operands_.push_back(value);
      continue;
    }
    // "-output" would otherwise be -o with the value "utput".
    if (option.unregistered || typed == '-' + name)
      throw UnknownOption(typed.substr(0, typed.find('=')));
    if (option.original_tokens.size() > 1 && value.starts_with("--"))
      throw UsageError(fmt::format("--{} needs a value, but {} follows it", name, value));
    values_[name].push_back(value);
    if (values_[name].front() != value && !is_repeatable(name, groups))
      throw UsageError(fmt::format("--{} is given twice, with different values", name));
  }
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return values_.at(name).front();
}

std::vector<std::string> Arguments::texts(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::optional<double> Arguments::number(const std::string& name, Quantity quantity) const {
  if (!has(name)) return std::nullopt;
  return quantity_in(values_.at(name).front(), name, quantity);
}

std::optional<std::vector<double>> Arguments::numbers(const std::string& name, Quantity quantity,
                                                      Unit length_unit) const {
  if (!has(name)) return std::nullopt;
  const std::string_view list = values_.at(name).front();
  std::vector<double> values;
  bool has_bare = false;
  bool has_unit = false;
  for (std::size_t start = 0; start <= list.size();) {
    const std::string_view entry = list.substr(start, list.find(',', start) - start);
    if (entry.empty()) refuse(name, "finite numbers with commas between them");
    values.push_back(quantity_in(entry, name, quantity, length_unit));
    has_unit = has_unit || states_unit(entry);
    has_bare = has_bare || (!states_unit(entry) && values.back() != 0);
    start += entry.size() + 1;
  }
  // In 10,20,30mm the unit may be meant for all.
  if (has_unit && has_bare) {
    print_verbatim(fmt::format(
        "--{} {}: a unit is only for the number before it, and the others are in {}", name, list,
        quantity == Quantity::length ? to_string(length_unit) : "SI units"));
  }
  return values;
}

std::optional<std::uint64_t> Arguments::whole_number(const std::string& name, std::uint64_t least,
                                                     std::uint64_t most) const {
  if (!has(name)) return std::nullopt;
  const auto value = whole_number_in(values_.at(name).front());
  if (!value || *value < least || *value > most)
    refuse(name, fmt::format("a whole number from {} to {}", least, most));
  return value;
}

void Arguments::allow_one_of(const std::vector<std::string>& names) const {
  std::string given;
  for (const std::string& name : names) {
    if (!has(name)) continue;
    if (!given.empty())
      throw UsageError(fmt::format("--{} and --{} cannot be given together", given, name));
    given = name;
  }
}

void Arguments::refuse(const std::string& name, const std::string& expected) const {
  throw UsageError(
      fmt::format("--{} must be {}, not '{}'", name, expected, values_.at(name).front()));
}

std::string describe_options(const std::vector<OptionGroup>& groups) {
  std::ostringstream text;
  text << description_of(groups);
  return text.str();
}

}  // namespace inertia::cli
