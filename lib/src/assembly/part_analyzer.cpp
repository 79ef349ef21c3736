// The members of PartAnalyzer for groups. Those for the parts that hold no others are in
// leaves.cpp.

#include "assembly/part_analyzer.hpp"

#include <algorithm>
#include <filesystem>
#include <variant>

#include <fmt/core.h>

#include <inertia/orientation.hpp>

#include "assembly/suspects.hpp"
#include "core/arguments.hpp"
#include "core/material.hpp"

namespace inertia {
namespace {

constexpr int most_part_depth = 16;
constexpr std::size_t most_parts = 100'000;
constexpr std::size_t most_contact_points = 10'000'000;

Pose checked_pose(const Pose& pose) {
  argument::check_finite(pose.position, "position");
  return {pose.position, Orientation::from_quaternion(pose.rotation).quaternion()};
}

std::string description_of(const Assembly& assembly) {
  if (!assembly.name.empty()) return assembly.name;
  return assembly.source.empty() ? "group"
                                 : std::filesystem::path(assembly.source).filename().string();
}

}  // namespace

void check_part_depth(int depth, const Location& where) {
  if (depth <= most_part_depth) return;
  where.refuse(fmt::format("parts are nested deeper than the limit of {}", most_part_depth),
               ErrorCode::out_of_range);
}

void check_part_count(std::size_t parts, const Location& where) {
  if (parts <= most_parts) return;
  where.refuse(
      fmt::format("with every use of a file counted, there are more parts than the limit of {}",
                  most_parts),
      ErrorCode::out_of_range);
}

std::optional<double> PartAnalyzer::Context::enter(const std::optional<Material>& material,
                                                   const std::string& name, const Location& where) {
  if (!material) return std::nullopt;
  where.blame([&] { check_material(*material); });
  if (const auto* mass = std::get_if<Mass>(&*material)) return mass->kg;
  density = std::get<Density>(*material).kg_per_m3;
  material_name = name;
  return std::nullopt;
}

PartAnalyzer::PartAnalyzer(Options defaults, bool with_contact_shapes)
    : defaults_(std::move(defaults)),
      default_units_(std::exchange(defaults_.units, std::nullopt)),
      with_contact_shapes_(with_contact_shapes) {
  const std::optional<Material> material = std::exchange(defaults_.material, std::nullopt);
  if (material && std::holds_alternative<Density>(*material))
    default_density_ = std::get<Density>(*material).kg_per_m3;
  defaults_.parts = false;
  defaults_.materials.clear();
}

AnalyzedShape PartAnalyzer::whole(const Assembly& assembly) {
  return sum(assembly, Location(assembly.source), {});
}

PlacedPart PartAnalyzer::body(const AssemblyPart& part, const Location& where) {
  PlacedPart placed = place(part, where.named(part.name), {});
  note_suspect_density(*placed.shape, where.named(part.name), sources_.findings);
  return placed;
}

PlacedPart PartAnalyzer::place(const AssemblyPart& part, const Location& where, Context context) {
  const Pose pose = where.blame([&] { return checked_pose(part.pose); });
  context.whole_from_shape = context.whole_from_shape * pose;
  const PartShape::Content& content = part.shape.content();
  const bool is_group = std::holds_alternative<Assembly>(content);
  const bool is_stated =
      std::holds_alternative<MassProperties>(content) || std::holds_alternative<PointMass>(content);
  if ((is_group || is_stated) && part.shape.setup())
    where.refuse("only a mesh or a primitive takes options");
  if (is_group) return {group(part, where, std::move(context)), pose, part.name, part.subtracted};

  AnalyzedShape leaf = is_stated ? stated(part, where)
                       : std::holds_alternative<Primitive>(content)
                           ? primitive(part, where, context)
                           : mesh(part, where, context);
  leaf.contact_points = leaf.extent->contact.balls.size();
  count(0, leaf.contact_points, where);
  return {std::make_shared<AnalyzedShape>(std::move(leaf)), pose, part.name, part.subtracted};
}

PartAnalyzer::SharedShape PartAnalyzer::group(const AssemblyPart& part, const Location& where,
                                              Context context) {
  const auto& assembly = std::get<Assembly>(part.shape.content());
  const std::optional<double> mass = context.enter(part.material, part.material_name, where);
  const Location key = where.member(assembly.source.empty()  ? "parts"
                                    : part.mesh_file.empty() ? "assembly"
                                                             : "mesh");
  SharedShape& shape = known(part.shape, context.density);
  if (shape) {
    check_part_depth(context.depth + shape->height, key);
    count(shape->descendants, shape->contact_points, key);
  } else if (assembly.source.empty()) {
    shape = std::make_shared<AnalyzedShape>(sum(assembly, where, context));
  } else {
    // Paths start anew in each source.
    context.lead = assembly.source + ": ";
    shape = std::make_shared<AnalyzedShape>(
        key.blame([&] { return sum(assembly, Location(assembly.source), context); }));
  }
  if (!mass) return shape;
  return where.blame(
      [&] { return std::make_shared<AnalyzedShape>(with_total_mass(*shape, *mass)); });
}

AnalyzedShape PartAnalyzer::sum(const Assembly& assembly, const Location& where, Context context) {
  const Location list = where.member("parts");
  check_part_depth(++context.depth, list);
  const std::optional<double> mass =
      context.enter(assembly.material, assembly.material_name, where);
  count(assembly.parts.size(), 0, list);
  std::vector<Location> locations;
  std::vector<PlacedPart> members;
  for (const AssemblyPart& part : assembly.parts) {
    locations.push_back(list.element(members.size()).named(part.name));
    members.push_back(place(part, locations.back(), context));
  }
  if (std::ranges::all_of(members, &PlacedPart::subtracted)) {
    list.refuse("needs at least one part that is not subtracted" +
                (members.empty() ? "" : ", to take " + locations.front().path() + " from"));
  }
  AnalyzedShape shape = group_of(std::move(members), locations);
  shape.description = description_of(assembly);
  shape.file = assembly.source;
  note_suspect_positions(assembly, shape, locations, context.lead, sources_.findings);
  if (std::ranges::any_of(shape.members, &PlacedPart::subtracted)) {
    subtractions_.check(shape, locations, context.lead, context.whole_from_shape,
                        sources_.findings);
  }
  if (!mass) return shape;
  return where.blame([&] { return with_total_mass(std::move(shape), *mass); });
}

PartAnalyzer::SharedShape& PartAnalyzer::known(const PartShape& shape,
                                               std::optional<double> density) {
  return known_.try_emplace({&shape.content(), density}, shape, nullptr).first->second.second;
}

void PartAnalyzer::count(std::size_t parts, std::size_t contact_points, const Location& where) {
  check_part_count(parts_ += parts, where);
  contact_points_ += contact_points;
  if (contact_points_ <= most_contact_points) return;
  where.refuse(fmt::format("the parts' convex hulls have more corners than the limit of {} in all",
                           most_contact_points),
               ErrorCode::out_of_range);
}

}  // namespace inertia
