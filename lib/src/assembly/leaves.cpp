// The members of PartAnalyzer for a part that holds no others.

#include <filesystem>
#include <variant>

#include <fmt/core.h>

#include "analyze/preview.hpp"
#include "analyze/up_axis.hpp"
#include "assembly/analyzed_primitive.hpp"
#include "assembly/contact_shape.hpp"
#include "assembly/extent.hpp"
#include "assembly/interior.hpp"
#include "assembly/part_analyzer.hpp"
#include "assembly/suspects.hpp"
#include "core/chosen_faces.hpp"
#include "mass_model/options.hpp"
#include "mesh_io/cad_model.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

// For a shape that was worked out with `options`.
AnalyzedShape made_of(AnalyzedShape shape, const std::optional<Material>& material,
                      const Options& options) {
  const bool stated = (material && std::holds_alternative<Density>(*material)) ||
                      options.material || options.density_field;
  shape.provenance.density_stated |= stated || !options.part_densities.empty();
  shape.provenance.density_assumed &= !stated;
  if (!material) return shape;
  if (const auto* mass = std::get_if<Mass>(&*material))
    return with_total_mass(std::move(shape), mass->kg);
  return denser(std::move(shape),
                std::get<Density>(*material).kg_per_m3 / default_density.kg_per_m3);
}

Mesh upright_mesh(const PartShape& shape, std::optional<UpAxis> up) {
  const auto* read = std::get_if<PartShape::MeshReader>(&shape.content());
  Mesh mesh = read != nullptr ? (*read)() : std::get<Mesh>(shape.content());
  if (up) mesh = turned_up(std::move(mesh), *up);
  return mesh;
}

Mesh kept_faces(Mesh all, const std::vector<std::string>& only,
                const std::vector<std::string>& exclude) {
  return only.empty() && exclude.empty() ? std::move(all) : chosen_faces(all, only, exclude);
}

}  // namespace

Options PartAnalyzer::options_of(const AssemblyPart& part, const Location& where) {
  Options options = defaults_;
  Options plain;
  where.blame([&] {
    if (const PartShape::Setup& setup = part.shape.setup()) {
      setup(options);
      setup(plain);
    }
    if (options.material)
      throw Error(ErrorCode::malformed, "the material belongs to the part, not to its options");
    options.material = part.material;
    check_options(options);
    options.material.reset();
  });
  // What the setup states comes out the same from other defaults.
  if (plain.tolerance != options.tolerance &&
      (options.wall || options.print_settings || options.density_field))
    sources_.defaulted.insert("tolerance");
  if (!std::holds_alternative<Primitive>(part.shape.content())) {
    if (plain.fill_rule != options.fill_rule) sources_.defaulted.insert("fill_rule");
    if (!options.units) sources_.defaulted.insert("units");
  }
  return options;
}

std::optional<Material> PartAnalyzer::material_of(const AssemblyPart& part, const Options& options,
                                                  const Location& where, const Context& context) {
  if (part.material || options.density_field || options.print_settings) return part.material;
  if (context.density) return Density{*context.density};
  if (default_density_) {
    sources_.defaulted.insert("density");
    return Density{*default_density_};
  }
  sources_.assumed_densities.push_back(context.lead + where.path());
  return std::nullopt;
}

AnalyzedShape PartAnalyzer::mesh(const AssemblyPart& part, const Location& where,
                                 const Context& context) {
  Options options = options_of(part, where);
  const Location key = where.member("mesh");
  std::optional<Mesh> loaded;
  const auto [file, is_new] = states_densities_.try_emplace(&part.shape.content());
  if (is_new) {
    loaded = key.blame([&] { return upright_mesh(part.shape, options.up); });
    file->second = states_densities(*loaded);
  }
  const bool has_own_densities = file->second;
  std::optional<Material> material = part.material;
  if (!has_own_densities || context.density || default_density_)
    material = material_of(part, options, where, context);
  const std::string name = material && !part.material ? context.material_name : part.material_name;
  // Beside named densities, this one is only for the rest of the mesh and so scales nothing.
  // Nor does one that takes the place of a project's or of a CAD file's.
  std::optional<double> density_of_rest;
  if ((!options.part_densities.empty() || options.print_settings || has_own_densities) &&
      material && std::holds_alternative<Density>(*material)) {
    density_of_rest = std::get<Density>(*material).kg_per_m3;
    options.material = std::exchange(material, std::nullopt);
  }
  SharedShape& shared = known(part.shape, density_of_rest);
  if (!shared) {
    key.blame([&] {
      const auto load = [shape = part.shape, up = options.up, only = options.only,
                         exclude = options.exclude] {
        return kept_faces(upright_mesh(shape, up), only, exclude);
      };
      Mesh faces = loaded ? std::move(*loaded) : upright_mesh(part.shape, options.up);
      // The assembly's unit is only for meshes that state none.
      if (!options.units && !faces.units) options.units = default_units_;
      Analysis analysis = analyze(faces, options);
      faces = kept_faces(std::move(faces), options.only, options.exclude);
      // A mass may yet scale the field.
      if (options.density_field) std::erase_if(analysis.findings, is_about_density);
      Extent extent = extent_of_mesh(faces, options, analysis);
      if (with_contact_shapes_) extent.contact = contact_shape_of(faces, options);
      AnalyzedShape shape = shape_of(analysis);
      shape.provenance.density_stated = has_own_densities;
      shape.file = faces.source;
      shape.mesh_index = sources_.meshes.size();
      shape.extent = std::make_shared<Extent>(std::move(extent));
      // Few parts have anything subtracted, so the mesh is loaded again for those and kept for
      // none.
      if (!options.shell)
        shape.interior = std::make_shared<Interior>(load, options, analysis.units);
      sources_.meshes.push_back({context.lead + key.path(),
                                 part.mesh_file.empty() ? faces.source : part.mesh_file, analysis});
      shared = std::make_shared<AnalyzedShape>(std::move(shape));
    });
  }
  AnalyzedShape shape = *shared;
  shape.material = name;
  if (!part.mesh_file.empty()) shape.file = part.mesh_file;
  shape.description =
      shape.file.empty() ? "mesh" : std::filesystem::path(shape.file).filename().string();
  return where.blame([&] { return made_of(std::move(shape), material, options); });
}

AnalyzedShape PartAnalyzer::primitive(const AssemblyPart& part, const Location& where,
                                      const Context& context) {
  const auto& given = std::get<Primitive>(part.shape.content());
  const ShapeInfo& info = find_shape(given.shape()).info;
  Options options = options_of(part, where);
  if (options.units || options.scale != Vector3::Ones() || options.up ||
      !options.part_densities.empty() || !options.only.empty() || !options.exclude.empty())
    where.refuse("a primitive takes no units, scale, up axis or named densities or objects");
  if (info.thin && !options.shell &&
      !(part.material && std::holds_alternative<Mass>(*part.material)))
    where.refuse(fmt::format("a thin {} has no volume, so it needs a mass", info.name));
  options.units = Unit::metre;
  const std::optional<Material> material = material_of(part, options, where, context);
  return where.blame([&] {
    SharedShape& shared = known(part.shape);
    if (!shared) {
      Extent extent = extent_of_primitive(given);
      if (with_contact_shapes_) extent.contact = contact_shape_of(given);
      AnalyzedShape shape = analyze_primitive(given, options);
      shape.extent = std::make_shared<Extent>(std::move(extent));
      if (!options.shell && !info.thin) shape.interior = std::make_shared<Interior>(given, options);
      if (options.preview && !shape.preview)
        shape.preview = std::make_shared<ShapePreview>(
            ShapePreview{.primitive = given, .model = mass_model_of(options)});
      shape.description = info.name;
      shape.provenance.density_assumed = true;
      shared = std::make_shared<AnalyzedShape>(std::move(shape));
    }
    AnalyzedShape shape = made_of(*shared, material, options);
    shape.material = material && !part.material ? context.material_name : part.material_name;
    return shape;
  });
}

AnalyzedShape PartAnalyzer::stated(const AssemblyPart& part, const Location& where) const {
  if (part.material) where.refuse("stated values take no material");
  const auto* point = std::get_if<PointMass>(&part.shape.content());
  const MassProperties properties = where.blame([&] {
    return point != nullptr ? MassProperties(point->kg, point->center, Matrix3::Zero())
                            : std::get<MassProperties>(part.shape.content());
  });
  AnalyzedShape shape = shape_of(properties, 0, 0);
  Extent extent{Bounds(properties.center_of_mass())};
  if (with_contact_shapes_) extent.contact.balls.push_back({properties.center_of_mass()});
  shape.extent = std::make_shared<Extent>(std::move(extent));
  shape.description = point != nullptr ? "point mass" : "stated inertia";
  shape.provenance.density_stated = true;
  shape.provenance.size_unknown = point == nullptr;
  return shape;
}

}  // namespace inertia
