#include <fmt/core.h>

#include <inertia/catalog.hpp>
#include <inertia/mesh_io.hpp>
#include <inertia/primitive.hpp>
#include <inertia/stated.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "shape_options.hpp"

namespace inertia::cli {
namespace {

constexpr int default_segments = 64;

// But for the output and --materials, whatever the library refuses is a fault of the command line.
ExitStatus run_primitive(const Arguments& arguments) try {
  if (arguments.operands().size() != 1)
    throw UsageError("name one shape, as in: inertia primitive box --size 1,2,3");
  const Format format = read_format(arguments, Blocks::offered);
  const auto file = read_output_file(arguments);
  const auto mesh_file = arguments.text("mesh");
  const auto segments = arguments.whole_number("segments", fewest_segments, most_segments);
  if (segments && !mesh_file) throw UsageError("--segments needs --mesh");
  if (file && mesh_file && is_same_file(*file, *mesh_file))
    throw UsageError("--mesh and --output name the same file");
  if (mesh_file) protect_model(*mesh_file, OutputKind::mesh);

  const Style style = read_style(arguments, format);
  const auto [options, about, axis] = read_settings(arguments);
  const auto unit = options.units;
  const Primitive as_given(arguments.operands().front(),
                           read_dimensions(arguments, unit.value_or(Unit::metre)));
  const PrimitiveResult result = primitive_result(in_metres(as_given, unit.value_or(Unit::metre)),
                                                  options.material, unit, {about, axis});
  Output output(file);
  if (mesh_file)
    write_mesh(*mesh_file, as_given.mesh(static_cast<int>(segments.value_or(default_segments))));
  output.write(render(result, style));
  output.commit();
  report_text_output(arguments, format, Blocks::offered);
  if (format != Format::text && format != Format::json) {
    for (const Finding& finding : result.findings)
      print_message(finding.code + ": " + finding.message);
  }
  report_left_out(arguments, format, {"about", "axis"});
  if (const auto block = block_format(format)) {
    for (const std::string& caveat : block_caveats(result.properties, *block))
      print_message(caveat);
  }
  return ExitStatus::done;
} catch (const Error& error) {
  if (error.code() == ErrorCode::cannot_write || error.file() == arguments.text("materials")) throw;
  throw UsageError(error.what());
}

constexpr const char* primitive_notes = R"(
The bounding box is centred on the origin, the axis is z, and a tip or dome
points towards +z.

Examples:
  inertia primitive box --size 0.1,0.2,0.3 --mass 2
  inertia primitive tube --radius 9 --inner-radius 8 --height 50 --units mm
  inertia primitive rod --length 1 --mass 0.5 --about 0,0,0.5 --axis 1,0,0
  inertia primitive cone --radius 0.02 --height 0.1 --mass 0.3 --format mjcf
  inertia primitive sphere --radius 1 --mesh ball.obj --segments 128
)";

}  // namespace

Command primitive_command() {
  OptionGroup dimensions = dimension_options();
  dimensions.options.push_back(unit_option());
  const OptionGroup mesh{
      "Mesh",
      {{"mesh", "FILE", "also write a mesh (.obj, .off or .stl), in the unit of the dimensions"},
       {"segments", "N", fmt::format("steps to a full circle (default: {})", default_segments)}}};
  return {"primitive",
          "SHAPE",
          "Mass properties of a shape, in closed form",
          {dimensions, material_options(), query_options(), mesh,
           with_shown_units(output_options(Blocks::offered))},
          shapes_help() + primitive_notes,
          run_primitive};
}

}  // namespace inertia::cli
