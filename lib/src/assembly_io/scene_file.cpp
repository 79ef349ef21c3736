#include <inertia/scene_file.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "assembly/extent.hpp"
#include "assembly/part_analyzer.hpp"
#include "assembly_io/json_document.hpp"
#include "assembly_io/part_reader.hpp"
#include "assembly_io/step_check.hpp"

namespace inertia {
namespace {

static_assert(most_scene_bytes == most_json_bytes);
constexpr std::uint64_t most_scene_steps = 1'000'000'000;

double read_step(const JsonValue& value) {
  const double seconds = value.number(Quantity::time);
  if (seconds <= 0) value.expected("a positive number of seconds");
  return seconds;
}

double read_not_negative(const JsonValue& value, Quantity quantity) {
  const double number = value.number(quantity);
  if (number < 0) value.expected("zero or more");
  return number;
}

Schedule read_schedule(const JsonValue& value, double step) {
  // A rest of less than this part of a step, as 0.0333333333 s leaves of 1 s, joins the last step.
  constexpr double sliver = 1e-6;
  constexpr double rounding = 4 * std::numeric_limits<double>::epsilon();
  const double duration = read_not_negative(value, Quantity::time);
  if (duration == 0) return {};
  const double ratio = duration / step;
  const double steps = std::max(1.0, std::ceil(ratio - sliver));
  if (steps > most_scene_steps) {
    value.refuse(
        fmt::format("it takes {:.10g} steps, and the limit is {}", steps, most_scene_steps),
        ErrorCode::out_of_range);
  }
  const bool whole = std::abs(ratio - steps) <= rounding * steps;
  return {duration, static_cast<std::uint64_t>(steps),
          whole ? step : duration - (steps - 1) * step};
}

Ground read_ground(const JsonValue& value) {
  value.allow_keys({"height", "restitution", "friction"}, "the ground");
  Ground ground;
  if (const auto height = value.find("height")) ground.height = height->number(Quantity::length);
  if (const auto friction = value.find("friction"))
    ground.material.friction = read_not_negative(*friction, Quantity::fraction);
  if (const auto restitution = value.find("restitution")) {
    const double fraction = restitution->number(Quantity::fraction);
    if (fraction < 0 || fraction > 1) restitution->expected("from 0 to 1");
    ground.material.restitution = fraction;
  }
  return ground;
}

std::vector<AppliedForce> read_forces(const JsonValue& body) {
  std::vector<AppliedForce> forces;
  if (!body.has("forces")) return forces;
  for (const JsonValue& force : body.at("forces").elements()) {
    force.allow_keys({"force", "arm_in_body"}, "a force");
    forces.push_back({force.at("force").vector(Quantity::force),
                      force.vector_or_zero("arm_in_body", Quantity::length)});
  }
  return forces;
}

RigidBody read_rigid_body(const JsonValue& value, const PlacedPart& part) {
  const Vector3 velocity = value.vector_or_zero("velocity", Quantity::speed);
  const Vector3 angular_velocity =
      value.vector_or_zero("angular_velocity", Quantity::angular_speed);
  if (value.truth_or_false("fixed")) {
    if (!velocity.isZero(0) || !angular_velocity.isZero(0)) {
      value.at(velocity.isZero(0) ? "angular_velocity" : "velocity")
          .refuse("a fixed body cannot move");
    }
    return value.blame([&] { return RigidBody::fixed(part.shape->properties, part.pose); });
  }
  RigidBody body = value.find("inertia").value_or(value).blame(
      [&] { return RigidBody(part.shape->properties, part.pose); });
  value.blame([&] {
    body.set_velocity(velocity);
    body.set_angular_velocity(angular_velocity);
  });
  return body;
}

}  // namespace

SceneFile read_scene(const std::filesystem::path& file, const SceneOptions& options) {
  Files own;
  return parse_scene(read_json_text(file, options.files != nullptr ? *options.files : own),
                     file.string(), file.parent_path(), options);
}

SceneFile parse_scene(std::string_view json, const std::string& source,
                      const std::filesystem::path& folder, const SceneOptions& options) {
  const JsonDocument document(json, source);
  const JsonValue root = document.root();
  check_schema(root);
  root.allow_keys({"schema", "step", "duration", "gravity", "integrator", "ground", "bodies"},
                  "a scene");
  SceneFile file;
  Scene& scene = file.scene;
  scene.step = read_step(root.at("step"));
  file.schedule = read_schedule(root.at("duration"), scene.step);
  scene.gravity = root.vector_or_zero("gravity", Quantity::acceleration);
  if (const auto name = root.find("integrator"); name && name->choice({"splitting", "euler"}) == 1)
    scene.integrator = Integrator::euler;
  if (const auto ground = root.find("ground")) scene.ground = read_ground(*ground);

  Files own;
  PartReader reader(options.files != nullptr ? *options.files : own, 0, options.materials);
  PartAnalyzer analyzer({.preview = options.preview}, scene.ground.has_value());
  for (const JsonValue& body : root.at("bodies").elements()) {
    PlacedPart part = analyzer.body(
        reader.part(body, folder, {"velocity", "angular_velocity", "forces", "torque", "fixed"}),
        body);
    scene.bodies.push_back({read_rigid_body(body, part), read_forces(body),
                            body.vector_or_zero("torque", Quantity::torque),
                            contact_shape_of(*part.shape)});
    file.names.push_back(std::move(part.name));
    file.descriptions.push_back(part.shape->description);
    if (options.preview)
      file.previews.push_back(std::make_shared<Preview>(preview_of(*part.shape)));
  }
  if (scene.bodies.empty()) root.at("bodies").refuse("needs at least one body");
  const PartSources& sources = analyzer.sources();
  for (const AnalyzedMesh& mesh : sources.meshes)
    file.meshes.push_back({mesh.path, mesh.file, mesh.analysis});
  file.findings = sources.findings;
  if (auto finding = suspect_step(scene, file.schedule))
    file.findings.push_back(std::move(*finding));
  file.assumed_densities = sources.assumed_densities;
  file.files.assign(reader.named_files().begin(), reader.named_files().end());
  return file;
}

}  // namespace inertia
