#include <filesystem>
#include <utility>

#include "cli/program.hpp"

namespace inertia::test {
namespace {

class Usage : public Program {
 protected:
  /// Pairs of arguments and a part of the message that they must bring.
  void expect_refused(const std::vector<std::pair<const char*, const char*>>& cases) const {
    for (const auto& [arguments, message] : cases) {
      SCOPED_TRACE(arguments);
      const Outcome outcome = run(arguments);
      EXPECT_EQ(outcome.status, 2);
      EXPECT_EQ(outcome.out, "");
      EXPECT_THAT(outcome.err, AllOf(HasSubstr(message), Not(HasSubstr("absent.obj:"))));
    }
  }
};

TEST_F(Usage, BadValuesAreRefusedBeforeAnyFileIsRead) {
  expect_refused({{"absent.obj --density -5", "density must be positive"},
                  {"absent.obj --density-field=1+w", "\n  1+w\n    ^\n"},
                  {"absent.obj --density-field=x --density 2", "--density-field"},
                  {"absent.obj --density nan", "--density"},
                  {"absent.obj --density 2,5", "--density"},
                  {"absent.obj --density ''", "--density"},
                  {"absent.obj --mass 0", "mass"},
                  {"absent.obj --mass 1e999", "--mass"},
                  {"absent.obj --mass 3mm", "--mass"},
                  {"absent.obj --units furlong", "mm"},
                  {"absent.obj --scale 1,0,1", "--scale"},
                  {"absent.obj --scale 1,2", "--scale"},
                  {"absent.obj --axis 0,-0,0", "--axis"},
                  {"absent.obj --about 1 2 3", "--about"},
                  {"absent.obj --about 1,2,3,", "--about"},
                  {"absent.obj --about 1,inf,3", "--about"},
                  {"absent.obj --samples -1", "--samples"},
                  {"absent.obj --samples 1.5", "--samples"},
                  {"absent.obj --samples 1000000001", "--samples"},
                  {"absent.obj --seed 18446744073709551616", "--seed"},
                  {"absent.obj --threads -2", "--threads"}});
}

TEST_F(Usage, ConflictsAndOmissionsAreRefused) {
  expect_refused({{"", "no input"},
                  {"corner.obj --density-field=11-x", "negative"},
                  {"- -", "only once"},
                  {"--=absent.obj", "unknown option"},
                  {"absent.obj --mass 1 --material steel", "together"},
                  {"absent.obj --no-check --samples 10", "together"},
                  {"absent.obj --mass 1 --mass 2", "twice"},
                  {"absent.obj --mass", "--mass"},
                  {"absent.obj -o --strict", "needs a value"},
                  {"absent.obj --exact=no", "--exact"},
                  {"absent.obj --list-materials", "no input"},
                  {"absent.obj --radius 1", "inertia primitive"},
                  {"--format json verify", "must come before"},
                  {"primitive", "one shape"},
                  {"primitive cone --radius 1", "height"},
                  {"primitive sphere --radius -1", "radius"},
                  {"primitive sphere --radius 1 --height 1", "height"},
                  {"primitive rod --length 1", "--mass"},
                  {"primitive sphere --radius 1 --segments 8", "--mesh"},
                  {"primitive sphere --radius 1 --mesh a.obj --segments 2", "--segments"},
                  {"primitive sphere --radius 1 --mesh a.xyz", ".obj"},
                  {"primitive sphere --radius 1 --mesh a.obj -o ./a.obj", "same file"}});
}

TEST_F(Usage, TypingMistakesGetASuggestion) {
  expect_refused({{"absent.obj --densty=5", "did you mean '--density'"},
                  {"absent.obj --densit 5", "did you mean '--density'"},
                  {"absent.obj -output x", "did you mean '--output'"},
                  {"absent.obj --format jsno", "did you mean 'json'"},
                  {"absent.obj --material steeel", "did you mean 'steel'"},
                  {"primitve box --size 1,2,3", "did you mean 'primitive'"},
                  {"help", "did you mean '--help'"},
                  {"primitive spere --radius 1", "did you mean 'sphere'"},
                  {"verify tors", "did you mean 'torus'"}});
}

TEST_F(Usage, ShowsTheVersion) {
  EXPECT_THAT(run("--version").out, testing::MatchesRegex("inertia [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Usage, EveryExampleInTheHelpRuns) {
  for (const char* name :
       {"bracket.stl", "arm.obj", "gripper.stl", "parts/a.obj", "hull.off", "scan.ply"})
    folder.write(name, corner_obj);
  folder.write("wrist.step", std::string("o shaft\n") + corner_obj);
  folder.write("drop.json", R"({"step": 1, "duration": 1, "bodies": [{"mesh": "arm.obj"}]})");
  for (const char* name : {"level.glb", "level.gltf", "crate.glb", "props/a.gltf"}) {
    folder.write(name, "");
    std::filesystem::copy_file(INERTIA_MESHES "/../examples/baked_assets/props/crate.gltf",
                               folder / name, std::filesystem::copy_options::overwrite_existing);
  }
  for (const std::string command : {"", "primitive", "verify", "body", "simulate", "bake"}) {
    const Outcome help = run(command + " --help");
    EXPECT_EQ(help.status, 0);
    std::istringstream lines(help.out.substr(help.out.find("Examples:\n  inertia ")));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("  inertia ")) continue;
      EXPECT_EQ(shell(line).status, 0) << line;
    }
  }
}

}  // namespace
}  // namespace inertia::test
