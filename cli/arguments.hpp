#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/quantity.hpp>

#include "exit_status.hpp"

namespace inertia::cli {

struct Option {
  std::string name;
  /// What --help calls the value; empty for a switch.
  std::string value;
  std::string help;
  /// The one-letter form, if any.
  char letter = 0;
  /// Whether it may be given several times, each with its own value.
  bool repeatable = false;
};

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

/// Carries the option as it was typed, so that whoever knows all the commands can explain.
class UnknownOption : public UsageError {
 public:
  using UsageError::UsageError;
};

/// A parsed command line. Everything here throws UsageError for what the user got wrong, and an
/// option that was not given reads as empty. Numbers are finite, and do not depend on the locale.
class Arguments {
 public:
  Arguments(const std::vector<std::string>& words, const std::vector<OptionGroup>& groups);

  /// The words that belong to no option.
  const std::vector<std::string>& operands() const { return operands_; }

  bool has(const std::string& name) const { return values_.contains(name); }
  std::optional<std::string> text(const std::string& name) const;
  /// Every value of a repeatable option, in the order given.
  std::vector<std::string> texts(const std::string& name) const;
  /// As parse_quantity() reads it.
  std::optional<double> number(const std::string& name, Quantity quantity = Quantity::none) const;
  /// One or more, with commas between them.
  std::optional<std::vector<double>> numbers(const std::string& name,
                                             Quantity quantity = Quantity::none,
                                             Unit length_unit = Unit::metre) const;
  /// Also in the form 1e6.
  std::optional<std::uint64_t> whole_number(const std::string& name, std::uint64_t least,
                                            std::uint64_t most) const;

  void allow_one_of(const std::vector<std::string>& names) const;
  /// "--NAME must be EXPECTED, not 'VALUE'".
  [[noreturn]] void refuse(const std::string& name, const std::string& expected) const;

 private:
  std::vector<std::string> operands_;
  std::map<std::string, std::vector<std::string>> values_;
};

/// For `text` that is a part of the value of the option `name`, as Arguments::number() reads it.
double quantity_in(std::string_view text, const std::string& name, Quantity quantity,
                   Unit length_unit = Unit::metre);
/// A finite number without a unit.
std::optional<double> number_in(const std::string& text);
/// As Arguments::whole_number() reads it.
std::optional<std::uint64_t> whole_number_in(std::string_view text);

/// The options' part of --help.
std::string describe_options(const std::vector<OptionGroup>& groups);

}  // namespace inertia::cli
