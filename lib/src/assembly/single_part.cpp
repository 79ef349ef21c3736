// The members of PartReader for a part that holds no others.

#include <variant>

#include <fmt/core.h>

#include <inertia/mesh_io.hpp>

#include "analyze/preview.hpp"
#include "analyze/up_axis.hpp"
#include "assembly/contact_shape.hpp"
#include "assembly/interior.hpp"
#include "assembly/part.hpp"
#include "assembly/part_files.hpp"
#include "assembly/primitive_piece.hpp"
#include "assembly/stated.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

// For a piece that was worked out with `options`.
Piece made_of(Piece piece, const std::optional<Material>& material, const Options& options) {
  const bool stated = (material && std::holds_alternative<Density>(*material)) ||
                      options.material || options.density_field;
  piece.provenance.density_stated = stated || !options.part_densities.empty();
  piece.provenance.density_assumed &= !stated;
  if (!material) return piece;
  if (const auto* mass = std::get_if<Mass>(&*material))
    return with_total_mass(std::move(piece), mass->kg);
  return denser(std::move(piece),
                std::get<Density>(*material).kg_per_m3 / default_density.kg_per_m3);
}

Mesh read_turned_mesh(const std::filesystem::path& file, const Options& options) {
  Mesh mesh = read_mesh(file, {.threads = options.threads});
  if (options.up) mesh = turned_up(std::move(mesh), *options.up);
  return mesh;
}

}  // namespace

std::optional<Material> PartReader::material_of(const JsonValue& part, const PartContext& context) {
  if (auto own = read_material(part); own || part.has("density_field")) return own;
  if (context.density) return Density{*context.density};
  if (default_density_) {
    sources_.defaulted.insert("density");
    return Density{*default_density_};
  }
  sources_.assumed_densities.push_back(context.lead + part.path());
  return std::nullopt;
}

Options PartReader::options_of(const JsonValue& part) {
  if (!part.has("tolerance") && (part.has("wall") || part.has("density_field")))
    sources_.defaulted.insert("tolerance");
  return with_distribution_keys(part, defaults_);
}

Piece PartReader::read_mesh_part(const JsonValue& part, const PartContext& context,
                                 const Keys& common) {
  const Keys keys = mesh_keys() + distribution_keys();
  part.allow_keys(Keys{"mesh"} + material_keys() + keys + common, "a mesh");
  for (const char* key : {"units", "fill_rule"}) {
    if (!part.has(key)) sources_.defaulted.insert(key);
  }
  std::optional<Material> material = material_of(part, context);
  const JsonValue name = part.at("mesh");
  const std::filesystem::path file = read_file_name(name, context.folder);
  Options options = with_mesh_keys(part, options_of(part));
  std::pair key{identity_of(file).string(), "mesh" + fingerprint(part, keys)};
  // Beside named densities, this one is only for the rest of the mesh and so scales nothing.
  if (!options.part_densities.empty() && material && std::holds_alternative<Density>(*material)) {
    key.second += fmt::format("{}", std::get<Density>(*material).kg_per_m3);
    options.material = std::exchange(material, std::nullopt);
  }
  if (!shapes_.contains(key)) {
    name.blame([&] {
      const Mesh mesh = read_turned_mesh(file, options);
      // The assembly's unit is only for meshes that state none.
      if (mesh.units && !part.has("units")) options.units = mesh.units;
      const Analysis analysis = analyze(mesh, options);
      Outline outline = outline_of_mesh(mesh, options, analysis);
      if (with_contact_shapes_) outline.contact = contact_shape_of(mesh, options);
      Piece& piece = shapes_.emplace(key, piece_of(analysis)).first->second;
      piece.outline = std::make_shared<Outline>(std::move(outline));
      // Few parts have holes, so the mesh is read again for those and kept for none.
      if (!options.shell) {
        piece.interior = std::make_shared<Interior>(
            [file, options] { return read_turned_mesh(file, options); }, options, analysis.units);
      }
      sources_.meshes.push_back({context.lead + name.path(), file.string(), analysis});
      sources_.files.insert(file.string());
    });
  }
  Piece piece = shapes_.at(key);
  piece.description = file.filename().string();
  piece.file = file.string();
  return part.blame([&] { return made_of(piece, material, options); });
}

Piece PartReader::read_primitive_part(const JsonValue& part, const PartContext& context,
                                      const Keys& common) {
  const std::string name = part.at("primitive").text();
  const ShapeInfo info = part.at("primitive").blame([&] { return find_shape(name).info; });
  Keys keys{"primitive"};
  for (const DimensionInfo& dimension : info.dimensions) keys.emplace_back(dimension.name);
  keys = keys + Keys{"units"} + distribution_keys();
  part.allow_keys(keys + material_keys() + common, fmt::format("the {}", info.name));
  if (info.thin && !part.has("mass") && !part.has("shell"))
    part.refuse(fmt::format("a thin {} has no volume, so it needs a mass", info.name));

  const std::optional<Material> material = material_of(part, context);
  Options options = options_of(part);
  options.units = Unit::metre;
  const std::pair key{std::string(info.name), fingerprint(part, keys)};
  if (!shapes_.contains(key)) {
    Primitive::Dimensions dimensions;
    for (const DimensionInfo& dimension : info.dimensions) {
      const std::string length(dimension.name);
      dimensions[length] = part.at(length).numbers();
    }
    const Unit unit = read_units(part).value_or(Unit::metre);
    part.blame([&] {
      const Primitive primitive = in_metres({name, dimensions}, unit);
      Outline outline = outline_of_primitive(primitive);
      if (with_contact_shapes_) outline.contact = contact_shape_of(primitive);
      Piece& piece = shapes_.emplace(key, piece_of_primitive(primitive, options)).first->second;
      piece.outline = std::make_shared<Outline>(std::move(outline));
      if (!options.shell && !info.thin)
        piece.interior = std::make_shared<Interior>(primitive, options);
      if (options.preview && !piece.preview)
        piece.preview = std::make_shared<ShapePreview>(ShapePreview{.primitive = primitive});
      piece.description = info.name;
      piece.provenance.density_assumed = true;
    });
  }
  return part.blame([&] { return made_of(shapes_.at(key), material, options); });
}

Piece PartReader::read_stated_part(const JsonValue& part, const Keys& common) const {
  part.allow_keys(
      Keys{"mesh", "primitive", "parts", "assembly", "mass", "inertia", "center_of_mass"} + common,
      "a part with no shape");
  if (!part.has("mass")) part.refuse("give one of mesh, primitive, parts, assembly and mass");
  Piece piece = piece_of(read_stated_values(part), 0, 0);
  const Vector3 center = piece.properties.center_of_mass();
  Outline outline{Bounds(center)};
  if (with_contact_shapes_) outline.contact.balls.push_back({center});
  piece.outline = std::make_shared<Outline>(std::move(outline));
  piece.description = part.has("inertia") ? "stated inertia" : "point mass";
  piece.provenance.density_stated = true;
  piece.provenance.size_unknown = part.has("inertia");
  return piece;
}

}  // namespace inertia
