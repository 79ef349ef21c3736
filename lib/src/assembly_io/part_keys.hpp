#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <inertia/assembly.hpp>
#include <inertia/option_table.hpp>

#include "assembly_io/json_value.hpp"

// The keys of a part that need no other file.
namespace inertia {

using Keys = std::vector<std::string>;
using OwnMaterials = std::span<const OwnMaterial>;

Keys operator+(Keys first, const Keys& second);

Keys material_keys();
/// The other options that a part takes: a mesh for `mesh_part`, and else a primitive.
Keys option_keys(OptionScope scope);

/// What the option_keys() of a part say, as a PartShape::Setup.
class StatedOptions {
 public:
  StatedOptions(const JsonValue& part, OptionScope scope, OwnMaterials own);
  void operator()(Options& options) const;

 private:
  std::vector<std::pair<const OptionInfo*, OptionValue>> values_;
};

/// Its quaternion is as written, of any length but zero.
Pose read_pose(const JsonValue& part);
/// Whether each coordinate of a valid position is zero or has its unit.
bool position_has_unit(const JsonValue& part);
/// Empty where it has none.
std::string read_name(const JsonValue& part);
std::optional<Material> read_material(const JsonValue& part, OwnMaterials own);
/// Empty unless read_material() takes it from a table.
std::string read_material_name(const JsonValue& part);
/// For a part with no shape, which may also have the `common` keys.
PartShape read_stated_values(const JsonValue& part, const Keys& common);

/// The same for two parts only if they have the same values for all of `keys`.
std::string fingerprint(const JsonValue& part, const Keys& keys);

/// Refuses a file whose "schema" is given and is not 1.
void check_schema(const JsonValue& root);

}  // namespace inertia
