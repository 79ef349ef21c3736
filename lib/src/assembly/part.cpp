#include "assembly/part.hpp"

#include <algorithm>
#include <variant>

#include <fmt/core.h>

#include "assembly/any_input.hpp"
#include "assembly/part_files.hpp"

namespace inertia {
namespace {

// A group's density is for the parts within it. Its mass, which is returned, scales them.
std::optional<double> enter_group(const JsonValue& group, PartContext& context) {
  const std::optional<Material> material = read_material(group);
  if (!material) return std::nullopt;
  if (const auto* mass = std::get_if<Mass>(&*material)) return mass->kg;
  context.density = std::get<Density>(*material).kg_per_m3;
  return std::nullopt;
}

void check_depth(int depth, const JsonValue& place) {
  if (depth <= most_part_depth) return;
  place.refuse(fmt::format("parts are nested deeper than the limit of {}", most_part_depth),
               ErrorCode::out_of_range);
}

// Holes come last, so that the order does not decide whether there is enough to take from.
MassProperties sum_of_members(const std::vector<PlacedPart>& members,
                              const std::vector<JsonValue>& values) {
  std::optional<MassProperties> sum;
  for (const bool holes : {false, true}) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (members[i].subtracted != holes) continue;
      const Piece& piece = *members[i].piece;
      try {
        const MassProperties placed = piece.properties.transformed(members[i].pose);
        sum = !sum ? placed : holes ? *sum - placed : *sum + placed;
      } catch (const Error& error) {
        values[i].refuse(fmt::format("cannot {} this {}: {}", holes ? "subtract" : "add",
                                     piece.description, error.what()),
                         error.code());
      }
    }
  }
  return sum.value();
}

}  // namespace

PartReader::PartReader(Options defaults, bool with_contact_shapes)
    : defaults_(std::move(defaults)), with_contact_shapes_(with_contact_shapes) {
  const std::optional<Material> material = std::exchange(defaults_.material, std::nullopt);
  if (material && std::holds_alternative<Density>(*material))
    default_density_ = std::get<Density>(*material).kg_per_m3;
  defaults_.parts = false;
}

PlacedPart PartReader::read(const JsonValue& value, const PartContext& context,
                            const Keys& other_keys) {
  std::string name = read_name(value);
  const JsonValue part = value.named(name);
  const Keys common = Keys{"name", "position", "quaternion"} + other_keys;
  const auto kind = part.one_of({"mesh", "primitive", "parts", "assembly"});
  SharedPiece piece;
  if (kind == "assembly" || (kind == "mesh" && has_json_extension(part.at("mesh").text()))) {
    part.allow_keys(Keys{*kind} + material_keys() + common, "an assembly");
    piece = read_reference(part, *kind, context);
  } else if (kind == "parts") {
    part.allow_keys(Keys{"parts"} + material_keys() + common, "a group of parts");
    piece = std::make_shared<Piece>(read_group(part, context));
  } else {
    Piece leaf = kind == "mesh"        ? read_mesh_part(part, context, common)
                 : kind == "primitive" ? read_primitive_part(part, context, common)
                                       : read_stated_part(part, common);
    leaf.contact_points = leaf.outline->contact.balls.size();
    count(0, leaf.contact_points, part);
    piece = std::make_shared<Piece>(std::move(leaf));
  }
  return {std::move(piece), read_pose(part), std::move(name), part.truth_or_false("subtract")};
}

Piece PartReader::read_assembly(const JsonValue& root, const std::filesystem::path& file,
                                const PartContext& context) {
  check_schema(root);
  if (root.has("bodies") && !root.has("parts"))
    root.refuse("this is a scene, not an assembly: run it with 'inertia simulate'");
  root.allow_keys(Keys{"schema", "name", "parts"} + material_keys(), "an assembly");
  const std::string name = read_name(root);
  open_files_.push_back(file.empty() ? file : identity_of(file));
  Piece assembly = read_group(root, context);
  open_files_.pop_back();
  assembly.description = name.empty() ? file.filename().string() : name;
  assembly.file = file.string();
  return assembly;
}

Piece PartReader::read_group(const JsonValue& part, PartContext context) {
  const JsonValue list = part.at("parts");
  check_depth(++context.depth, list);
  const std::optional<double> mass = enter_group(part, context);
  std::vector<JsonValue> values = list.elements();
  count(values.size(), 0, list);
  std::vector<PlacedPart> members;
  for (JsonValue& value : values) {
    members.push_back(read(value, context, {"subtract"}));
    value = value.named(members.back().name);
  }
  const auto hole = [](const PlacedPart& member) { return member.subtracted; };
  if (std::all_of(members.begin(), members.end(), hole)) {
    list.refuse("needs at least one part that is not subtracted" +
                (values.empty() ? "" : ", to take " + values.front().path() + " from"));
  }
  const MassProperties sum = sum_of_members(members, values);
  Piece group = group_of(std::move(members), sum);
  if (std::any_of(group.members.begin(), group.members.end(), hole))
    holes_.check(group, values, context.lead, sources_.findings);
  if (!mass) return group;
  return part.blame([&] { return with_total_mass(std::move(group), *mass); });
}

PartReader::SharedPiece PartReader::read_reference(const JsonValue& part, const std::string& key,
                                                   PartContext context) {
  const JsonValue name = part.at(key);
  const std::filesystem::path file = read_file_name(name, context.folder);
  const std::filesystem::path identity = identity_of(file);
  if (std::find(open_files_.begin(), open_files_.end(), identity) != open_files_.end())
    name.refuse(fmt::format("a cycle: {} is a part of itself", file.string()));
  const std::optional<double> mass = enter_group(part, context);
  context.folder = file.parent_path();
  context.lead = file.string() + ": ";
  SharedPiece& known = assemblies_[{identity, identity_of(context.folder), context.density}];
  if (known) {
    check_depth(context.depth + known->height, name);
    count(known->descendants, known->contact_points, name);
  } else {
    name.blame([&] {
      if (!documents_.contains(identity))
        documents_.try_emplace(identity, read_json_text(file.string()), file.string());
      known = std::make_shared<Piece>(read_assembly(documents_.at(identity).root(), file, context));
      sources_.files.insert(file.string());
    });
  }
  if (!mass) return known;
  return part.blame([&] { return std::make_shared<Piece>(with_total_mass(*known, *mass)); });
}

void PartReader::count(std::size_t parts, std::size_t contact_points, const JsonValue& part) {
  parts_ += parts;
  contact_points_ += contact_points;
  if (parts_ > most_parts) {
    part.refuse(fmt::format("with every use of a file counted, there are more parts than the "
                            "limit of {}",
                            most_parts),
                ErrorCode::out_of_range);
  }
  if (contact_points_ > most_contact_points) {
    part.refuse(fmt::format("the parts' convex hulls have more corners than the limit of {} in all",
                            most_contact_points),
                ErrorCode::out_of_range);
  }
}

}  // namespace inertia
