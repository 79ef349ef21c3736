#include <inertia/scene_file.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <gmock/gmock.h>

#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

using testing::HasSubstr;

// Legs of 2, 3 and 4 from (10, -20, 5): the volume is 4.
constexpr const char* legs_obj =
    "v 10 -20 5\nv 12 -20 5\nv 10 -17 5\nv 10 -20 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
constexpr const char* any_ball = R"({"primitive": "sphere", "radius": 1, "mass": 1})";

class SceneReading : public testing::Test {
 protected:
  SceneReading() { folder.write("legs.obj", legs_obj); }

  SceneFile parse(const std::string& text) const {
    return parse_scene(text, "s.json", folder / "");
  }

  static std::string scene_with(const std::string& bodies) {
    return R"({"step": 1, "duration": 1, "ground": {}, "bodies": [)" + bodies + "]}";
  }

  SceneBody body(const std::string& text) const { return parse(scene_with(text)).scene.bodies[0]; }

  void expect_refused(const std::string& text, const std::string& message) const {
    try {
      parse(text);
      ADD_FAILURE() << "accepted " << text;
    } catch (const Error& error) {
      EXPECT_EQ(error.file(), "s.json");
      EXPECT_NE(error.code(), ErrorCode::invalid_argument);
      EXPECT_THAT(error.what(), HasSubstr(message));
    }
  }

  ScratchFolder folder;
};

/// How far the shape extends along the unit vector `direction`.
double extent_along(const ContactShape& shape, const Vector3& direction) {
  double extent = -1e300;
  for (const auto& ball : shape.balls)
    extent = std::max(extent, ball.center.dot(direction) + ball.radius);
  return extent;
}

TEST_F(SceneReading, TakesEveryKeyOfASceneAndABody) {
  const SceneFile file = parse(R"({"schema": 1, "step": 0.25, "duration": 2, "gravity": [1, 2, 3],
    "integrator": "euler", "ground": {"height": -7, "restitution": 0.5, "friction": 1.5},
    "bodies": [{"name": "a", "mass": 2, "inertia": [3, 4, 5, 0.1, 0.2, 0.3],
                "center_of_mass": [1, 0, 0], "position": [0, 0, 9], "quaternion": [2, 0, 0, 2],
                "velocity": [4, 5, 6], "angular_velocity": [7, 8, 9], "torque": [3, 2, 1],
                "forces": [{"force": [1, 0, 2], "arm_in_body": [0, 3, 0]}]},
               {"mass": 1, "fixed": true}]})");
  const Scene& scene = file.scene;
  EXPECT_EQ(scene.gravity, Vector3(1, 2, 3));
  EXPECT_EQ(scene.integrator, Integrator::euler);
  EXPECT_EQ(scene.ground->height, -7);
  EXPECT_EQ(scene.ground->material.restitution, 0.5);
  EXPECT_EQ(scene.ground->material.friction, 1.5);
  EXPECT_THAT(file.names, testing::ElementsAre("a", ""));
  const SceneBody& first = scene.bodies[0];
  EXPECT_EQ(first.body.properties().inertia_about_center(),
            (Matrix3{{3, 0.1, 0.2}, {0.1, 4, 0.3}, {0.2, 0.3, 5}}));
  EXPECT_TRUE(first.body.center_of_mass().isApprox(Vector3(0, 1, 9), 1e-15));
  EXPECT_EQ(first.body.velocity(), Vector3(4, 5, 6));
  EXPECT_TRUE(first.body.angular_velocity().isApprox(Vector3(7, 8, 9), 1e-14));
  EXPECT_EQ(first.torque, Vector3(3, 2, 1));
  EXPECT_EQ(first.forces.at(0).force, Vector3(1, 0, 2));
  EXPECT_EQ(first.forces.at(0).arm_in_body, Vector3(0, 3, 0));
  EXPECT_EQ(first.shape.balls.at(0).center, Vector3(1, 0, 0));
  EXPECT_TRUE(scene.bodies[1].body.is_fixed());
}

TEST_F(SceneReading, StepsEndAtTheDuration) {
  const auto expect_steps = [&](const std::string& times, std::uint64_t steps, double last) {
    const Schedule schedule = parse('{' + times + R"(, "bodies": [)" + any_ball + "]}").schedule;
    EXPECT_EQ(schedule.steps, steps) << times;
    EXPECT_NEAR(schedule.last_step, last, 1e-15) << times;
  };
  expect_steps(R"("step": 0.1, "duration": 0.3)", 3, 0.1);
  expect_steps(R"("step": 0.01, "duration": 0.07)", 7, 0.01);
  expect_steps(R"("step": 0.3, "duration": 1)", 4, 0.1);
  expect_steps(R"("step": 0.333333333, "duration": 1)", 3, 0.333333334);
  expect_steps(R"("step": 1, "duration": 1e-9)", 1, 1e-9);
  expect_steps(R"("step": 1, "duration": 0)", 0, 0);
}

TEST_F(SceneReading, ARunFollowsTheSchedule) {
  const SceneFile file = parse(R"({"step": 0.375, "duration": 1, "gravity": [0, 0, -8],
    "bodies": [{"primitive": "sphere", "radius": 1, "mass": 1}]})");
  std::vector<double> times;
  simulate(file.scene, file.schedule,
           [&](std::uint64_t step, double time, std::span<const SceneBody> bodies) {
             EXPECT_EQ(step, times.size());
             EXPECT_NEAR(bodies[0].body.position().z(), -4 * time * time, 1e-14);
             times.push_back(time);
           });
  EXPECT_THAT(times, testing::ElementsAre(0, 0.375, 0.75, 1));
}

TEST_F(SceneReading, AMeshIsAnalysedOnceForEachScale) {
  const SceneFile file = parse(scene_with(R"({"mesh": "legs.obj", "density": 5},
    {"mesh": "./legs.obj", "mass": 7}, {"mesh": "legs.obj", "units": "cm", "scale": [-1, 2, 3]})"));
  EXPECT_EQ(file.meshes.size(), 2U);
  EXPECT_THAT(file.assumed_densities, testing::ElementsAre("bodies[2]"));
  const auto& bodies = file.scene.bodies;
  EXPECT_NEAR(bodies[0].body.properties().mass(), 20, 1e-13);
  EXPECT_NEAR(bodies[1].body.properties().inertia_about_center()(0, 1), 7 * 2 * 3 / 80.0, 1e-14);
  EXPECT_NEAR(bodies[2].body.properties().mass(), 0.024, 1e-16);
  EXPECT_EQ(bodies[2].shape.balls.size(), 4U);
  EXPECT_NEAR(extent_along(bodies[2].shape, {-1, 0, 0}), 0.12, 1e-15);
  EXPECT_NEAR(extent_along(bodies[2].shape, {0, 0, 1}), 0.27, 1e-15);
}

TEST_F(SceneReading, ASheetThatIsLeftOutDoesNotTouchTheGround) {
  folder.write("fin.obj", std::string(legs_obj) + "v 9 -20 0\nv 11 -20 1\nv 9 -19 0\nf 5 6 7\n");
  EXPECT_EQ(extent_along(body(R"({"mesh": "fin.obj"})").shape, {0, 0, -1}), -5);
}

TEST_F(SceneReading, PrimitivesHaveTheirOwnOutline) {
  const Vector3 slant(0.6, 0, 0.8);
  const auto extent = [&](const std::string& keys) {
    return extent_along(body(R"({"mass": 1, "primitive": )" + keys + '}').shape, slant);
  };
  EXPECT_NEAR(extent(R"("sphere", "radius": 30, "units": "mm")"), 0.03, 1e-16);
  EXPECT_NEAR(extent(R"("spherical_shell", "radius": 2)"), 2, 1e-15);
  EXPECT_NEAR(extent(R"("capsule", "radius": 1, "height": 5)"), 3, 1e-15);
  EXPECT_NEAR(extent(R"("box", "size": [2, 3, 4])"), 2.2, 1e-15);
  EXPECT_NEAR(extent(R"("cylinder", "radius": 1, "height": 5)"), 2.6, 1e-15);
  EXPECT_NEAR(extent(R"("plate", "size": [2, 3])"), 0.6, 1e-15);
  EXPECT_NEAR(extent(R"("disc", "radius": 2)"), 1.2, 1e-15);
  EXPECT_NEAR(extent(R"("torus", "radius": 2, "tube_radius": 1)"), 2.2, 1e-3);
}

TEST_F(SceneReading, PartsAreAddedAndSubtractedInTheirPoses) {
  // What is left is a 2 × 4 × 3 block of 24 kg around (5, 0, -1.5), and 8 kg at (1, 0, -1.5).
  const SceneBody sum = body(R"({"parts": [
    {"primitive": "box", "size": [2, 4, 3], "density": 1, "position": [5, 0, 1.5], "subtract": true},
    {"quaternion": [1, 0, 0, 1], "parts": [
      {"primitive": "box", "size": [4, 2, 6], "density": 1, "position": [0, -5, 0]}]},
    {"mass": 8, "position": [1, 0, -1.5], "name": "weight"}]})");
  const MassProperties& properties = sum.body.properties();
  EXPECT_NEAR(properties.mass(), 32, 1e-13);
  EXPECT_TRUE(properties.center_of_mass().isApprox(Vector3(4, 0, -1.5), 1e-14));
  const Matrix3 tensor = Vector3(50, 26 + 96, 40 + 96).asDiagonal();
  EXPECT_TRUE(properties.inertia_about_center().isApprox(tensor, 1e-13));
  EXPECT_EQ(sum.shape.balls.size(), 9U);
  EXPECT_NEAR(extent_along(sum.shape, {1, 0, 0}), 6, 1e-14);
  EXPECT_NEAR(extent_along(sum.shape, {-1, 0, 0}), -1, 1e-14);
}

TEST_F(SceneReading, ABadBodyIsNamedByItsPath) {
  folder.write("bad.obj", "v 0 0 0\nv 0 one 0\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"7", "bodies[0]: must be an object"},
      {"{}", "bodies[0]: give one of"},
      {R"({"mass": 1})", "bodies[0]: "},
      {R"({"mass": -1})", "bodies[0].mass: "},
      {R"({"mass": "1 m"})", "bodies[0].mass: must be a mass"},
      {R"({"mass": 1, "inertia": [1, 1, 5, 0, 0, 0]})", "bodies[0].inertia: "},
      {R"({"mass": 1, "inertia": [[1, 0, 0], [0, 1], [0, 0, 1]]})", "inertia[1]: must be 3"},
      {R"({"mass": 1, "inertia": [1, 1, 1]})", "bodies[0].inertia: must be three rows"},
      {R"({"mass": 1, "fixed": true, "velocity": [1, 0, 0]})", "velocity: a fixed body"},
      {R"({"mesh": "legs.obj", "velocty": 1})", "velocty: unknown key (did you mean 'velocity'"},
      {R"({"mesh": "legs.obj", "wall": -1})", "wall: must be a positive"},
      {R"({"mesh": "legs.obj", "subtract": true})", "subtract: unknown key"},
      {R"({"mesh": "legs.obj", "mass": 1, "density": 1})", "mass: cannot be given together"},
      {R"({"mesh": "legs.obj", "quaternion": [0, 0, 0, 0]})", "bodies[0].quaternion: "},
      {R"({"mesh": "legs.obj", "fill_rule": "odd"})", R"(must be "nonzero" or "even-odd", not)"},
      {R"({"mesh": "legs.obj", "samples": 0.5})", "must be a whole number from 1 to 1000000000,"},
      {R"({"mesh": "legs.obj", "seed": -1})", "from 0 to 9007199254740992,"},
      {R"({"mesh": "legs.obj", "part": {"hub": -1}})", "bodies[0].part.hub: "},
      {R"({"mesh": "legs.obj", "scale": 0})", "bodies[0].scale: "},
      {R"({"mesh": "legs.obj", "material": "steeel"})", "bodies[0].material: "},
      {R"({"mesh": "legs.obj", "forces": [{}]})", "forces[0].force: the key is missing"},
      {R"({"mesh": "legs.obj\u0000x"})", "bodies[0].mesh: must be a file's name"},
      {R"({"mesh": "bad.obj"})", "bad.obj:2: "},
      {R"({"primitive": "cone", "radius": 1})", "bodies[0].height: the key is missing"},
      {R"({"primitive": "disc", "radius": 1})", "needs a mass"},
      {R"({"parts": []})", "bodies[0].parts: needs at least one"},
      {R"({"parts": [{"mass": 1}, {"mass": 2, "subtract": true}]})", "bodies[0].parts[1]: "},
      {R"({"parts": [{}, {"mass": 1, "mass": 1}]})", "parts[1].mass: the key is given twice"}};
  for (const auto& [text, message] : cases) expect_refused(scene_with(text), message);
}

TEST_F(SceneReading, ABadSceneIsNamedByItsKeyOrLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "s.json:1: not valid JSON"},
      {"{\n\"step\": 1,\n:", "s.json:3: not valid JSON"},
      {"{\n\"step\": 1e999}", "s.json:2: "},
      {std::string("{}\n\0{", 5), "s.json:2: "},
      {R"({"schema": 2, "new": 0})", "schema: must be 1"},
      {R"({"duration": 1})", "step: the key is missing"},
      {R"({"step": 0, "duration": 1})", "step: must be a positive"},
      {R"({"step": 1, "duration": -1})", "duration: must be zero or more"},
      {R"({"step": 1e-300, "duration": 1e300})", "the limit is 1000000000"},
      {R"({"step": 1, "duration": 1, "integrator": "rk4"})", R"("splitting" or "euler")"},
      {R"({"step": 1, "duration": 1, "ground": {"restitution": 2}})", "ground.restitution: "},
      {R"({"step": 1, "duration": 1, "bodies": []})", "at least one body"},
      {std::string(100'000, '['), "deeper than the limit of 64"}};
  for (const auto& [text, message] : cases) expect_refused(text, message);
}

TEST_F(SceneReading, LimitsHoldAtTheirStatedValues) {
  std::string nested = any_ball;
  for (int depth = 0; depth < 16; ++depth) nested.insert(0, R"({"parts": [)").append("]}");
  EXPECT_EQ(body(nested).body.properties().mass(), 1);
  expect_refused(scene_with(R"({"parts": [)" + nested + "]}"), "deeper than the limit of 16");

  std::string text = scene_with(any_ball);
  text.resize(16 << 20, ' ');
  folder.write("full.json", text);
  EXPECT_EQ(read_scene(folder / "full.json").scene.bodies.size(), 1U);
  expect_refused(text + ' ', "longer than the limit of 16 MiB");
}

}  // namespace
}  // namespace inertia::test
