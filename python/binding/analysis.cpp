#include <cstdint>
#include <cstring>
#include <string>
#include <tuple>
#include <vector>

#include <inertia/analyze_file.hpp>
#include <inertia/bake.hpp>
#include <inertia/material_file.hpp>
#include <inertia/mesh_io.hpp>
#include <inertia/primitive.hpp>
#include <inertia/stated.hpp>

#include "settings.hpp"
#include "texts.hpp"
#include "values.hpp"

namespace inertia::python {
namespace {

// A buffer of packed items, as inertia/_mesh.py makes it.
template <class Item>
std::vector<Item> items_in(const py::buffer& packed) {
  const py::buffer_info buffer = packed.request();
  std::vector<Item> items(buffer.size * buffer.itemsize / sizeof(Item));
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), buffer.ptr, items.size() * sizeof(Item));
  return items;
}

// A file, or a mesh in memory.
struct Source {
  std::string name;
  std::optional<Mesh> mesh;
};

Source source_from(const py::object& source) {
  if (py::isinstance<py::bytes>(source)) return {source.cast<std::string>()};
  const auto [vertices, corners, ends] =
      source.cast<std::tuple<py::buffer, py::buffer, py::buffer>>();
  return {"mesh", Mesh{.vertices = items_in<Vector3>(vertices),
                       .corners = items_in<std::uint32_t>(corners),
                       .face_ends = items_in<std::uint32_t>(ends)}};
}

py::tuple packed_triangles(const Mesh& mesh) {
  return py::make_tuple(bytes_of(mesh.vertices), bytes_of(mesh.corners));
}

// The result's texts, and a sentence for each check that failed.
py::tuple reported(const std::string& file, Analysis analysis, const Settings& settings,
                   const ShownUnits& units) {
  const Options& options = settings.options;
  py::list failed;
  for (const std::string& check :
       failed_checks(analysis, options.exact_overlap_test, options.max_error))
    failed.append(message_of(check));
  const Answer answer = answer_query({settings.about, settings.axis}, analysis.properties);
  return py::make_tuple(texts_of(MeshResult{file, std::move(analysis), answer}, units), failed);
}

py::tuple report_source(const py::object& given_source, const py::dict& given) {
  const Settings settings = read_settings(given);
  const Options& options = settings.options;
  const ShownUnits units = read_shown_units(given);
  const Source source = source_from(given_source);
  Analysis analysis = without_gil([&] {
    return source.mesh ? analyze(*source.mesh, options) : analyze_file(source.name, options);
  });
  return reported(source.name, std::move(analysis), settings, units);
}

// The arguments of inertia.Error.
py::tuple error_fields(const Error& error) {
  return py::make_tuple(message_of(error.what()), to_string(error.code()), decoded(error.file()));
}

// What reported() gives for each body with a result, and the errors of the others.
py::tuple reported_bodies(const std::string& file, const std::vector<ModelBody>& bodies,
                          const Settings& settings, const ShownUnits& units) {
  py::list results;
  py::list errors;
  for (const ModelBody& body : bodies) {
    if (body.analysis) results.append(reported(file, *body.analysis, settings, units));
    if (body.error) errors.append(error_fields(*body.error));
  }
  return py::make_tuple(results, errors);
}

py::tuple report_bodies(const std::string& file, const py::dict& given) {
  const Settings settings = read_settings(given);
  return reported_bodies(file, without_gil([&] { return analyze_bodies(file, settings.options); }),
                         settings, read_shown_units(given));
}

// For each model: what reported_bodies() gives, and its notes.
py::list bake_models(const std::string& input, const std::string& output, bool overwrite,
                     const py::dict& given) {
  const Settings settings = read_settings(given);
  const BakeOptions options{settings.options, settings.options.exact_overlap_test, overwrite};
  std::vector<BakedModel> models;
  without_gil([&] {
    return bake_all({&input, 1}, output, options,
                    [&](const BakedModel& model) { models.push_back(model); });
  });
  py::list outcomes;
  for (BakedModel& model : models) {
    if (model.error) model.bodies.push_back({.error = model.error});
    py::list notes;
    for (const std::string& note : model.notes) notes.append(message_of(model.input + ": " + note));
    outcomes.append(
        py::make_tuple(reported_bodies(model.input, model.bodies, settings, {}), notes));
  }
  return outcomes;
}

py::tuple repair_source(const py::object& given_source, const py::dict& given) {
  const Options options = read_settings(given).options;
  Source source = source_from(given_source);
  return packed_triangles(without_gil([&] {
    if (!source.mesh) source.mesh = read_mesh(source.name, {.threads = options.threads});
    return repaired_mesh(*source.mesh, options);
  }));
}

Texts report_primitive(const std::string& shape, const Primitive::Dimensions& dimensions,
                       const py::dict& given) {
  const auto [options, about, axis] = read_settings(given);
  const Primitive primitive =
      in_metres(Primitive(shape, dimensions), options.units.value_or(Unit::metre));
  return texts_of(primitive_result(primitive, options.material, options.units, {about, axis}),
                  read_shown_units(given));
}

py::tuple mesh_of_primitive(const std::string& shape, const Primitive::Dimensions& dimensions,
                            int segments) {
  return packed_triangles(without_gil([&] { return Primitive(shape, dimensions).mesh(segments); }));
}

}  // namespace

void bind_analysis(py::module_& module) {
  module.def("report", report_source);
  module.def("report_bodies", report_bodies);
  module.def("bake", bake_models);
  module.def("repaired_mesh", repair_source);
  module.def("report_primitive", report_primitive);
  module.def("mesh_of_primitive", mesh_of_primitive);
  module.def("materials_json", [](const py::dict& given) {
    return render(materials_with(read_settings(given).options.materials), {Format::json});
  });
}

}  // namespace inertia::python
