#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze_file.hpp>
#include <inertia/primitive.hpp>
#include <inertia/robot.hpp>

#include <inertia/robot_output.hpp>
#include "assembly/stated.hpp"
#include "settings.hpp"
#include "values.hpp"
#include "write/json.hpp"
#include "write/output_format.hpp"
#include "write/text.hpp"

// Results cross as the text that the command line prints, so the two cannot differ.
namespace inertia::python {
namespace {

using Texts = std::map<std::string, std::string>;

py::dict decoded_texts(const Texts& texts) {
  py::dict decoded_ones;
  for (const auto& [name, text] : texts) decoded_ones[name.c_str()] = decoded(text);
  return decoded_ones;
}

template <class Result>
Texts in_each_format(const Result& result, std::string (*OutputFormat::*writer)(const Result&)) {
  Texts texts;
  for (const OutputFormat& format : output_formats()) {
    if (format.name != "csv") texts.emplace(format.name, (format.*writer)(result));
  }
  return texts;
}

// The result's texts, and a sentence for each check that failed.
template <class Analyze>
py::tuple report(const std::string& name, const py::dict& given, const Analyze& analyze_with) {
  const Settings settings = read_settings(given);
  std::vector<std::string> failed;
  const Texts texts = without_gil([&] {
    const Analysis analysis = analyze_with(settings.options);
    failed = failed_checks(analysis, settings.strict);
    return in_each_format(
        MeshResult{name, analysis, answer_query(settings.query, analysis.properties)},
        &OutputFormat::result);
  });
  return py::make_tuple(decoded_texts(texts), failed);
}

py::tuple report_file(const std::string& file, const py::dict& given) {
  return report(file, given, [&](const Options& options) { return analyze_file(file, options); });
}

// A buffer of packed items, as inertia/_mesh.py makes it.
template <class Item>
std::vector<Item> items_in(const py::buffer_info& buffer) {
  std::vector<Item> items(buffer.size * buffer.itemsize / sizeof(Item));
  if (!items.empty())
    std::memcpy(static_cast<void*>(items.data()), buffer.ptr, items.size() * sizeof(Item));
  return items;
}

template <class Item>
py::bytes bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

py::tuple report_mesh(const py::buffer& vertices, const py::buffer& corners,
                      const py::buffer& face_ends, const py::dict& given) {
  const py::buffer_info points = vertices.request();
  const py::buffer_info indices = corners.request();
  const py::buffer_info ends = face_ends.request();
  return report("mesh", given, [&](const Options& options) {
    return analyze(Mesh{.vertices = items_in<Vector3>(points),
                        .corners = items_in<std::uint32_t>(indices),
                        .face_ends = items_in<std::uint32_t>(ends)},
                   options);
  });
}

py::dict report_primitive(const std::string& shape, const Primitive::Dimensions& dimensions,
                          const py::dict& given) {
  const auto [options, query, strict] = read_settings(given);
  const Primitive primitive =
      in_metres(Primitive(shape, dimensions), options.units.value_or(Unit::metre));
  return decoded_texts(
      in_each_format(primitive_result(primitive, options.material, options.units, query),
                     &OutputFormat::primitive));
}

py::tuple mesh_of_primitive(const std::string& shape, const Primitive::Dimensions& dimensions,
                            int segments) {
  const Mesh mesh = without_gil([&] { return Primitive(shape, dimensions).mesh(segments); });
  return py::make_tuple(bytes_of(mesh.vertices), bytes_of(mesh.corners));
}

// The audit's texts, and those of each link's computed result.
py::tuple report_robot(const std::string& file, const std::map<std::string, std::string>& packages,
                       const std::string& geometry, unsigned threads) {
  RobotOptions options{.packages = {packages.begin(), packages.end()}, .threads = threads};
  if (geometry == "visual") options.geometry = RobotGeometry::visual;
  if (geometry == "collision") options.geometry = RobotGeometry::collision;
  const RobotAudit audit = without_gil([&] { return audit_robot(file, options); });
  py::dict computed;
  for (const LinkAudit& link : audit.links) {
    if (!link.computed) continue;
    // The name is spelt as in the JSON.
    computed[py::bytes(link.name).attr("decode")("utf-8", "replace")] =
        decoded_texts(in_each_format(MeshResult{file, *link.computed, {}}, &OutputFormat::result));
  }
  return py::make_tuple(
      decoded_texts({{"json", audit_json(file, audit)}, {"text", audit_text(file, audit)}}),
      computed);
}

}  // namespace

void bind_analysis(py::module_& module) {
  module.def("report_file", report_file);
  module.def("report_mesh", report_mesh);
  module.def("report_primitive", report_primitive);
  module.def("mesh_of_primitive", mesh_of_primitive);
  module.def("report_robot", report_robot);
  module.def("materials_json", [] { return to_json(materials()); });
}

}  // namespace inertia::python
