#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <inertia/material.hpp>
#include <inertia/options.hpp>
#include <inertia/quantity.hpp>
#include <inertia/types.hpp>

// The options as people give them, for whoever writes a front end. The command line, assemblies
// and Python all read this table.
namespace inertia {

/// What the options of the table set.
struct Settings {
  Options options;
  /// Also report the tensor about this point.
  std::optional<Vector3> about;
  /// Also report the moment about this direction, through `about` or else the centre of mass.
  std::optional<Vector3> axis;
};

/// The form of an option's value, and the alternative of OptionValue that holds it. Later versions
/// may add to this and to the other enumerations here.
enum class OptionKind {
  flag,             ///< bool
  word,             ///< std::string
  number,           ///< double, finite
  whole_number,     ///< std::uint64_t
  vector,           ///< std::vector<double>: x, y and z, finite
  factors,          ///< std::vector<double>: one for all axes or one for each, finite
  field,            ///< std::string for a formula, or DensityField
  named_densities,  ///< NamedDensities
  words,            ///< std::vector<std::string>
};

/// For each name, kg/m³, or as text a material's name or a density with its unit.
using NamedDensities = std::vector<std::pair<std::string, std::variant<std::string, double>>>;
using OptionValue = std::variant<bool, std::string, double, std::uint64_t, std::vector<double>,
                                 DensityField, NamedDensities, std::vector<std::string>>;

/// The options that belong together, as under one heading of a manual.
enum class OptionTopic {
  material,
  distribution,
  coordinates,
  query,
  comparison,
  computation,
  cross_check,
  objects,
};

/// Which parts of an assembly may have the option as a key of their own.
enum class OptionScope { no_part, mesh_part, mesh_or_primitive_part };

struct OptionInfo {
  std::string_view name;  ///< With underscores: "fill_rule".
  OptionTopic topic;
  OptionScope scope;
  OptionKind kind;
  /// What its numbers measure. Read those that come as text with parse_quantity().
  Quantity quantity;
  /// What `help` calls the value; empty for a flag.
  std::string_view value_name;
  /// Pass it through respell_options().
  std::string_view help;
  /// Takes a value of this `kind`, and returns false if it is not as `expected`. Throws Error for
  /// a fault with a message of its own, such as an unknown material. A false flag changes nothing.
  bool (*set)(Settings& settings, const OptionValue& value);
  /// Completes "NAME must be ..." where `set` returns false.
  std::string_view expected;
  /// The options that cannot be given together with this one.
  std::vector<std::string_view> excludes;
};

/// In the order of the manual.
std::span<const OptionInfo> option_table();

/// Throws Error if two of the options named in `given` exclude each other, or if analyze() would
/// refuse the settings whatever the mesh.
void check_settings(const Settings& settings, const std::vector<std::string_view>& given = {});

/// How a message names an option, without a value and with one.
enum class OptionSpelling {
  library,       ///< `fill_rule` and `units=mm`, between backticks, as all messages are made
  command_line,  ///< --fill-rule and --units mm
  python,        ///< fill_rule= and units="mm"
};

/// The message of an Error or a Finding, as a front end shows it. Only the names of the table and
/// of a robot's options are changed; other text between backticks stays.
std::string respell_options(std::string_view message, OptionSpelling spelling);

}  // namespace inertia
