#include <numbers>
#include <utility>

#include "cli/program.hpp"

// What people type, save and overwrite by mistake.
namespace inertia::test {
namespace {

using namespace std::string_literals;

class Typed : public Program {
 protected:
  std::string codes(const std::string& arguments) const {
    std::string all;
    const json found = result(arguments);
    for (const json& finding : found["findings"]) all += finding["code"].get<std::string>() + ' ';
    return all;
  }

  static std::string utf16(const std::string& ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) wide += {c, '\0'};
    return wide;
  }
};

TEST_F(Typed, NoOutputReplacesAModel) {
  const std::vector<std::pair<std::string, std::string>> models{
      {"a.obj", corner_obj},
      {"a.glb", "glTF\2\0\0\0"s},
      {"a.gltf", R"({"asset": {"version": "2.0"}})"},
      {"stl.dat", std::string(134, '\0').replace(80, 1, "\1")},
      {"a.step", "ISO-10303-21;\n"},
      {"a.scad", "cube(3);\n"},
      {"a.xml", "<?xml version='1.0'?><!-- <inertial> --><mujoco/>"},
      {"a.urdf", utf16("<robot name='r'/>")},
      {"parts.json", "// ours\n{'parts': [{\"mass\": 1}]}"},
      {"scene.txt", R"({"step": 1, "duration": 1, "bodies": []})"}};
  for (const auto& [name, content] : models) {
    folder.write(name, content);
    ASSERT_EQ(shell("f=" + name + "; ln -sf $f soft.html; ln -f $f hard.html").status, 0);
    for (const std::string& arguments :
         {"corner.obj --format urdf -o " + name, "corner.obj --report soft.html"s,
          "verify cube -o soft.html"s, "primitive cube --edge 1 -o " + name}) {
      const Outcome outcome = run(arguments);
      EXPECT_EQ(outcome.status, 2) << name << ": " << arguments;
      EXPECT_EQ(folder.read(name), content);
    }
  }
  EXPECT_EQ(run("body corner.obj -o hard.html").status, 2);
  EXPECT_EQ(run("robot fix a.urdf -o a.obj").status, 2);
  EXPECT_EQ(run("robot audit a.urdf -o a.xml").status, 2);
  EXPECT_EQ(run("simulate scene.txt -o parts.json").status, 2);
}

TEST_F(Typed, ACommandRunsAgainOverItsOwnOutput) {
  folder.write("solid", corner_obj);
  folder.write("a.json", R"({"parts": [{"mesh": "corner.obj"}]})");
  folder.write("s.json", R"({"step": 1, "duration": 1, "bodies": [{"mesh": "corner.obj"}]})");
  for (const char* arguments :
       {"solid -o x.stl", "a.json -o x.json", "a.json --format urdf -o x.urdf",
        "a.json --format gltf -o x.gltf", "a.json --format usd -o x.usda",
        "simulate s.json --format json -o y.json", "simulate s.json -o y.obj",
        "primitive cube --edge 1 --mesh x.obj"}) {
    for (int round = 0; round < 2; ++round) EXPECT_EQ(run(arguments).status, 0) << arguments;
  }
  EXPECT_THAT(run("solid -o x.urdf").err,
              AllOf(HasSubstr("wrote text"), HasSubstr("--format urdf")));
  EXPECT_EQ(run("solid --units mm -o x.txt").err, "");
}

TEST_F(Typed, QuantitiesCarryTheirUnits) {
  EXPECT_EQ(result("corner.obj --units Centimeters --mass 5g --about 1cm,0,-2mm --max-error 2%"),
            result("corner.obj --units cm --mass 0.005 --about 0.01,0,-0.002"));
  // 10 × 20 × 25.4 mm.
  expect_near(result("primitive box --size 10mm,2cm,1in --units in --density 2g/cc")["mass"],
              0.01016, 1e-16);
  expect_near(result("primitive cube --edge 10 --units mm")["volume"], 1e-6, 1e-20);
  EXPECT_THAT(run("primitive box --size 10,20,30mm").err, HasSubstr("others are in m"));
  const json body = result(
      "body --mass 2000g --inertia 3,4,5,0,0,0 --rotation 0,0,180deg --angular-velocity 0,0,60rpm");
  expect_near(body["quaternion"], {0, 0, 0, 1}, 1e-15);
  expect_near(body["kinetic_energy"], 10 * std::numbers::pi * std::numbers::pi, 1e-12);
  folder.write("s.json", R"({"step": "100 ms", "duration": "1 s", "gravity": [0, 0, "-200 cm/s2"],
      "bodies": [{"primitive": "sphere", "radius": "5 cm", "mass": "500 g", "position": ["30 mm", 0, 0],
                  "velocity": [0, "36 km/h", 0]}]})");
  expect_near(run("simulate s.json --format json").lines().back()["bodies"][0]["position"],
              {0.03, 10, -1}, 1e-13);
}

TEST_F(Typed, NumbersInTheWrongUnitAreSuspect) {
  EXPECT_EQ(codes("corner.obj --units cm --density 1.24"), "density_suspect ");
  EXPECT_EQ(codes("corner.obj --units cm --mass 5"), "density_suspect ");
  EXPECT_EQ(codes("corner.obj --units cm --mass 5g"), "");
  EXPECT_EQ(codes("primitive cube --edge 1cm --density 2.7"), "density_suspect ");
  const auto pair = [&](const std::string& keys) {
    folder.write("a.json", R"({"parts": [{"primitive": "cube", "edge": 0.02},
                                         {"primitive": "cube", "edge": 0.02, )" +
                               keys + "}]}");
    return codes("a.json");
  };
  EXPECT_EQ(pair(R"("mass": 54)"), "density_suspect ");
  EXPECT_EQ(pair(R"("position": [30, 0, 0])"), "unit_suspect ");
  EXPECT_EQ(pair(R"("position": ["30 m", 0, 0])"), "");
  EXPECT_EQ(pair(R"("position": [0.3, 0, 0])"), "");
}

TEST_F(Typed, TextIsShownInOtherUnits) {
  // 6 cm³ of it weigh 12 g, and Ixx = 12 (20² + 30²) / 12.
  const std::string box = "primitive box --size 1,2,3 --units cm --density 2000";
  EXPECT_THAT(run(box + " --show-units g,mm").out,
              AllOf(HasSubstr(" 12 g\n"), HasSubstr(" 6000 mm³"), HasSubstr(" 2 g/cm³"),
                    HasSubstr("(g·mm², "), HasSubstr(" 1300 "), Not(HasSubstr("kg"))));
  EXPECT_EQ(result(box + " --show-units g,mm"), result(box));
}

TEST_F(Typed, ATeamHasItsOwnMaterials) {
  folder.write("own.json", R"({"Felt": "0.2 g/cm3", "steel": {"density": 7000}})");
  folder.write("own.csv", "Our stock\r\nName;Density (g/cm3)\r\nfelt;0.2\r\nsteel;7000 kg/m3\r\n");
  folder.write("a.json", R"({"parts": [{"mesh": "corner.obj", "material": "felt"}]})");
  for (const std::string own : {" --materials own.json", " --materials own.csv"}) {
    expect_near(result("corner.obj --material steel" + own)["mass"], 4 * 7000, 1e-9);
    expect_near(result("a.json" + own)["mass"], 4 * 200, 1e-9);
    EXPECT_EQ(result("--list-materials" + own)["materials"]["steel"]["density"], 7000);
  }
  EXPECT_EQ(run("corner.obj --materials own.csv -o own.csv").status, 2);
  folder.write("own.csv", "name,density\nfelt,0,2\n");
  EXPECT_THAT(run("corner.obj --materials own.csv").err, HasSubstr("own.csv:2: "));
}

TEST_F(Typed, AssembliesComeAsPeopleSaveThem) {
  folder.write("d/sub/top.obj", corner_obj);
  folder.write("d/sub/part.obj", corner_obj);
  const std::string text = R"(// "parts": are below
      {"parts": [ /* all three */ {"name": "a // b,]", "mesh": "sub\\top.obj"},
                 {"mesh": "sub\top.obj"}, {"mesh": ".\sub\part.obj"}, ]})";
  folder.write("d/a.json", text);
  folder.write("d/b.json", utf16(text));
  const std::vector<json> lines = run("d --format json").lines();
  ASSERT_EQ(lines.size(), 4);
  for (const int i : {0, 1}) expect_near(lines[i]["volume"], 12, 1e-12);
  EXPECT_EQ(lines[1]["parts"][0]["name"], "a // b,]");
  folder.write("bad.json", "{\"parts\": [\n {\"name\": \"é\", \"mass\": 30g}]}");
  EXPECT_THAT(run("bad.json").err,
              AllOf(HasSubstr("bad.json:2: not valid JSON at column 26"), HasSubstr("in quotes"),
                    HasSubstr("30g}]}\n" + std::string(27, ' ') + "^\n")));
}

TEST_F(Typed, AFolderRunSaysWhatItSkipped) {
  folder.write("d/a.obj", corner_obj);
  folder.write("d/scene.json", R"({"bodies": []})");
  folder.write("d/typo.json", R"({"Parts": [{"mass": 1}]})");
  folder.write("d/package.json", R"({"name": "x"})");
  folder.write("d/b.SLDPRT", "x");
  const Outcome outcome = run("d");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("d/scene.json"), HasSubstr("d/typo.json"),
                                 HasSubstr("d/b.SLDPRT"), Not(HasSubstr("package"))));
}

TEST_F(Typed, NamesThatAreNotUtf8StayDistinct) {
  for (const char* name : {"d/\xe4.obj", "d/\xf6.obj"}) folder.write(name, corner_obj);
  for (const std::string format : {"text", "json", "csv", "urdf", "gltf"}) {
    EXPECT_THAT(run("d --format " + format).out,
                AllOf(HasSubstr("\\xe4.obj"), HasSubstr("\\xf6.obj"), Not(HasSubstr("\xe4"))));
  }
}

TEST_F(Typed, AStepThatIsFarTooLargeGetsOneThatWouldDo) {
  const auto spin = [&](const std::string& step, const std::string& tensor) {
    folder.write("s.json",
                 R"({"duration": 5, "step": )" + step +
                     R"(, "bodies": [{"mass": 1, "angular_velocity": [3, 9, 1], "inertia": [)" +
                     tensor + ", 0, 0, 0]}]}");
    return run("simulate s.json --format json --every 10");
  };
  EXPECT_EQ(spin("0.5", "2, 2, 3").err, "");
  const std::string warning = spin("0.5", "1, 2, 2.9").err;
  const std::size_t start = warning.rfind("a step of ") + 10;
  ASSERT_THAT(warning, HasSubstr("step_too_large"));
  const Outcome finer = spin(warning.substr(start, warning.find(' ', start) - start), "1, 2, 2.9");
  EXPECT_EQ(finer.err, "");
  for (const json& frame : finer.lines())
    expect_near(frame["bodies"][0]["kinetic_energy"], (9 + 2 * 81 + 2.9) / 2, 0.01);
}

TEST_F(Typed, UsdWarnsOfMomentsThatItsReaderDrops) {
  // Each moment is 1.7e-8 kg·m², or 1.7e-4 kg·cm².
  EXPECT_THAT(run("primitive cube --edge 1cm --format usd").err,
              HasSubstr("metersPerUnit is 0.01,"));
  EXPECT_EQ(run("primitive cube --edge 10cm --format usd").err, "");
}

}  // namespace
}  // namespace inertia::test
