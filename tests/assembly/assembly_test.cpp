#include <inertia/analyze_file.hpp>

#include <cmath>
#include <filesystem>
#include <numbers>
#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <inertia/scene_file.hpp>

#include "assembly/analyzed_shape.hpp"
#include "assembly_io/any_input.hpp"
#include "core/error_measure.hpp"
#include "core/random.hpp"
#include "write/scratch_folder.hpp"

namespace inertia::test {
namespace {

using std::numbers::pi;
using testing::AllOf;
using testing::HasSubstr;

// From (0, 0, 0) to (1, 1, 1), with the top last.
constexpr const char* topless_cube_obj =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"
    "f 1 4 3 2\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

BodyNumbers block_numbers(const Vector3& size, double density, const Vector3& center) {
  const double mass = density * size.prod();
  const Vector3 squares = size.cwiseAbs2();
  return {size.prod(), mass, center,
          Vector3(mass / 12 * (squares.sum() - squares.array())).asDiagonal()};
}

class AssemblyReading : public testing::Test {
 protected:
  AssemblyReading() {
    folder.write("open.obj", topless_cube_obj);
    folder.write("cube.obj", std::string(topless_cube_obj) + "f 5 6 7 8\n");
  }

  static std::string listing(const std::string& parts) { return R"({"parts": [)" + parts + "]}"; }

  Analysis sum(const std::string& parts, const Options& options = {}) const {
    return analyze_assembly(listing(parts), options, folder / "");
  }

  std::string refusal(const std::string& parts, const Options& options = {}) const {
    try {
      sum(parts, options);
    } catch (const Error& error) {
      return fmt::format("{}: {}", to_string(error.code()), error.what());
    }
    return "no error";
  }

  /// The expected values are worked out in doubles, which the last term allows for.
  static void expect_within_limit(const Analysis& got, const BodyNumbers& want, double widest) {
    EXPECT_LE(error_of(body_numbers(got.volume, got.properties), want), got.relative_error + 2e-15);
    EXPECT_LE(got.relative_error, widest);
  }

  ScratchFolder folder;
};

TEST_F(AssemblyReading, ABlockCutInPiecesIsWholeAgain) {
  // The turn of the quaternion (1, 2, 2, 4) / 5.
  const Matrix3 turn = Matrix3{{-15, 0, 20}, {16, -15, 12}, {12, 20, 9}} / 25;
  for (int seed = 0; seed < 20; ++seed) {
    const double x = (1 + scramble(seed) % 63) / 32.0;
    const double y = (1 + scramble(seed + 100) % 95) / 32.0;
    // [0, 2] × [0, 3] × [0, 5], of a mesh, a box on its side, and a box with its end cut off.
    const Analysis whole = sum(fmt::format(
        R"({{"density": 700, "position": [7, -9, 4], "quaternion": [1, 2, 2, 4], "parts": [
          {{"mesh": "cube.obj", "scale": [{}, 3, 5]}},
          {{"primitive": "box", "size": [{}, 5, {}], "quaternion": [1, 1, 0, 0],
            "position": [{}, {}, 2.5]}},
          {{"primitive": "box", "size": [{}, 3, 5], "position": [{}, 1.5, 2.5]}},
          {{"mesh": "cube.obj", "scale": [{}, {}, 5], "position": [{}, 0, 0], "subtract": true}}]}})",
        x, 2 - x, y, 1 + x / 2, y / 2, 2 - x, 1 + x / 2, 2 - x, y, x));
    BodyNumbers want =
        block_numbers({2, 3, 5}, 700, turn * Vector3(1, 1.5, 2.5) + Vector3(7, -9, 4));
    want.inertia_about_center = turn * want.inertia_about_center * turn.transpose();
    expect_within_limit(whole, want, 1e-11);
    EXPECT_EQ(whole.status, Status::exact);
    EXPECT_TRUE(whole.findings.empty());
    EXPECT_TRUE(whole.bounds.sizes().isApprox(turn.cwiseAbs() * Vector3(2, 3, 5), 1e-14));
    const CrossCheck& check = whole.cross_check.value();
    EXPECT_EQ(check.agrees, true);
    EXPECT_LE(
        error_of({check.volume, want.mass, check.center_of_mass, check.inertia_about_center}, want),
        6 * check.standard_error);
  }
}

TEST_F(AssemblyReading, CancellationWidensTheLimit) {
  const double gap = 0x1p-30;
  const Analysis skin = sum(fmt::format(R"({{"primitive": "sphere", "radius": 1}},
    {{"primitive": "sphere", "radius": {}, "subtract": true}})",
                                        1 - gap));
  const double volume = 4 * pi * gap * (1 - gap);
  const double moment = 1000 * 8 * pi / 3 * gap * (1 - 2 * gap);
  expect_within_limit(skin, {volume, 1000 * volume, Vector3::Zero(), moment * Matrix3::Identity()},
                      1e-4);
  EXPECT_GT(skin.relative_error, 1e-8);
}

TEST_F(AssemblyReading, SharesAreFiniteWhereTheSumOfTheMomentsIsNot) {
  const Analysis whole = sum(R"({"mass": 1, "inertia": [1e308, 1e308, 1e308, 0, 0, 0]})");
  EXPECT_DOUBLE_EQ(whole.components.at(0).inertia_share, 1);
}

TEST_F(AssemblyReading, SharesAddUpAndFollowAStatedMass) {
  // 6 - 2 kg at x = 1 and 12 kg at x = 5, all halved: the centre is at x = 4.
  const Analysis whole = sum(R"({"name": "pair", "position": [1, 0, 0], "parts": [
      {"mass": 6, "inertia": [4, 4, 4, 0, 0, 0]}, {"mass": 2, "subtract": true}]},
    {"mass": 12, "position": [5, 0, 0], "parts": [{"mass": 1}]})",
                             {.material = Mass{8}});
  expect_within_limit(whole, {0, 8, {4, 0, 0}, Vector3(2, 26, 26).asDiagonal()}, 1e-13);
  const Component& pair = whole.components.at(0);
  EXPECT_EQ(pair.name, "pair");
  EXPECT_DOUBLE_EQ(pair.mass_share, 0.25);
  EXPECT_DOUBLE_EQ(pair.inertia_share, 42 / 54.0);
  EXPECT_TRUE(pair.inertia_contribution.diagonal().isApprox(Vector3(2, 20, 20), 1e-15));
  EXPECT_TRUE(pair.components.at(1).subtracted);
  EXPECT_DOUBLE_EQ(pair.components.at(1).mass_share, -0.125);
  EXPECT_DOUBLE_EQ(whole.components.at(1).components.at(0).properties.mass(), 6);
  EXPECT_FALSE(whole.cross_check);
}

TEST_F(AssemblyReading, PointsAndRodsHaveASmallLimit) {
  EXPECT_LT(sum(R"({"mass": 1, "position": [1, 2, 3]})").relative_error, 1e-14);
  EXPECT_LT(sum(R"({"mass": 1}, {"mass": 2, "position": [0.3, 0, 0]})").relative_error, 1e-14);
  EXPECT_LT(sum(R"({"primitive": "rod", "length": 1, "mass": 2, "quaternion": [1, 0, 1, 0]})")
                .relative_error,
            1e-13);
}

TEST_F(AssemblyReading, ATurnedCurvedShapeHasTightBounds) {
  for (const char* shape :
       {R"("cone", "radius": 1, "height": 3)", R"("hemisphere", "radius": 2)",
        R"("ellipsoid", "radii": [1, 2, 3])", R"("torus", "radius": 2, "tube_radius": 1)",
        R"("frustum", "radius": 1, "top_radius": 2, "height": 1)", R"("disc", "radius": 2)",
        R"("tube", "radius": 2, "inner_radius": 1, "height": 3)", R"("pyramid", "size": [1, 2, 3])",
        R"("capsule", "radius": 1, "height": 3)"}) {
    const std::string group = listing(fmt::format(
        R"({{"primitive": {}, "mass": 1, "quaternion": [1, 2, 2, 4], "position": [3, 0, 1]}})",
        shape));
    const SceneFile scene = parse_scene(
        R"({"step": 1, "duration": 1, "ground": {}, "bodies": [)" + group + "]}", "", "");
    Bounds hull;
    for (const auto& ball : scene.scene.bodies[0].shape.balls) {
      hull.extend(Vector3(ball.center.array() + ball.radius));
      hull.extend(Vector3(ball.center.array() - ball.radius));
    }
    const Bounds bounds = analyze_assembly(group).bounds;
    EXPECT_LT((bounds.min() - hull.min()).norm() + (bounds.max() - hull.max()).norm(), 1e-2)
        << shape;
  }
}

TEST_F(AssemblyReading, WallsOfPrimitivesAreInClosedForm) {
  BodyNumbers want = block_numbers({2, 3, 5}, 10, Vector3::Zero());
  const BodyNumbers air = block_numbers({1.5, 2.5, 4.5}, 7.5, Vector3::Zero());
  want.volume -= 0.75 * air.volume;
  want.mass -= air.mass;
  want.inertia_about_center -= air.inertia_about_center;
  expect_within_limit(
      sum(R"({"primitive": "box", "size": [2, 3, 5], "density": 10, "wall": 0.25, "infill": 0.25})"),
      want, 1e-13);
  const auto volume = [&](const std::string& keys) {
    return sum("{\"primitive\": " + keys).volume;
  };
  EXPECT_NEAR(volume(R"("tube", "radius": 5, "inner_radius": 1, "height": 4, "wall": 1})"),
              pi * (24 * 4 - 12 * 2), 1e-12);
  EXPECT_NEAR(volume(R"("tube", "radius": 5, "inner_radius": 4, "height": 4, "wall": 1})"),
              pi * 9 * 4, 1e-12);
  EXPECT_NEAR(volume(R"("capsule", "radius": 2, "height": 1, "wall": 1})"), pi * (3 + 28 / 3.0),
              1e-12);
  EXPECT_NEAR(volume(R"("torus", "radius": 3, "tube_radius": 2, "wall": 1})"), 18 * pi * pi, 1e-12);
  EXPECT_NEAR(volume(R"("plate", "size": [2, 3], "shell": 0.125})"), 0.75, 1e-15);
}

TEST_F(AssemblyReading, AMeshTakesAWallOrAShell) {
  BodyNumbers want = block_numbers({2, 3, 5}, 10, {1, 1.5, 2.5});
  const BodyNumbers air = block_numbers({1.5, 2.5, 4.5}, 10, Vector3::Zero());
  want.volume -= air.volume;
  want.mass -= air.mass;
  want.inertia_about_center -= air.inertia_about_center;
  expect_within_limit(
      sum(R"({"mesh": "cube.obj", "scale": [2, 3, 5], "density": 10, "wall": 0.25})"), want, 2e-3);
  // One file with two thicknesses, which must not be taken for one mesh.
  const Analysis cups =
      sum(R"({"mesh": "open.obj", "shell": 0.01}, {"mesh": "open.obj", "shell": 0.02})");
  EXPECT_NEAR(cups.properties.mass(), 150, 1e-12);
  EXPECT_NEAR(cups.properties.center_of_mass().z(), 0.4, 1e-14);
}

TEST_F(AssemblyReading, AFieldIsInThePartsOwnFrame) {
  // Over the unit cube, 6z gives a mass of 3, a centre at z = 2/3 and a variance of 1/18 along z.
  BodyNumbers want{1, 3, {0.5, 0.5, 10 + 2 / 3.0}, Vector3(5 / 12.0, 5 / 12.0, 0.5).asDiagonal()};
  const Analysis graded =
      sum(R"({"mesh": "cube.obj", "density_field": "6*z", "position": [0, 0, 10]})");
  expect_within_limit(graded, want, 1e-9);
  EXPECT_FALSE(graded.density_assumed);
  want.mass *= 2;
  want.inertia_about_center *= 2;
  expect_within_limit(sum(R"({"primitive": "cube", "edge": 1, "density_field": "3+6*z", "mass": 6,
                              "position": [0.5, 0.5, 10.5]})"),
                      want, 1e-9);
  EXPECT_THAT(refusal(R"({"mesh": "cube.obj", "density_field": "6*"})"),
              HasSubstr("malformed: parts[0].density_field: "));
}

TEST_F(AssemblyReading, TheShellOfACurvedShapeIsExtrapolated) {
  const double mass = 1000 * 4 * pi * 0.01;
  const Analysis ball = sum(R"({"primitive": "sphere", "radius": 1, "shell": 0.01})");
  expect_within_limit(
      ball, {mass / 1000, mass, Vector3::Zero(), 2 * mass / 3 * Matrix3::Identity()}, 1e-4);
  EXPECT_EQ(ball.status, Status::estimated);
}

TEST_F(AssemblyReading, AFlatShellMeetsTheGroundWithItsCorners) {
  folder.write("flat.obj", "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 9 9 9\nf 1 2 3 4\n");
  const SceneFile scene = parse_scene(
      R"({"step": 1, "duration": 1, "ground": {}, "bodies": [{"mesh": "flat.obj", "shell": 0.1}]})",
      "", folder / "");
  EXPECT_EQ(scene.scene.bodies[0].shape.balls.size(), 4U);
}

TEST_F(AssemblyReading, NamedPartsOfAMeshKeepTheirOwnDensity) {
  // Two corner tetrahedra, with volumes of 1 and 8.
  const std::string faces = "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n";
  folder.write("two.obj", "o pin\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n" + faces +
                              "o rest\nv 5 0 0\nv 7 0 0\nv 5 4 0\nv 5 0 6\n" + faces);
  const Analysis whole = sum(R"({"mesh": "two.obj", "part": {"pin": 50}, "density": 2},
                                {"mesh": "two.obj", "part": {"pin": 50}, "density": 3})");
  EXPECT_NEAR(whole.components.at(0).properties.mass(), 66, 1e-12);
  EXPECT_NEAR(whole.components.at(1).properties.mass(), 74, 1e-12);
}

TEST_F(AssemblyReading, OptionsAreDefaultsOrAreRefused) {
  const std::string parts =
      R"({"mesh": "cube.obj"}, {"mesh": "cube.obj", "units": "m", "density": 1},
    {"primitive": "cube", "edge": 2})";
  const Analysis plain = sum(parts);
  EXPECT_TRUE(plain.density_assumed && plain.units_assumed);
  const Analysis given = sum(parts, {.material = Density{3}, .units = Unit::centimetre});
  EXPECT_NEAR(given.properties.mass(), 3e-6 + 1 + 24, 1e-13);
  EXPECT_FALSE(given.density_assumed || given.units_assumed);
  EXPECT_TRUE(sum(parts, {.material = Mass{1}}).density_assumed);
  EXPECT_FALSE(sum(R"({"mesh": "cube.obj"})", {.material = Mass{1}}).density_assumed);
  EXPECT_FALSE(sum(parts, {.cross_check = false}).cross_check);
  EXPECT_EQ(sum(R"({"mass": 1})", {.material = Density{3}}).findings.at(0).code, "option_unused");
  EXPECT_THAT(refusal(parts, {.wall = 1}), HasSubstr("invalid_argument: `wall` is not for"));
  EXPECT_THAT(refusal(parts, {.scale = {1, 2, 1}}), HasSubstr("invalid_argument: `scale`"));
}

TEST_F(AssemblyReading, DoubtsAboutAPartReachTheWhole) {
  const Analysis whole = sum(R"({"mesh": "cube.obj"}, {"name": "cup", "mesh": "open.obj"},
    {"name": "drill", "primitive": "cylinder", "radius": 0.1, "height": 1.2, "subtract": true,
     "position": [0.5, 0.5, 0.5]})");
  EXPECT_EQ(whole.status, Status::repaired);
  EXPECT_EQ(whole.components.at(0).status, Status::exact);
  ASSERT_EQ(whole.findings.size(), 2U);
  EXPECT_EQ(whole.findings[0].code, "holes");
  EXPECT_THAT(whole.findings[0].message, HasSubstr("parts[1] (cup)"));
  EXPECT_EQ(whole.findings[1].code, "subtracted_outside");
  EXPECT_THAT(whole.findings[1].message, HasSubstr("parts[2] (drill)"));
}

TEST_F(AssemblyReading, AHoleMustLieInMaterialThatIsAsDense) {
  const auto findings = [&](const std::string& parts) {
    std::string codes;
    for (const Finding& finding : sum(parts, {.cross_check = false}).findings)
      codes += finding.code;
    return codes;
  };
  const auto hole = [](const char* position, const char* more = "") {
    return fmt::format(
        R"(, {{"primitive": "cube", "edge": 0.2, "subtract": true, "position": [{}]{}}})", position,
        more);
  };
  // The corner x, y, z > 0 with x + y/2 + z/3 < 1, turned over to x < 0 and moved up by 1.
  const std::string corner = R"({"mesh": ")" INERTIA_MESHES R"(/tetrahedron.off",
    "scale": [-4, 4, 4], "position": [0, 0, 1]})";
  EXPECT_EQ(findings(corner + hole("-0.1, 0.1, 1.1") + hole("-0.3, 0.1, 1.1")), "");
  EXPECT_EQ(findings(corner + hole("-0.8, 1.5, 3")), "subtracted_outside");
  EXPECT_EQ(findings(corner + hole("-0.1, 0.1, 1.1", R"(, "density": 2000)")),
            "subtracted_outside");
  EXPECT_EQ(findings(corner + hole("-0.1, 0.1, 1.1") + hole("-0.2, 0.1, 1.1")),
            "subtracted_outsidesubtracted_outside");

  // The group's mass makes it eight times as dense as its parts say.
  const std::string block = R"({"primitive": "cube", "edge": 1})";
  const std::string bored =
      R"({"mass": 7936, "quaternion": [1, 0, 0, 1], "parts": [)" + block + hole("0.3, 0, 0") + "]}";
  EXPECT_EQ(findings(bored + hole("0.3, 0, 0", R"(, "density": 8000)")), "");
  EXPECT_EQ(findings(bored + hole("0, 0.3, 0")), "subtracted_outside");

  // A skin of 1% is taken off a shaft, and the facets of the two do not match.
  EXPECT_EQ(findings(R"({"primitive": "cylinder", "radius": 1, "height": 1},
    {"primitive": "tube", "radius": 1, "inner_radius": 0.99, "height": 1, "subtract": true,
     "quaternion": [1, 0, 0, 0.02455]}, {"mass": 1, "position": [0, 0, 0]})"),
            "");
  EXPECT_EQ(findings(R"({"primitive": "cube", "edge": 1, "wall": 0.1})" + hole("0, 0, 0")),
            "subtraction_unchecked");
}

TEST_F(AssemblyReading, AnImpossibleSubtractionIsRefusedByName) {
  const std::string cube = R"({"mesh": "cube.obj"}, {"name": "bore", "subtract": true, )";
  for (const char* hole : {R"("mass": 1001})", R"("mass": 500, "position": [9, 0, 0]})",
                           R"("primitive": "cube", "edge": 1, "position": [0.5, 0.5, 0.5]})"}) {
    EXPECT_THAT(refusal(cube + hole), HasSubstr("impossible_body: parts[1] (bore): "));
  }
}

TEST_F(AssemblyReading, AReferenceHasItsOwnFolderAndInheritsADensity) {
  folder.write("sub/unit.json", listing(R"({"mesh": "../cube.obj"})"));
  const Analysis whole = sum(R"({"assembly": "sub/unit.json", "density": 5},
    {"assembly": "sub/unit.json", "mass": 5, "position": [1, 0, 0]},
    {"mesh": "sub/unit.json", "density": 5, "position": [2, 0, 0]})");
  expect_within_limit(whole, block_numbers({3, 1, 1}, 5, {1.5, 0.5, 0.5}), 1e-12);
  EXPECT_FALSE(whole.density_assumed);
  EXPECT_EQ(whole.triangles, 36U);
}

TEST_F(AssemblyReading, CyclesAreRefusedAlsoThroughLinks) {
  folder.write("a.json", listing(R"({"name": "again", "assembly": "here/b.json"})"));
  std::filesystem::create_directory_symlink(".", folder / "here");
  std::filesystem::create_symlink("a.json", folder / "b.json");
  EXPECT_THAT(refusal(R"({"assembly": "a.json"})"),
              AllOf(HasSubstr("(again).assembly: a cycle"), HasSubstr("b.json")));
}

TEST_F(AssemblyReading, ReferencesCountTowardsTheLimits) {
  folder.write("deep0.json", listing(R"({"mass": 1})"));
  folder.write("wide0.json", listing(R"({"mass": 1})"));
  for (int level = 1; level < 16; ++level) {
    folder.write(fmt::format("deep{}.json", level),
                 listing(fmt::format(R"({{"assembly": "deep{}.json"}})", level - 1)));
    folder.write(fmt::format("wide{}.json", level),
                 listing(fmt::format("{0},{0},{0},{0},{0}",
                                     fmt::format(R"({{"assembly": "wide{}.json"}})", level - 1))));
  }
  const std::string deepest = R"({"assembly": "deep14.json"})";
  EXPECT_EQ(sum(deepest).properties.mass(), 1);
  EXPECT_THAT(refusal(R"({"assembly": "deep15.json"})"), HasSubstr("limit of 16"));
  EXPECT_THAT(refusal(deepest + ',' + listing(deepest)), HasSubstr("limit of 16"));
  EXPECT_EQ(sum(R"({"assembly": "wide3.json"})").properties.mass(), 125);
  EXPECT_THAT(refusal(R"({"assembly": "wide14.json"})"), HasSubstr("limit of 100000"));
}

TEST_F(AssemblyReading, AFolderSearchTellsAssembliesFromOtherJson) {
  const auto counts = [&](const std::string& text) {
    folder.write("x.JSON", text);
    return kind_among_files(folder / "x.JSON") == JsonKind::assembly;
  };
  EXPECT_TRUE(counts(R"({"parts": [{"mass": 1}], "typo": 1})"));
  EXPECT_TRUE(counts(R"({"parts": [{"mass": 1},]})"));
  EXPECT_FALSE(counts(R"({"bodies": [{"parts": [{"mass": 1}]}]})"));
  EXPECT_FALSE(counts(R"({"parts": ["bolt", {"price": 2}]})"));
  EXPECT_FALSE(counts(R"({"relative_error": 0, "parts": [{"mass": 1}]})"));
  EXPECT_FALSE(counts(R"(["parts"])"));
  EXPECT_FALSE(counts("not JSON"));
}

}  // namespace
}  // namespace inertia::test
