#include <cmath>
#include <filesystem>
#include <fstream>
#include <numbers>

#include "cli/program.hpp"
#include "io/wire.hpp"

namespace inertia::test {
namespace {

/// examples/pendulum.step, with its closed forms in millimetres: an arm of 120 by 20 by 10 with a
/// bore of radius 4, an axle of length 40 in that, and two weights of radius 15 and height 8.
class Step : public Program {
 protected:
  static constexpr double pi = std::numbers::pi;
  static constexpr double arm = 24000 - 160 * pi;
  static constexpr double axle = 640 * pi;
  static constexpr double weight = 1800 * pi;
  static constexpr double whole = arm + axle + 2 * weight;

  void SetUp() override {
    std::ostringstream content;
    content << std::ifstream(INERTIA_MESHES "/../examples/pendulum.step").rdbuf();
    sample = content.str();
    folder.write("p.step", sample);
    const char* chosen = std::getenv("INERTIA_MODULES");
    const std::filesystem::path modules =
        chosen != nullptr ? chosen : std::filesystem::path(INERTIA_PROGRAM).parent_path();
    if (std::getenv("CI") == nullptr && !std::filesystem::exists(modules / "inertia-step"))
      GTEST_SKIP() << "Open CASCADE was not found";
  }

  static std::string edited(std::string text, const std::string& from, const std::string& to) {
    const std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    return text.replace(at, from.size(), to);
  }

  json result_of(const std::string& text, const std::string& options = "") const {
    folder.write("edited.step", text);
    return result("edited.step " + options);
  }

  /// Empty if there is none.
  static std::string told(const json& body, const std::string& code) {
    for (const json& finding : body["findings"]) {
      if (finding["code"] == code) return finding["message"];
    }
    return "";
  }

  static void expect_within_limit(const json& body, const char* key, double truth, double widest) {
    EXPECT_NEAR(body[key].get<double>() / truth, 1, body["relative_error"].get<double>()) << key;
    EXPECT_LT(body["relative_error"], widest);
  }

  std::string sample;
};

TEST_F(Step, ThreeMaterialsGiveTheClosedForm) {
  const json body = result("p.step --part arm=2700 --part weight=8500 --about 0,0,0");
  const double mass = 2700 * arm + 7850 * axle + 2 * 8500 * weight;
  expect_within_limit(body, "mass", 1e-9 * mass, 1e-7);
  expect_near(body["center_of_mass"],
              {1e-3 * (2700 * 24000 * 50.0 + 2 * 8500 * weight * 95) / mass, 0, 0}, 1e-12);
  const double ixx = 2700 * (24000 * 500 / 12.0 - 160 * pi * (4 + 100 / 12.0)) +
                     7850 * axle * (4 + 1600 / 12.0) +
                     2 * 8500 * weight * (225 / 4.0 + 64 / 12.0 + 81);
  const double izz = 2700 * (24000 * (14800 / 12.0 + 2500) - 160 * pi * 8) + 7850 * axle * 8 +
                     2 * 8500 * weight * (112.5 + 95 * 95);
  expect_near(body["inertia_about"][0][0], 1e-15 * ixx, 1e-14);
  expect_near(body["inertia_about"][2][2], 1e-15 * izz, 1e-13);
  expect_near(body["bounds"], {{-0.01, -0.015, -0.02}, {0.11, 0.015, 0.02}}, 1e-12);
  EXPECT_EQ(body["status"], "exact");
  EXPECT_EQ(body["true_surfaces"], true);
  EXPECT_EQ(body["cross_check"]["agrees"], true);
  EXPECT_EQ(body["density_assumed"], false);
  EXPECT_THAT(told(body, "stated_values"), HasSubstr("23497.35 mm³ for 'arm'"));
  EXPECT_EQ(told(body, "interference"), "") << "the axle only fits its bore";
  EXPECT_EQ(body["parts"][2]["name"], "bob");
  expect_near(body["parts"][2]["parts"][1]["center_of_mass"], {0.095, 0, -0.009}, 1e-12);
  EXPECT_EQ(run("p.step --threads 1").out, run("p.step --threads 3").out);
}

TEST_F(Step, ReadsAFileHoweverItWasSaved) {
  std::string saved = "\xEF\xBB\xBF/* exported */\n";
  for (const char c : sample) saved += c == '\n' ? std::string("\r\n") : std::string(1, c);
  expect_within_limit(result_of(saved + '\x1A'), "volume", 1e-9 * whole, 1e-7);
  const json large = result_of(edited(sample, ".MILLI.", ".CENTI."));
  expect_within_limit(large, "volume", 1e-6 * whole, 1e-7);
  EXPECT_EQ(large["units"], "cm");
  const std::string named = edited(sample, "'axle','axle'", R"('a','\X2\00C4\X0\ <b> o''clock')");
  EXPECT_EQ(result_of(named)["parts"][1]["name"], "Ä <b> o'clock");
}

TEST_F(Step, TakesTheOptionsOfAMesh) {
  const json turned = result("p.step --only bob --up z --scale 1,2,-1 --mass 2");
  expect_within_limit(turned, "volume", 4e-9 * weight, 1e-7);
  // The weights' axis is now y, and twice as long.
  expect_near(turned["inertia"][1][1], 2e-6 * 112.5, 1e-13);
  expect_near(turned["inertia"][0][0], 2e-6 * (225 / 4.0 + 4 * (64 / 12.0 + 81)), 1e-13);

  const std::vector<json> bodies =
      run("p.step --bodies --exclude arm --part bob=8500 --format json").lines();
  ASSERT_EQ(bodies.size(), 3U);
  EXPECT_EQ(bodies[0]["body"], "axle");
  expect_within_limit(bodies[0], "mass", 7850e-9 * axle, 1e-7);
  expect_within_limit(bodies[2], "mass", 8500e-9 * weight, 1e-7);
  expect_near(bodies[2]["center_of_mass"], {0, 0, 0.004}, 1e-12);
}

TEST_F(Step, TheLimitCoversATessellation) {
  const double area = 2 * pi * 15 * (15 + 8);
  expect_within_limit(result("p.step --only axle --shell 0.1mm"), "mass",
                      7850e-9 * 0.1 * 2 * pi * 4 * 44, 3e-3);
  expect_within_limit(result("p.step --only bob --shell 1mm"), "volume", 2e-9 * area, 3e-3);
  // Each part has a wall of its own, and its own density.
  expect_within_limit(result("p.step --exclude arm --wall 1mm --tolerance 3e-3"), "mass",
                      7850e-9 * (axle - 9 * 38 * pi) + 2e-6 * (weight - 196 * 6 * pi), 2e-2);
  expect_within_limit(result("p.step --only bob --density-field '1000+1e4*x+1e4*z'"), "mass",
                      1950 * 2e-9 * weight, 5e-3);
  const json hull = result("p.step --only bob --hull");
  EXPECT_NEAR(hull["hull"]["volume"].get<double>() / (1e-9 * 225 * pi * 26), 1,
              hull["relative_error"].get<double>());
}

TEST_F(Step, IsAPartOfAssembliesScenesAndRobots) {
  folder.write("pair.json", R"({"parts": [{"mesh": "p.step"}, {"mesh": "p.step", "density": 500},
                                          {"mesh": "p.step", "mass": 3}]})");
  const json parts = result("pair.json")["parts"];
  expect_near(parts[0]["mass"], 1e-6 * (whole + 6.85 * axle), 1e-12);
  expect_near(parts[1]["mass"], 500e-9 * whole, 1e-12);
  expect_near(parts[2]["center_of_mass"], parts[0]["center_of_mass"], 1e-12);

  folder.write("drop.json",
               R"({"step": 0.001, "duration": 0.5, "gravity": [0, 0, -9.81], "ground": {},
    "bodies": [{"mesh": "p.step", "only": ["bob"], "position": [0, 0, 0.02]}]})");
  const Outcome fall = run("simulate drop.json --every 1000 --format json");
  ASSERT_EQ(fall.status, 0) << fall.err;
  expect_near(fall.lines().back()["bodies"][0]["center_of_mass"][2], 0.013, 5e-4);

  folder.write("r.urdf", R"(<robot name="r"><link name="a"><visual><geometry>
    <mesh filename="p.step" scale="0.001 0.001 0.001"/></geometry></visual></link></robot>)");
  const json audit = json::parse(run("robot audit r.urdf --format json").out);
  expect_within_limit(audit["links"]["a"]["computed"], "volume", 1e-9 * whole, 1e-7);
}

TEST_F(Step, TellsOfInterferenceAndOfOtherStatedValues) {
  const json body = result_of(edited(edited(sample, "(0.0,0.0,5.0)", "(0.0,0.0,3.0)"),
                                     "VOLUME_MEASURE(23", "VOLUME_MEASURE(25"));
  // 2 mm of a circle of radius 15, within a band of width 20, are 1104 mm³.
  EXPECT_THAT(told(body, "interference"), HasSubstr("'arm' and 'weight' share about 1.1e+03 mm³"));
  expect_within_limit(body, "volume", 1e-9 * whole, 1e-7);
  EXPECT_THAT(told(body, "stated_values_differ"), HasSubstr("25497.35"));
}

TEST_F(Step, MendsASolidThatIsNotClosed) {
  const std::size_t end = sample.find("));", sample.rfind("CLOSED_SHELL"));
  const std::size_t last_face = sample.rfind(',', end);
  const json open = result_of(std::string(sample).erase(last_face, end - last_face), "--only bob");
  EXPECT_EQ(open["status"], "estimated");
  EXPECT_THAT(told(open, "open_solid"), HasSubstr("'weight'"));
  expect_within_limit(open, "volume", 2e-9 * weight, 0.05);

  // The arm's bore is the fifth of its faces.
  std::size_t bore = sample.find("(#", sample.find("CLOSED_SHELL"));
  for (int face = 0; face < 4; ++face) bore = sample.find(',', bore + 1);
  const std::string unbored = std::string(sample).erase(bore, sample.find(',', bore + 1) - bore);
  expect_within_limit(result_of(unbored, "--only arm"), "volume", 1e-9 * arm, 0.5);

  const std::size_t solid = sample.rfind("MANIFOLD_SOLID_BREP('',");
  std::string faces = sample;
  faces.insert(faces.find(')', solid), ")").replace(solid, 23, "SHELL_BASED_SURFACE_MODEL('',(");
  const json sewn = result_of(faces.replace(faces.rfind("CLOSED_SHELL"), 6, "OPEN"));
  EXPECT_EQ(sewn["status"], "estimated");
  EXPECT_THAT(told(sewn, "sewn"), HasSubstr("'weight'"));
  expect_within_limit(sewn, "volume", 1e-9 * whole, 1e-7);
}

TEST_F(Step, ADamagedFileFailsAloneAndSaysWhere) {
  folder.write("all/1.step", sample.substr(0, sample.find("#94=")));
  folder.write("all/2.STP", edited(sample, "#9=CARTESIAN_POINT(", "#9=CARTESIAN_POINT(("));
  folder.write("all/3.stp", edited(sample, "#9=", "#9999="));
  folder.write("all/4.stp", edited(sample, "(-10.0,-10.0,0.0)", "(-10.0,'x',0.0)"));
  folder.write("all/5.stp", sample);
  const Outcome outcome = run("all --format json");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("1.step:100:"), HasSubstr("is cut off"),
                                 HasSubstr("2.STP:16: the STEP file is damaged"),
                                 HasSubstr("3.stp:17: the STEP file is damaged: #10 refers to #9"),
                                 HasSubstr("4.stp:16: the STEP file is damaged: in #9")));
  ASSERT_EQ(outcome.lines().size(), 5U);
  expect_within_limit(outcome.lines().back(), "volume", 1e-9 * whole, 1e-7);
}

TEST_F(Step, NoPartIsLostWithoutAWord) {
  for (const char* kind : {"MANIFOLD_SOLID_BREP", "NEXT_ASSEMBLY_USAGE_OCCURRENCE",
                           "CONTEXT_DEPENDENT_SHAPE_REPRESENTATION"}) {
    const json body = result_of(edited(sample, kind, "UNKNOWN"), "--no-check");
    EXPECT_EQ(body["status"], "estimated") << kind;
    EXPECT_NE(told(body, "unread_geometry"), "") << kind;
  }
  sample.insert(sample.find("SHAPE_DEFINITION_REP", sample.find("'weight'")), "UNKNOWN_");
  const json shapeless = result_of(sample, "--no-check");
  EXPECT_EQ(shapeless["status"], "estimated");
  EXPECT_THAT(told(shapeless, "empty_parts"), HasSubstr("'weight'"));
}

TEST_F(Step, TakesAPartFromAnotherFile) {
  // The axle has no solid of its own, and is a whole second pendulum, 20 mm lower.
  const std::string outer =
      edited(edited(sample, "ADVANCED_BREP_SHAPE_REPRESENTATION('',(#268,#260)",
                    "SHAPE_REPRESENTATION('',(#268)"),
             "#261=",
             "#901=DOCUMENT_TYPE('geometry');#902=DOCUMENT_FILE('p.step','','',#901,'',$);"
             "#903=IDENTIFICATION_ROLE('external document id and location',$);"
             "#904=EXTERNAL_SOURCE(IDENTIFIER(''));"
             "#905=APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT('p.step',#903,#904,(#902));"
             "#906=APPLIED_DOCUMENT_REFERENCE(#902,'',(#263));"
             "#907=DOCUMENT_REPRESENTATION_TYPE('digital',#902);#261=");
  const json body = result_of(outer, "--density 1000");
  expect_within_limit(body, "volume", 1e-9 * (2 * whole - axle), 1e-7);
  EXPECT_NEAR(body["center_of_mass"][2].get<double>(), -0.02 * whole / (2 * whole - axle), 1e-9);

  folder.write("alone/outer.step", outer);
  EXPECT_THAT(run("alone/outer.step").err, HasSubstr("the file 'p.step' cannot be read"));
  folder.write("alone/p.step", sample.substr(0, sample.find("#94=")));
  EXPECT_THAT(run("alone/outer.step").err, HasSubstr("'p.step': line 100: the STEP file is cut"));
  folder.write("alone/p.step", outer);
  EXPECT_THAT(run("alone/outer.step").err, HasSubstr("'p.step' is a part of itself"));
}

TEST_F(Step, AModuleThatIsMissingOrCrashesIsAnError) {
  const std::string with_own = "mkdir -p own; export INERTIA_MODULES=own; inertia ";
  const Outcome missing = shell(with_own + "p.step");
  EXPECT_EQ(missing.status, 3);
  EXPECT_THAT(missing.err, HasSubstr("libocct-data-exchange-dev"));
  folder.write("all/a.step", sample);
  folder.write("all/b.obj", corner_obj);
  const Outcome skipped = shell(with_own + "all --format json");
  EXPECT_EQ(skipped.status, 0);
  EXPECT_EQ(skipped.lines().size(), 1U);
  EXPECT_THAT(skipped.err, AllOf(HasSubstr("a.step"), HasSubstr("inertia-step")));

  folder.write("own/inertia-step", "#!/bin/sh\nprintf '" + std::string(wire::greeting) +
                                       "noise'; ulimit -c 0; kill -SEGV $$\n");
  const Outcome crashed = shell("chmod +x own/*; " + with_own + "all --format json");
  EXPECT_EQ(crashed.status, 3);
  EXPECT_THAT(crashed.err, HasSubstr("a.step: Open CASCADE crashed"));
  ASSERT_EQ(crashed.lines().size(), 2U);
  EXPECT_EQ(crashed.lines()[1]["volume"], 4);
}

}  // namespace
}  // namespace inertia::test
