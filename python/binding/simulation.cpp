#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <inertia/scene_file.hpp>

#include "settings.hpp"
#include "texts.hpp"
#include "values.hpp"

namespace inertia::python {
namespace {

using namespace pybind11::literals;

// 1.6 GB of them.
constexpr std::uint64_t most_states = 10'000'000;
constexpr std::uint64_t states_between_signals = 10'000;

// The fields of _STATE in inertia/_simulate.py.
using PackedState = Eigen::Matrix<double, 20, 1>;

struct Frames {
  std::vector<double> times;
  std::vector<PackedState> states;
};

PackedState packed_state(const RigidBody& body) {
  const Quaternion turn = body.orientation().quaternion();
  PackedState state;
  state << body.position(), turn.w(), turn.vec(), body.center_of_mass(), body.velocity(),
      body.angular_velocity(), body.angular_momentum(), body.kinetic_energy();
  if (!state.allFinite())
    throw Error(ErrorCode::out_of_range, "a body's energy or position is no longer finite");
  return state;
}

// So that Ctrl-C ends a long run.
void raise_signals() {
  const py::gil_scoped_acquire held;
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Frames frames_of(const SceneFile& file, std::uint64_t every) {
  const std::uint64_t count = file.scene.bodies.size();
  if (file.schedule.steps / every * count > most_states) {
    throw Error(ErrorCode::out_of_range,
                "the limit on frames times bodies is 10,000,000: keep fewer with every=");
  }
  Frames frames;
  simulate(file.scene, file.schedule,
           [&](std::uint64_t step, double time, std::span<const SceneBody> bodies) {
             if (step * count % states_between_signals < count) raise_signals();
             if (step % every != 0 && step != file.schedule.steps) return;
             frames.times.push_back(time);
             for (const SceneBody& entry : bodies)
               frames.states.push_back(packed_state(entry.body));
           });
  return frames;
}

py::list fields_of(const std::vector<Finding>& findings) {
  py::list all;
  for (const Finding& finding : findings) {
    py::list places;
    for (const Bounds& place : finding.places)
      places.append(py::make_tuple(place.min(), place.max()));
    const auto count = finding.count > 0 ? std::optional(finding.count) : std::nullopt;
    all.append(py::dict("code"_a = finding.code, "message"_a = message_of(finding.message),
                        "count"_a = count, "size"_a = finding.size, "places"_a = places,
                        "effect"_a = finding.effect));
  }
  return all;
}

// Some fields of a Motion, the bodies' states, each mesh's texts, and the checks that failed.
// With `json`, the path is that of a folder.
py::tuple run_scene(const std::string& path, const std::optional<std::string>& json,
                    std::uint64_t every, const py::dict& given) {
  const SceneOptions options{.materials = read_settings(given).options.materials};
  const SceneFile file = without_gil(
      [&] { return json ? parse_scene(*json, {}, path, options) : read_scene(path, options); });
  const Frames frames = without_gil([&] { return frames_of(file, every); });
  py::dict meshes;
  py::list failed;
  for (const SceneFile::AnalyzedMesh& mesh : file.meshes) {
    meshes[decoded(mesh.path)] = texts_of(MeshResult{mesh.file, mesh.analysis});
    for (const std::string& check : failed_checks(mesh.analysis, false))
      failed.append(message_of(mesh.file + ": " + check));
  }
  py::list assumed;
  for (const std::string& part : file.assumed_densities) assumed.append(decoded(part));
  const py::dict fields("names"_a = file.names, "time"_a = frames.times,
                        "findings"_a = fields_of(file.findings), "assumed_densities"_a = assumed);
  return py::make_tuple(fields, bytes_of(frames.states), meshes, failed);
}

}  // namespace

void bind_simulation(py::module_& module) { module.def("simulate", run_scene); }

}  // namespace inertia::python
