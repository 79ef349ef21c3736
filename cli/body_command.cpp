#include <fmt/core.h>

#include <inertia/analyze.hpp>
#include <inertia/contact.hpp>
#include <inertia/rigid_body.hpp>
#include <inertia/stated.hpp>

#include "command.hpp"
#include "inputs.hpp"
#include "option_groups.hpp"
#include "output.hpp"
#include "shape_options.hpp"

namespace inertia::cli {
namespace {

struct BodyJob {
  Orientation orientation;
  Frame frame;
  Vector3 velocity;
  Vector3 angular_velocity;
  std::optional<Vector3> impulse;
  Vector3 at;
  std::optional<Contact> contact;
};

// For work in which no file can be at fault.
template <class Work>
auto blame_usage(const Work& work, const std::string& lead = "") {
  try {
    return work();
  } catch (const Error& error) {
    throw UsageError(lead + error.what());
  }
}

void require_for(const Arguments& arguments, const std::string& name, const std::string& needed) {
  if (arguments.has(name) && !arguments.has(needed))
    throw UsageError(fmt::format("--{} needs --{}", name, needed));
}

Orientation read_orientation(const Arguments& arguments) {
  arguments.allow_one_of({"rotation", "quaternion", "matrix"});
  if (const auto rotation = read_vector(arguments, "rotation", Quantity::angle))
    return blame_usage([&] { return Orientation::from_axis_angle(*rotation); }, "--rotation: ");
  if (const auto values = arguments.numbers("quaternion")) {
    if (values->size() != 4) arguments.refuse("quaternion", "four numbers in one word: W,X,Y,Z");
    const Quaternion quaternion(values->at(0), values->at(1), values->at(2), values->at(3));
    return blame_usage([&] { return Orientation::from_quaternion(quaternion); }, "--quaternion: ");
  }
  if (const auto values = arguments.numbers("matrix")) {
    if (values->size() != 9) arguments.refuse("matrix", "nine numbers in one word, by rows");
    const Matrix3 matrix = Matrix3::Map(values->data()).transpose();
    return blame_usage([&] { return Orientation::from_matrix(matrix); }, "--matrix: ");
  }
  return {};
}

Frame read_frame(const Arguments& arguments) {
  const std::string name = arguments.text("frame").value_or("world");
  if (name == "body") return Frame::body;
  if (name != "world") arguments.refuse("frame", "world or body");
  return Frame::world;
}

std::optional<Contact> read_contact(const Arguments& arguments) {
  require_for(arguments, "contact", "normal");
  require_for(arguments, "normal", "contact");
  const auto point = read_vector(arguments, "contact", Quantity::length);
  const auto normal = read_vector(arguments, "normal");
  if (!point || !normal) return std::nullopt;
  if (*normal == Vector3::Zero()) arguments.refuse("normal", "a direction of some length");
  return Contact{*point, *normal};
}

BodyJob read_body_job(const Arguments& arguments) {
  require_for(arguments, "at", "impulse");
  const auto or_zero = [&](const char* name, Quantity quantity) {
    return read_vector(arguments, name, quantity).value_or(Vector3::Zero());
  };
  return {.orientation = read_orientation(arguments),
          .frame = read_frame(arguments),
          .velocity = or_zero("velocity", Quantity::speed),
          .angular_velocity = or_zero("angular-velocity", Quantity::angular_speed),
          .impulse = read_vector(arguments, "impulse", Quantity::impulse),
          .at = or_zero("at", Quantity::length),
          .contact = read_contact(arguments)};
}

// An option that would have no effect is refused, lest the user believe that it had one.
void check_body_source(const Arguments& arguments) {
  arguments.allow_one_of({"primitive", "inertia"});
  const bool without_mesh = arguments.has("primitive") || arguments.has("inertia");
  if (arguments.operands().size() != (without_mesh ? 0U : 1U))
    throw UsageError(
        "give one body: a mesh or an assembly, or --primitive SHAPE, or --mass with --inertia");
  for (const Option& option : dimension_options().options)
    require_for(arguments, option.name, "primitive");
  require_for(arguments, "inertia", "mass");
  arguments.allow_one_of({"inertia", "units"});
  if (!without_mesh) return;
  const OptionGroup scale{"", {{"scale"}, {"up"}}};
  for (const OptionGroup& group : {scale, object_options(), distribution_options(),
                                   computation_options(), optional_cross_check_options()}) {
    for (const Option& option : group.options) {
      if (arguments.has(option.name)) throw UsageError("--" + option.name + " is only for a mesh");
    }
  }
}

BodySource source_without_mesh(const Arguments& arguments, const Options& options) {
  const Material material = options.material.value_or(default_density);
  if (const auto shape = arguments.text("primitive")) {
    const Unit unit = options.units.value_or(Unit::metre);
    const Primitive primitive = in_metres({*shape, read_dimensions(arguments, unit)}, unit);
    const PrimitiveResult result = primitive_result(primitive, material, unit, {});
    for (const Finding& finding : result.findings)
      print_message(finding.code + ": " + finding.message);
    return {.properties = result.properties,
            .primitive = primitive,
            .density_assumed = !options.material};
  }
  const auto tensor = stated_tensor(arguments.numbers("inertia", Quantity::inertia).value());
  if (!tensor) arguments.refuse("inertia", "six numbers, XX,YY,ZZ,XY,XZ,YZ, or nine by rows");
  return {MassProperties(std::get<Mass>(material).kg, Vector3::Zero(), *tensor)};
}

BodySource source_from_file(const Input& input, const Options& options,
                            const std::optional<std::string>& output) {
  const Analysis analysis = analyze_protected(input, options, output);
  return {.properties = analysis.properties,
          .mesh = MeshResult{input.name, analysis},
          .density_assumed = analysis.density_assumed};
}

RigidBody body_at_rest(const BodySource& source) try {
  return RigidBody(source.properties);
} catch (const Error& error) {
  if (!source.mesh) throw UsageError(error.what());
  throw Error(ErrorCode::impossible_body, error.cause(), source.mesh->file);
}

BodyResult answer_body_job(const BodySource& source, const BodyJob& job) {
  RigidBody body = body_at_rest(source);
  return blame_usage([&] {
    body.drift_to(Vector3::Zero(), job.orientation);
    body.set_velocity(job.velocity);
    body.set_angular_velocity(job.angular_velocity, job.frame);
    if (job.impulse) body.apply_impulse(*job.impulse, job.at);
    return body_result(source, body, job.frame, job.contact);
  });
}

ExitStatus run_body(const Arguments& arguments) {
  check_body_source(arguments);
  const BodyJob job = read_body_job(arguments);
  const Options options = read_settings(arguments).options;
  const Format format = read_format(arguments);
  const Style style = read_style(arguments, format);
  const auto file = read_output_file(arguments);
  const std::vector<std::string>& operands = arguments.operands();
  if (file && !operands.empty()) protect_inputs({Input{operands.front()}}, *file);
  Output output(file);
  const auto answer = [&](const BodySource& source) {
    output.write(render(answer_body_job(source, job), style));
    output.commit();
    report_text_output(arguments, format);
  };
  if (operands.empty()) {
    answer(blame_usage([&] { return source_without_mesh(arguments, options); }));
    return ExitStatus::done;
  }
  return with_failure_line(operands.front(), format, output, [&] {
    const BodySource source = source_from_file({operands.front()}, options, file);
    answer(source);
    return report_checks(source.mesh->file, source.mesh->analysis, arguments.has("strict"),
                         options.max_error);
  });
}

constexpr const char* body_notes = R"(
The centre of mass is at the world's origin. Points, normals and impulses are
in the world frame, and without a unit of their own they are in SI units,
whatever --units says.

Examples:
  inertia body arm.obj --mass 2 --rotation 0,0,1.57 --angular-velocity 1,0,3
  inertia body arm.obj --material steel --impulse 0,0,5 --at 0.1,0,0
  inertia body --primitive cube --edge 1 --contact 0.5,0,-0.5 --normal 0,0,1
  inertia body --mass 2 --inertia 3,4,5,0.1,0,0 --frame body --format json
)";

}  // namespace

Command body_command() {
  const OptionGroup source{
      "In place of a mesh",
      {{"primitive", "SHAPE", "one of the shapes below, with its dimensions"},
       {"inertia", "XX,YY,ZZ,XY,XZ,YZ",
        "with --mass: the tensor about the centre of mass, where XY is -∫xy dm; or nine numbers"}}};
  const OptionGroup orientation{
      "Orientation (give one; the default is the mesh's own)",
      {{"rotation", "X,Y,Z", "the axis times the angle, in radians or as 0,0,30deg"},
       {"quaternion", "W,X,Y,Z", "of any length but zero"},
       {"matrix", "R11,R12,...,R33", "from body to world, by rows"}}};
  const OptionGroup motion{
      "Motion and contact",
      {{"velocity", "X,Y,Z", "of the centre of mass, in m/s"},
       {"angular-velocity", "X,Y,Z", "in rad/s or as 0,0,60rpm, in the frame of --frame"},
       {"frame", "FRAME", "world (default) or body: that of every angular part, in and out"},
       {"impulse", "X,Y,Z", "in N·s, applied before anything is reported"},
       {"at", "X,Y,Z", "where the impulse acts (default: the centre of mass)"},
       {"contact", "X,Y,Z", "report the Jacobian and the effective mass at this point"},
       {"normal", "X,Y,Z", "the direction in which the contact pushes"}}};
  return {
      "body",
      "[INPUT]",
      "Mass matrix, momentum and contact at a pose",
      {orientation, motion, material_options(), distribution_options(), unit_and_scale_options(),
       object_options(), source, dimension_options(), computation_options(),
       optional_cross_check_options(), with_shown_units(output_options())},
      shapes_help() + body_notes,
      run_body};
}

}  // namespace inertia::cli
