#include "report/recording.hpp"

#include <algorithm>
#include <utility>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/stage.hpp"
#include "write/motion.hpp"

namespace inertia::report {
namespace {

constexpr std::size_t most_recorded_bodies = 300;
constexpr std::size_t most_frames = 10'001;
/// Of one body at one time, each 120 bytes.
constexpr std::size_t most_states = 30'000;
constexpr std::size_t most_notes = 200;

}  // namespace

Recording::Recording(std::string source, const SceneFile& file, std::span<const std::string> notes)
    : source_(std::move(source)), gravity_(file.scene.gravity), steps_(file.schedule.steps) {
  const Scene& scene = file.scene;
  const std::size_t count = std::min(scene.bodies.size(), most_recorded_bodies);
  const std::size_t intervals = std::min(most_frames, most_states / count) - 1;
  every_ = std::max<std::uint64_t>(1, (steps_ + intervals - 1) / intervals);
  Stage stage;
  std::vector<std::string> bodies;
  for (std::size_t i = 0; i < count; ++i) {
    const Piece& piece = *file.pieces[i];
    stage.add(preview_of(piece), i);
    masses_.push_back(piece.properties.mass());
    bodies.push_back(
        object({{"name", text(file.names[i].empty() ? piece.description : file.names[i])},
                {"mass", number(masses_.back())},
                {"box", inertia_box(piece.properties)}}));
  }
  std::vector<std::string> quoted;
  for (const std::string& note : notes.first(std::min(notes.size(), most_notes)))
    quoted.push_back(text(note));
  scene_ =
      object({{"step", number(scene.step)},
              {"integrator", text(scene.integrator == Integrator::euler ? "euler" : "splitting")},
              {"gravity", numbers(gravity_)},
              {"ground", scene.ground ? number(scene.ground->height) : "null"},
              {"bodies", list(bodies)},
              {"unlisted", std::to_string(scene.bodies.size() - count)},
              {"notes", list(quoted)},
              {"stage", stage.json(geometry_bytes / 2, false)}});
}

void Recording::see(std::uint64_t step, double time, std::span<const SceneBody> bodies) {
  if (step % every_ != 0 && step != steps_) return;
  const auto append = [&](const auto& values) {
    for (const double value : values) frames_.push_back(value);
  };
  frames_.push_back(time);
  for (std::size_t i = 0; i < masses_.size(); ++i) {
    const RigidBody& body = bodies[i].body;
    append(body.position());
    append(scalar_first(body.orientation().quaternion()));
    append(body.angular_velocity());
    append(body.angular_momentum());
    frames_.push_back(body.kinetic_energy());
    frames_.push_back(-masses_[i] * gravity_.dot(body.center_of_mass()));
  }
}

std::string Recording::data() const {
  return object({{"kind", text("motion")},
                 {"file", text(source_)},
                 {"scene", scene_},
                 {"every", std::to_string(every_)},
                 {"frames", packed(std::as_bytes(std::span(frames_)))}});
}

}  // namespace inertia::report
