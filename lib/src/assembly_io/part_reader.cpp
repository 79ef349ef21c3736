#include "assembly_io/part_reader.hpp"

#include <algorithm>
#include <optional>
#include <system_error>

#include <fmt/core.h>

#include <inertia/mesh_io.hpp>
#include <inertia/stated.hpp>

#include "assembly/part_analyzer.hpp"
#include "assembly_io/json_text.hpp"
#include "core/suggest.hpp"
#include "primitives/shape.hpp"

namespace inertia {

namespace fs = std::filesystem;

bool has_json_extension(const fs::path& file) {
  const std::string extension = table_spelling(file.extension().string());
  return extension == ".json" || extension == ".jsonc";
}

AssemblyPart PartReader::part(const JsonValue& value, const fs::path& folder,
                              const Keys& other_keys) {
  const std::string name = read_name(value);
  const JsonValue part = value.with_name(name);
  const Keys common = Keys{"name", "position", "quaternion"} + other_keys;
  const auto kind = part.one_of({"mesh", "primitive", "parts", "assembly"});
  const auto placed = [&](PartShape shape, const fs::path& mesh_file = {}) -> AssemblyPart {
    const std::optional<Material> material = kind ? read_material(part, materials_) : std::nullopt;
    return {std::move(shape),
            read_pose(part),
            name,
            material,
            part.truth_or_false("subtract"),
            mesh_file.string(),
            position_has_unit(part),
            read_material_name(part)};
  };
  if (!kind) return placed(read_stated_values(part, common));
  if (kind == "primitive") return placed(primitive(part, common));
  if (kind == "parts") {
    part.allow_keys(Keys{"parts"} + material_keys() + common, "a group of parts");
    return placed(Assembly{members(part, folder)});
  }
  const JsonValue given = part.at(*kind);
  const bool is_mesh = kind == "mesh" && !has_json_extension(given.text());
  part.allow_keys(Keys{*kind} + material_keys() +
                      (is_mesh ? option_keys(OptionScope::mesh_part) : Keys()) + common,
                  is_mesh ? "a mesh" : "an assembly");
  const fs::path file = file_named(given, folder);
  return placed(is_mesh ? mesh(part, file) : reference(given, file), kind == "mesh" ? file : "");
}

Assembly PartReader::assembly(const JsonValue& root, const fs::path& file, const fs::path& folder) {
  check_schema(root);
  if (root.has("bodies") && !root.has("parts"))
    root.refuse("this is a scene, not an assembly: run it with 'inertia simulate'");
  root.allow_keys(Keys{"schema", "name", "parts"} + material_keys(), "an assembly");
  Assembly whole{.name = read_name(root),
                 .material = read_material(root, materials_),
                 .source = file.string(),
                 .material_name = read_material_name(root)};
  open_files_.push_back(file.empty() ? "" : identity_of(file));
  whole.parts = members(root, folder);
  open_files_.pop_back();
  return whole;
}

// The analysis holds any assembly to the limits. Here they keep a file from filling the memory.
std::vector<AssemblyPart> PartReader::members(const JsonValue& group, const fs::path& folder) {
  const JsonValue list = group.at("parts");
  reach_depth(++depth_, list);
  const std::vector<JsonValue> values = list.elements();
  check_part_count(parts_ += values.size(), list);
  std::vector<AssemblyPart> parts;
  parts.reserve(values.size());
  for (const JsonValue& value : values) parts.push_back(part(value, folder, {"subtract"}));
  --depth_;
  return parts;
}

PartShape PartReader::reference(const JsonValue& name, const fs::path& file) {
  const std::string identity = identity_of(file);
  if (std::ranges::find(open_files_, identity) != open_files_.end())
    name.refuse(fmt::format("a cycle: {} is a part of itself", file.string()));
  const std::pair key{identity, identity_of(file.parent_path())};
  if (!assemblies_.contains(key)) {
    const int deepest = std::exchange(deepest_, depth_);
    PartShape shape = name.blame([&] {
      if (!documents_.contains(identity))
        documents_.try_emplace(identity, read_json_text(file, files_), file.string());
      return assembly(documents_.at(identity).root(), file, file.parent_path());
    });
    assemblies_.emplace(key,
                        KnownShape{std::move(shape), std::exchange(deepest_, deepest) - depth_});
    named_files_.insert(file.string());
  }
  const KnownShape& known = assemblies_.at(key);
  reach_depth(depth_ + known.height, name);
  return known.shape;
}

PartShape PartReader::mesh(const JsonValue& part, const fs::path& file) {
  const StatedOptions options(part, OptionScope::mesh_part, materials_);
  const std::pair key{identity_of(file), fingerprint(part, option_keys(OptionScope::mesh_part))};
  if (!leaves_.contains(key)) {
    const ReadOptions reading{threads_, &files_};
    leaves_.try_emplace(
        key, [file, reading] { return read_mesh(file, reading); }, options);
    named_files_.insert(file.string());
  }
  return leaves_.at(key);
}

PartShape PartReader::primitive(const JsonValue& part, const Keys& common) {
  const std::string name = part.at("primitive").text();
  const ShapeInfo info = part.at("primitive").blame([&] { return find_shape(name).info; });
  Keys keys{"primitive"};
  for (const DimensionInfo& dimension : info.dimensions) keys.emplace_back(dimension.name);
  keys = keys + option_keys(OptionScope::mesh_or_primitive_part);
  part.allow_keys(keys + material_keys() + common, fmt::format("the {}", info.name));

  const StatedOptions stated(part, OptionScope::mesh_or_primitive_part, materials_);
  const std::pair key{std::string(), fingerprint(part, keys)};
  if (!leaves_.contains(key)) {
    // The unit is that of the dimensions, and is used up here.
    Options own;
    stated(own);
    const Unit unit = own.units.value_or(Unit::metre);
    Primitive::Dimensions dimensions;
    for (const DimensionInfo& dimension : info.dimensions) {
      const std::string length(dimension.name);
      dimensions[length] = part.at(length).numbers(Quantity::length, unit);
    }
    leaves_.try_emplace(key, part.blame([&] {
      return in_metres({name, dimensions}, unit);
    }),
                        [stated](Options& options) {
                          stated(options);
                          options.units.reset();
                        });
  }
  return leaves_.at(key);
}

fs::path PartReader::file_named(const JsonValue& name, const fs::path& folder) {
  const std::string given = name.text();
  if (given.empty() || given.find('\0') != std::string::npos) name.expected("a file's name");
  fs::path file = folder / given;
  if (const std::string meant = with_forward_slashes(given);
      meant != given && files_.type(file) == fs::file_type::not_found) {
    file = folder / meant;
  }
  // A pipe would keep the run waiting, and a device may never end.
  const fs::file_status status(files_.type(file));
  if (fs::exists(status) && !fs::is_regular_file(status))
    name.refuse(file.string() + ": not a regular file", ErrorCode::cannot_read);
  return file;
}

std::string PartReader::identity_of(const fs::path& path) const {
  std::error_code error;
  const fs::path resolved = files_.canonical(path.empty() ? "." : path, error);
  return (error ? path : resolved).string();
}

void PartReader::reach_depth(int depth, const Location& where) {
  check_part_depth(depth, where);
  deepest_ = std::max(deepest_, depth);
}

}  // namespace inertia
