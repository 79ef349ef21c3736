// The functions that weigh a mesh or a primitive.

#include <array>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <inertia/buffers.hpp>
#include <inertia/primitive.hpp>

#include "c_api/guard.hpp"
#include "c_api/plain_body.hpp"
#include "core/triangles.hpp"
#include "core/utf8.hpp"
#include "primitives/closed_forms.hpp"

namespace inertia::c_api {
namespace {

// The sizes in the first version, which stay as they are when fields are added.
constexpr std::size_t first_mesh_size = offsetof(inertia_mesh, triangle_stride) + sizeof(size_t);
constexpr std::size_t first_options_size = offsetof(inertia_options, max_error) + sizeof(double);
constexpr std::size_t first_result_size = offsetof(inertia_result, density) + sizeof(double);

// Each struct ends with its last field: a later one in its padding would not change its size.
static_assert(sizeof(inertia_mesh) == first_mesh_size);
static_assert(sizeof(inertia_options) == first_options_size);
static_assert(sizeof(inertia_result) == first_result_size);

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::invalid_argument, cause);
}

inertia_options read_options(const inertia_options* given) {
  if (given == nullptr) return {};
  const auto options = SizedStruct(given, first_options_size, "options").read<inertia_options>();
  if ((options.flags & ~std::uint64_t{INERTIA_REPAIR | INERTIA_EXACT_ARITHMETIC}) != 0) {
    throw Unsupported(fmt::format("`flags` is {:#x}, and has one that version {} does not know",
                                  options.flags, inertia_version()));
  }
  if (options.density != 0 && options.mass != 0) refuse("give `density` or `mass`, and not both");
  return options;
}

Material material_of(const inertia_options& options) {
  if (options.mass != 0) return Mass{options.mass};
  return options.density != 0 ? Density{options.density} : default_density;
}

Unit unit_of(const inertia_options& options) {
  constexpr std::array units{Unit::metre,      Unit::centimetre, Unit::millimetre,
                             Unit::micrometre, Unit::inch,       Unit::foot};
  if (options.units < 0 || options.units >= std::ssize(units))
    refuse(fmt::format("`units` is {}, which is no INERTIA_UNIT_ constant", options.units));
  return units[options.units];
}

BufferOptions buffer_options_of(const inertia_options& options) {
  return {.material = material_of(options),
          .units = unit_of(options),
          .scale = options.scale != nullptr ? Vector3(options.scale) : Vector3(1, 1, 1),
          .exact = (options.flags & INERTIA_EXACT_ARITHMETIC) != 0,
          .threads = options.threads,
          .repair = (options.flags & INERTIA_REPAIR) != 0,
          .max_error = options.max_error != 0 ? std::optional(options.max_error) : std::nullopt};
}

VertexBuffer vertices_of(const inertia_mesh& mesh) {
  if (mesh.vertex_type != INERTIA_FLOAT32 && mesh.vertex_type != INERTIA_FLOAT64)
    refuse("`vertex_type` must be INERTIA_FLOAT32 or INERTIA_FLOAT64");
  return {mesh.vertices,
          mesh.vertex_type == INERTIA_FLOAT32 ? CoordinateType::float32 : CoordinateType::float64,
          mesh.vertex_count, mesh.vertex_stride};
}

/// For a mesh without indices, they are made in `storage`.
IndexBuffer indices_of(const inertia_mesh& mesh, std::vector<Index>& storage) {
  if (mesh.index_type == INERTIA_UINT16 || mesh.index_type == INERTIA_UINT32) {
    return {mesh.indices, mesh.index_type == INERTIA_UINT16 ? IndexType::uint16 : IndexType::uint32,
            mesh.index_count, mesh.triangle_stride};
  }
  if (mesh.index_type != INERTIA_NO_INDICES)
    refuse("`index_type` must be INERTIA_UINT16, INERTIA_UINT32 or INERTIA_NO_INDICES");
  if (mesh.index_count != 0) refuse("with INERTIA_NO_INDICES, `index_count` must be 0");
  if (mesh.vertex_count >= no_index)
    throw Error(ErrorCode::out_of_range, "the mesh is too large: the limit is 2^32 - 2 vertices");
  if (mesh.vertex_count % 3 != 0) {
    throw Error(
        ErrorCode::malformed,
        fmt::format("there are {} vertices, and not three for each triangle", mesh.vertex_count));
  }
  storage.resize(mesh.vertex_count);
  std::iota(storage.begin(), storage.end(), Index{0});
  return {storage.data(), storage.size()};
}

Primitive primitive_of(const char* name, const double* lengths, std::size_t count) {
  const ShapeInfo& shape = find_shape(as_utf8(name)).info;
  std::size_t wanted = 0;
  std::vector<std::string_view> names;
  for (const DimensionInfo& dimension : shape.dimensions) {
    wanted += dimension.count;
    names.push_back(dimension.name);
  }
  if (count != wanted) {
    refuse(fmt::format("the {} takes {} number{}, for its {}, and not {}", shape.name, wanted,
                       wanted == 1 ? "" : "s", fmt::join(names, ", "), count));
  }
  Primitive::Dimensions dimensions;
  for (const DimensionInfo& dimension : shape.dimensions) {
    for (int i = 0; i < dimension.count; ++i)
      dimensions[std::string(dimension.name)].push_back(*lengths++);
  }
  return {shape.name, dimensions};
}

std::int32_t plain_status(Status status) {
  if (status == Status::exact) return INERTIA_STATUS_EXACT;
  return status == Status::repaired ? INERTIA_STATUS_REPAIRED : INERTIA_STATUS_ESTIMATED;
}

inertia_result plain_result(const BufferAnalysis& analysis, const inertia_options& options) {
  const double mass = analysis.properties.mass();
  const auto [lowest, highest] = analysis.mass_range.value_or(std::array{mass, mass});
  std::uint32_t notes = 0;
  if (options.density == 0 && options.mass == 0) notes |= INERTIA_DENSITY_ASSUMED;
  if (analysis.shells_may_overlap) notes |= INERTIA_SHELLS_MAY_OVERLAP;
  return {.finding_count = analysis.findings.size(),
          .status = plain_status(analysis.status),
          .notes = notes,
          .body = plain_body(analysis.properties),
          .principal = plain_principal(analysis.properties),
          .relative_error = analysis.relative_error,
          .mass_range = {lowest, highest},
          .volume = analysis.volume,
          .surface_area = analysis.surface_area,
          .density = analysis.density};
}

void tell(const Finding& finding, const inertia_options& options) {
  if (options.on_finding == nullptr) return;
  std::vector<inertia_box> places(finding.places.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    Vector3::Map(places[i].min) = finding.places[i].min();
    Vector3::Map(places[i].max) = finding.places[i].max();
  }
  const inertia_finding plain{.struct_size = sizeof plain,
                              .code = finding.code.c_str(),
                              .message = finding.message.c_str(),
                              .count = finding.count,
                              .places = places.data(),
                              .place_count = places.size(),
                              .size = finding.size.value_or(-1),
                              .effect = finding.effect.value_or(-1)};
  options.on_finding(&plain, options.context);
}

}  // namespace

extern "C" {

inertia_code inertia_analyze(const inertia_mesh* mesh, const inertia_options* options,
                             inertia_result* result, inertia_error* error) {
  return guarded(error, [&] {
    const auto triangles = SizedStruct(mesh, first_mesh_size, "mesh").read<inertia_mesh>();
    const inertia_options asked = read_options(options);
    const SizedStruct output(result, first_result_size, "result");
    const BufferOptions how = buffer_options_of(asked);
    const VertexBuffer vertices = vertices_of(triangles);
    std::vector<Index> storage;
    const BufferAnalysis analysis = analyze_buffers(vertices, indices_of(triangles, storage), how);
    for (const Finding& finding : analysis.findings) tell(finding, asked);
    output.write(plain_result(analysis, asked), result);
  });
}

inertia_code inertia_primitive(const char* shape, const double* dimensions, size_t dimension_count,
                               const inertia_options* options, inertia_result* result,
                               inertia_error* error) {
  return guarded(error, [&] {
    const inertia_options asked = read_options(options);
    const SizedStruct output(result, first_result_size, "result");
    if (asked.scale != nullptr)
      refuse("a primitive takes no `scale`: scale its dimensions, or use inertia_body_scale()");
    // The unit applies to the results. Rounding a thin tube's radii would change its wall.
    const Primitive primitive =
        primitive_of(required(shape, "shape"), required(dimensions, "dimensions"), dimension_count);
    const double unit = metres_per(unit_of(asked));
    const double volume = primitive.volume() * unit * unit * unit;
    MassProperties body = primitive.mass_properties(material_of(asked)).scaled(unit);
    if (asked.mass != 0) body = body.with_mass(asked.mass);
    const double density = volume > 0 ? body.mass() / volume : 0;
    const BufferAnalysis analysis{
        .properties = body,
        .relative_error = (unit == 1 ? 1 : 2) * closed_form_error,
        .volume = volume,
        .surface_area = primitive.surface_area() * unit * unit,
        .density = asked.mass != 0 ? density : std::get<Density>(material_of(asked)).kg_per_m3};
    output.write(plain_result(analysis, asked), result);
  });
}

inertia_code inertia_material_density(const char* material, double* density, inertia_error* error) {
  return guarded(error, [&] {
    *required(density, "density") = density_of(as_utf8(required(material, "material"))).kg_per_m3;
  });
}

}  // extern "C"
}  // namespace inertia::c_api
