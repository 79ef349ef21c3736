#include <algorithm>

#include <inertia/report.hpp>
#include <inertia/scene_file.hpp>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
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

struct MotionPage::Frames {
  Vector3 gravity;
  std::uint64_t steps;
  std::uint64_t every;
  /// All but the frames.
  Json data;
  std::vector<double> masses;
  std::vector<double> values;
};

MotionPage::MotionPage(const std::string& title, const SceneFile& file,
                       std::span<const std::string> notes)
    : frames_(std::make_unique<Frames>(Frames{file.scene.gravity, file.schedule.steps})) {
  const Scene& scene = file.scene;
  const std::size_t count = std::min(scene.bodies.size(), most_recorded_bodies);
  if (count == 0 || file.previews.size() < count)
    throw Error(ErrorCode::invalid_argument, "a page needs a scene that was read with previews");
  const std::size_t intervals = std::min(most_frames, most_states / count) - 1;
  frames_->every = std::max<std::uint64_t>(1, (frames_->steps + intervals - 1) / intervals);
  Stage stage;
  Json bodies = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    const MassProperties& properties = scene.bodies[i].body.properties();
    stage.add(*file.previews[i], i);
    frames_->masses.push_back(properties.mass());
    bodies.push_back({{"name", file.names[i].empty() ? file.descriptions[i] : file.names[i]},
                      {"mass", number(properties.mass())},
                      {"box", inertia_box(properties)}});
  }
  Json quoted = Json::array();
  for (const std::string& note : notes.first(std::min(notes.size(), most_notes)))
    quoted.push_back(note);
  const Json setting = {
      {"step", number(scene.step)},
      {"integrator", scene.integrator == Integrator::euler ? "euler" : "splitting"},
      {"gravity", numbers(frames_->gravity)},
      {"ground", scene.ground ? number(scene.ground->height) : Json()},
      {"bodies", bodies},
      {"unlisted", scene.bodies.size() - count},
      {"notes", quoted},
      {"stage", stage.json(geometry_bytes / 2, false)}};
  frames_->data = {
      {"kind", "motion"}, {"file", title}, {"scene", setting}, {"every", frames_->every}};
}

MotionPage::~MotionPage() = default;

void MotionPage::add(std::uint64_t step, double time, std::span<const SceneBody> bodies) {
  if (step % frames_->every != 0 && step != frames_->steps) return;
  if (bodies.size() < frames_->masses.size())
    throw Error(ErrorCode::invalid_argument, "a frame must have the bodies of its scene");
  const auto append = [&](const auto& values) {
    for (const double value : values) frames_->values.push_back(value);
  };
  frames_->values.push_back(time);
  for (std::size_t i = 0; i < frames_->masses.size(); ++i) {
    const RigidBody& body = bodies[i].body;
    append(body.position());
    append(scalar_first(body.orientation().quaternion()));
    append(body.angular_velocity());
    append(body.angular_momentum());
    frames_->values.push_back(body.kinetic_energy());
    frames_->values.push_back(-frames_->masses[i] * frames_->gravity.dot(body.center_of_mass()));
  }
}

std::string MotionPage::html(const ShownUnits& units) const {
  Json data = frames_->data;
  data["frames"] = packed(std::as_bytes(std::span(frames_->values)));
  return page_of(std::move(data), units);
}

}  // namespace inertia::report
