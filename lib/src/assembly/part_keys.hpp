#pragma once

#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>

#include "assembly/json_value.hpp"

// The keys of a part that need no other file.
namespace inertia {

using Keys = std::vector<std::string>;

Keys operator+(Keys first, const Keys& second);

Keys material_keys();
/// Those that say how the mass is spread, for a mesh or a primitive.
Keys distribution_keys();
/// Those that only a mesh has.
Keys mesh_keys();

Pose read_pose(const JsonValue& part);
/// Empty where it has none.
std::string read_name(const JsonValue& part);
std::optional<Unit> read_units(const JsonValue& part);
std::optional<Material> read_material(const JsonValue& part);
/// The part's mass, centre of mass and inertia, as it states them.
MassProperties read_stated_values(const JsonValue& part);

/// `options`, with what the part's distribution_keys() say.
Options with_distribution_keys(const JsonValue& part, Options options);
/// `options`, with what the part's mesh_keys() say.
Options with_mesh_keys(const JsonValue& part, Options options);

/// The same for two parts only if they have the same values for all of `keys`.
std::string fingerprint(const JsonValue& part, const Keys& keys);

/// Refuses a file whose "schema" is given and is not 1.
void check_schema(const JsonValue& root);

}  // namespace inertia
