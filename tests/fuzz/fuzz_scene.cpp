// Reads the input as an assembly and as a scene. What follows a form feed is the file "inner.json",
// and "tetrahedron.off" is there too.

#include <cmath>
#include <string>

#include <inertia/analyze_file.hpp>
#include <inertia/scene_file.hpp>

#include "io/text.hpp"
#include "promise.hpp"
#include "scratch.hpp"

namespace inertia::fuzzing {
namespace {

bool is_finite(const MassProperties& body) {
  return body.mass() > 0 && std::isfinite(body.mass()) && body.center_of_mass().allFinite() &&
         body.inertia_about_center().allFinite();
}

void check_components(const std::vector<Component>& components) {
  for (const Component& part : components) {
    promise(is_finite(part.properties) && part.inertia_contribution.allFinite() &&
                std::isfinite(part.volume) && part.bounds.sizes().allFinite(),
            "a part's numbers are finite");
    promise(std::isfinite(part.volume_share) && std::isfinite(part.mass_share) &&
                std::isfinite(part.inertia_share),
            "a part's shares are finite");
    check_components(part.components);
  }
}

void check_assembly(std::string_view text, const std::filesystem::path& folder) {
  const Analysis whole = analyze_assembly(text, {}, folder);
  promise(is_finite(whole.properties) && whole.volume >= 0, "an assembly is a body");
  promise(whole.relative_error >= 0 && std::isfinite(whole.relative_error),
          "it has an error limit");
  check_components(whole.components);
}

void check_scene(std::string_view text, const std::filesystem::path& folder) {
  const SceneFile file = parse_scene(text, "", folder);
  const Schedule& plan = file.schedule;
  promise(plan.steps <= 1'000'000'000 && (plan.steps == 0) == (plan.duration == 0),
          "a duration has steps");
  promise(plan.steps == 0 || (plan.last_step > 0 && plan.last_step / file.scene.step < 1.001),
          "the last step is a step");
  promise(!file.names.empty() && file.names.size() == file.scene.bodies.size(),
          "a scene has bodies");
  for (const SceneBody& body : file.scene.bodies)
    promise(is_finite(body.body.properties()), "a body is finite");
}

void fuzz_scene(std::string_view input) {
  static const Scratch scratch;
  [[maybe_unused]] static const auto mesh =
      scratch.write("tetrahedron.off",
                    "OFF 4 4 0\n0 0 0\n1 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 0 3 2\n");
  // A name leaves the folder only by a slash, and JSON has no other way to write one.
  if (input.find('/') != std::string_view::npos || reading::mentions(input, "u002f")) return;
  const std::string_view text = take_until(input, '\f');
  static std::optional<std::string> inner;
  if (inner != input) scratch.write("inner.json", inner.emplace(input));
  for (const auto check : {check_assembly, check_scene}) {
    try {
      check(text, scratch.folder());
    } catch (const Error& error) {
      promise(error.file().empty() && error.code() != ErrorCode::invalid_argument,
              "an error is the file's", error.what());
    }
  }
}

}  // namespace
}  // namespace inertia::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inertia::fuzzing::fuzz_scene(inertia::fuzzing::text_of(data, size));
  return 0;
}
