#include <array>
#include <cstdint>
#include <cstring>
#include <filesystem>

#include <fmt/core.h>

#include "cli/program.hpp"

namespace inertia::test {
namespace {

/// The tetrahedron of corner_obj at the origin: its volume is 4, its centre (0.5, 0.75, 1).
std::string wedge_buffer() {
  const std::vector<float> points{0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4};
  const std::vector<std::uint16_t> indices{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
  std::string bytes(72, '\0');
  std::memcpy(bytes.data(), points.data(), 48);
  std::memcpy(&bytes[48], indices.data(), 24);
  return bytes;
}

/// Mesh 0 is the tetrahedron, and mesh 1 a single triangle. The scene is node 0.
std::string wedge_gltf(const std::string& nodes, const std::string& more = "",
                       const std::string& uri = R"(,"uri":"data/a%20b.bin")") {
  return R"({ "asset": {"version":"2.0", "extras": [1.10, 1e2, "\u00e9\"}"]},
  "scene": 0, "scenes": [{"nodes":[0]}], "nodes": [)" +
         nodes + R"(],
  "meshes": [{"name":"wedge_mesh","primitives":[{"indices":1,"attributes":{"POSITION":0}}]},
             {"primitives":[{"indices":2,"attributes":{"POSITION":0}}]}],
  "accessors": [{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
    {"bufferView":0,"byteOffset":48,"componentType":5123,"count":12,"type":"SCALAR"},
    {"bufferView":0,"byteOffset":48,"componentType":5123,"count":3,"type":"SCALAR"}],
  "bufferViews": [{"buffer":0,"byteLength":72}], "buffers": [{"byteLength":72)" +
         uri + "}]" + more + "\n}\n";
}

std::string glb_word(std::size_t n) {
  return {static_cast<char>(n), static_cast<char>(n >> 8U), '\0', '\0'};
}

/// Tetrahedra 10 apart, of the volumes 1, 2, 4, ..., so that a sum tells which were counted.
std::string objects_obj(const std::vector<std::string>& statements) {
  std::string text;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    text += fmt::format(
        "{0}\nv {1} 0 0\nv {2} 0 0\nv {1} 2 0\nv {1} 0 {3}\n"
        "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n",
        statements[i], 10 * i, 10 * i + 3, 1U << i);
  }
  return text;
}

std::vector<json> column_of(const Outcome& outcome, const std::string& key) {
  std::vector<json> values;
  for (const json& line : outcome.lines()) values.push_back(line.value(key, json()));
  return values;
}

class Assets : public Program {
 protected:
  Assets() { folder.write("in/data/a b.bin", wedge_buffer()); }

  Outcome bodies(const std::string& nodes, const std::string& options = "") const {
    folder.write("in/m.gltf", wedge_gltf(nodes));
    return run("in/m.gltf --bodies --format json --density 10 " + options);
  }

  double volume(const std::string& arguments) const {
    return result(arguments + " --no-check")["volume"];
  }

  bool has(const std::string& name) const { return std::filesystem::exists(folder / name); }
};

TEST_F(Assets, ChoosesObjectsByNameOrPattern) {
  folder.write("p.obj", objects_obj({"o lid", "o latch", "o Tür[1]", "o Tür1", "o UCX_lid"}));
  EXPECT_EQ(volume("p.obj --only 'l*'"), 3);
  EXPECT_EQ(volume("p.obj --exclude 'UCX_*' --exclude 'l[!i]*' --exclude absent"), 13);
  EXPECT_EQ(volume("p.obj --only 'T?r[0-9]'"), 8);
  EXPECT_EQ(volume("p.obj --only 'Tür[1]'"), 4);
  EXPECT_EQ(volume("p.obj --only lid --only 'T*' --exclude 'l*'"), 13);
  EXPECT_EQ(volume("p.obj --only '*lid' --exclude lid"), 16);
  EXPECT_EQ(result("p.obj --exclude 'U*' --part 'l*=10' --part lid=20 --part UCX_lid=5 "
                   "--density 100")["mass"],
            20 + 2 * 10 + 12 * 100);
  EXPECT_EQ(result("p.obj --part '*=10' --part 'T*=20'")["mass"], 19 * 10 + 12 * 20);

  const Outcome unknown = run("p.obj --only lid --only lids");
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("'lids' (did you mean 'lid'?)"));
  EXPECT_EQ(run("p.obj --exclude '*'").status, 3);

  folder.write("a.json", R"({"parts": [{"mesh": "p.obj", "only": "l*", "exclude": ["lid"]}]})");
  expect_near(result("a.json")["bounds"], {{10, 0, 0}, {13, 2, 2}}, 0);
  EXPECT_EQ(run("a.json --exclude lid").status, 2);
}

TEST_F(Assets, TellsOfProxiesThatAreCounted) {
  folder.write("p.obj", objects_obj({"o column_LOD0", "o UCX_a", "o a_LOD1", "o a-col.001"}));
  const json finding = result("p.obj --units m")["findings"].at(0);
  EXPECT_EQ(finding["code"], "proxy_counted");
  EXPECT_EQ(finding["count"], 3);
  EXPECT_EQ(result("p.obj --units m --only 'column*'")["findings"], json::array());
  const Outcome each = bodies(R"({"name":"a","mesh":0,"children":[1]},
                                 {"name":"a_LOD2","children":[2]}, {"name":"b","mesh":0})");
  EXPECT_EQ(each.lines().at(0)["findings"].size(), 0);
  EXPECT_EQ(each.lines().at(1)["findings"].at(0)["code"], "proxy_counted");
}

TEST_F(Assets, TakesObjectsOrElseGroupsForBodies) {
  folder.write("o.obj", objects_obj({"", "o b\ng x", "g y", "o a", "o b"}));
  folder.write("g.obj", objects_obj({"g left wheel", "g axle", "g left wheel"}));
  const Outcome all = run("o.obj g.obj corner.obj --bodies --exclude y --format json");
  EXPECT_THAT(column_of(all, "body"), ElementsAre("o", "b", "left wheel", "axle", "corner"));
  EXPECT_THAT(column_of(all, "volume"), ElementsAre(1, 2, 5, 2, 4));
  EXPECT_THAT(run("g.obj --bodies").out, HasSubstr("\n\ng.obj: axle\n"));
  EXPECT_THAT(run("- --bodies --format csv <g.obj").out, testing::EndsWith(",axle\n"));
}

TEST_F(Assets, GivesEachNodeInItsOwnFrameWithAllScales) {
  // The root stretches along its x, which is the -y of the first child.
  const Outcome all = bodies(R"({"children":[3,2,1],"scale":[2,1,1],"translation":[7,8,9]},
    {"name":"turned","mesh":0,"rotation":[0,0,0.7071068,0.7071068]},
    {"name":"mirrored","mesh":0,"scale":[1,1,-3],"children":[4,5]},
    {"mesh":0,"matrix":[0,0,3,0, 0,3,0,0, -3,0,0,0, 1,1,1,1]},
    {"name":"hidden","mesh":0,"scale":[0,0,0]}, {"name":"inner","mesh":0})");
  EXPECT_THAT(column_of(all, "body"), ElementsAre("turned", "mirrored", "wedge_mesh", "inner"));
  expect_near(column_of(all, "volume"), {8, 24, 216, 24}, 1e-12);
  expect_near(column_of(all, "center_of_mass"),
              {{0.5, 1.5, 1}, {1, 0.75, -3}, {1.5, 2.25, 6}, {1, 0.75, -3}}, 1e-14);
  // With legs of 4, 3 and -12.
  const json mirrored = all.lines().at(1);
  expect_near(mirrored["inertia"][0], {3 * 240.0 * 153 / 80, 240.0 * 12 / 80, -240.0 * 48 / 80},
              1e-10);
  // It is the check of the first, stretched.
  expect_near(mirrored["cross_check"]["inertia"], mirrored["inertia"], 15);
  expect_near(mirrored["cross_check"]["center_of_mass"], {1, 0.75, -3}, 0.03);
  EXPECT_NEAR(mirrored["cross_check"]["volume"].get<double>(), 24, 0.2);

  const Outcome upright =
      run("in/m.gltf --bodies --only mirrored --up z --scale 1,1,5 --format json");
  expect_near(upright.lines().at(0)["center_of_mass"], {1, 3, 3.75}, 1e-14);
}

TEST_F(Assets, KeepsTheShapeOfANodeThatIsSheared) {
  const json body = bodies(R"({"children":[1],"scale":[3,1,-1]},
                              {"mesh":0,"rotation":[0.1,0.5,-0.3,0.8]})")
                        .lines()
                        .at(0);
  expect_near(body["principal_moments"], result("in/m.gltf --density 10")["principal_moments"],
              1e-9);
}

TEST_F(Assets, AppliesTheNamesAboveABody) {
  const std::string nodes = R"({"name":"room","children":[1,3]},
    {"name":"crate","mesh":0,"children":[2]}, {"name":"UCX_crate","mesh":0}, {"name":"lid","mesh":0})";
  EXPECT_THAT(column_of(bodies(nodes, "--only crate --exclude '*_*'"), "body"),
              ElementsAre("crate"));
  EXPECT_EQ(volume("in/m.gltf --only crate --exclude '*_*'"), 4);
  EXPECT_EQ(bodies(nodes, "--only wedge_mesh").lines().size(), 3);
  EXPECT_THAT(column_of(bodies(nodes, "--part room=20 --part 'c*=30'"), "mass"),
              ElementsAre(120, 120, 80));
  EXPECT_THAT(column_of(bodies(nodes, "--part '*=20' --part lid=30"), "mass"),
              ElementsAre(80, 80, 120));
  EXPECT_EQ(bodies(nodes, "--part absent=20").status, 2);
}

TEST_F(Assets, GoesOnAfterABodyThatFails) {
  bodies(R"({"name":"decal","mesh":1,"children":[1]}, {"name":"crate","mesh":0})");
  const Outcome outcome =
      run("in/m.gltf --bodies -o r.jsonl; status=$?; cat r.jsonl; exit $status");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(outcome.err, HasSubstr("in/m.gltf: 'decal': "));
  EXPECT_THAT(column_of(outcome, "body"), ElementsAre("decal", "crate"));
  EXPECT_THAT(column_of(outcome, "volume"), ElementsAre(json(), 4));
}

TEST_F(Assets, SkipsFbxInAFolderWithoutItsModule) {
  folder.write("props/a.obj", corner_obj);
  folder.write("props/b.FBX", "; FBX 7.4.0 project file\n");
  const std::string without = "export INERTIA_MODULES=props; inertia --format json ";
  const Outcome all = shell(without + "props");
  EXPECT_EQ(all.status, 0);
  EXPECT_EQ(all.lines().size(), 1);
  EXPECT_THAT(all.err, AllOf(HasSubstr("b.FBX"), HasSubstr("inertia-fbx")));
  const Outcome named = shell(without + "props/b.FBX");
  EXPECT_EQ(named.status, 3);
  EXPECT_THAT(named.err, HasSubstr("libassimp-dev"));
}

/// Whether the characters of `part` are all in `whole`, in their order.
bool is_kept_in(const std::string& part, const std::string& whole) {
  std::size_t found = 0;
  for (const char c : whole) found += found < part.size() && part[found] == c ? 1 : 0;
  return found == part.size();
}

TEST_F(Assets, BakesValuesAndKeepsEveryOtherByte) {
  const std::string model =
      wedge_gltf(R"({"mesh":0, "scale":[1,2,1], "children":[1,2], "extras":{"hp":3}},
    {"mesh":0, "extras":"mine", "extensions":{"KHR_physics_rigid_bodies":{"motion":{"gravityFactor":0.50}}}},
    {"name":"UCX_a", "mesh":0})",
                 R"(, "extensionsUsed": [ "ACME_own" ])");
  folder.write("in/m.gltf", model);
  ASSERT_EQ(run("bake in/m.gltf -o out/m.gltf --density 10 --exclude 'UCX_*'").status, 0);
  const std::string text = folder.read("out/m.gltf");
  EXPECT_TRUE(is_kept_in(model, text));
  EXPECT_EQ(folder.read("in/m.gltf"), model);
  const json baked = json::parse(text);
  EXPECT_EQ(baked["extensionsUsed"], json({"ACME_own", "KHR_physics_rigid_bodies"}));
  EXPECT_EQ(baked["nodes"][0]["extras"]["inertia"]["status"], "exact");
  EXPECT_FALSE(baked["nodes"][2].contains("extensions"));
  const json motion = baked["nodes"][1]["extensions"]["KHR_physics_rigid_bodies"]["motion"];
  EXPECT_EQ(motion["mass"], 80);
  EXPECT_LT(motion["extras"]["inertia"]["relative_error"], 1e-12);
  // An importer scales the centre.
  expect_near(motion["centerOfMass"], {0.5, 0.75, 1}, 1e-15);
  // The first row of R diag Rᵀ, for legs of 2, 6 and 4.
  const auto [x, y, z, w] = motion["inertiaOrientation"].get<std::array<double, 4>>();
  const std::array<std::array<double, 3>, 2> r{
      {{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
       {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)}}};
  std::array<double, 2> row{};
  for (std::size_t k = 0; k < 6; ++k)
    row[k / 3] += r[0][k % 3] * motion["inertiaDiagonal"][k % 3].get<double>() * r[k / 3][k % 3];
  expect_near(row, {3 * (36 + 16), 12}, 1e-11);

  EXPECT_EQ(run("bake out/m.gltf -o out/m.gltf --density 10 --exclude 'UCX_*'").err, "");
  EXPECT_EQ(folder.read("out/m.gltf"), text);
  EXPECT_EQ(run("bake out/m.gltf -o out/m.gltf --density 20 --only 'wedge*'").status, 0);
  EXPECT_THAT(folder.read("out/m.gltf"), Not(HasSubstr(R"("mass":80)")));
}

TEST_F(Assets, BakesAGlbAndKeepsItsOtherChunks) {
  std::string text = wedge_gltf(R"({"mesh":0})", "", "");
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::string rest = glb_word(72) + "BIN" + '\0' + wedge_buffer() + glb_word(4) + "MINEabcd";
  folder.write("m.glb", "glTF" + glb_word(2) + glb_word(20 + text.size() + rest.size()) +
                            glb_word(text.size()) + "JSON" + text + rest);
  ASSERT_EQ(shell("inertia bake m.glb -o a.glb && inertia bake a.glb -o b.glb").status, 0);
  const std::string baked = folder.read("a.glb");
  EXPECT_EQ(folder.read("b.glb"), baked);
  EXPECT_TRUE(baked.ends_with(rest));
  EXPECT_EQ(baked.size() % 4, 0);
  EXPECT_EQ(baked.substr(8, 8), glb_word(baked.size()) + glb_word(baked.size() - 20 - rest.size()));
  EXPECT_THAT(baked, HasSubstr(R"("mass":4000,)"));
  EXPECT_EQ(run("bake m.glb -o m.gltf").status, 2);
}

TEST_F(Assets, BakedModelsFindTheirFiles) {
  folder.write("shared/a b.png", "far");
  folder.write("in/wood.png", "near");
  folder.write("in/sub/a.bin", wedge_buffer());
  folder.write("in/sub/m.gltf",
               wedge_gltf(R"({"mesh":0})",
                          R"(,"images":[{"uri":"../wood.png"},{"uri":"../../shared/a%20b.png"},
                                        {"uri":"lost.png"}])",
                          R"(,"uri":"a.bin")"));
  const Outcome outcome = run("bake in -o in/baked/x --depfile deps");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("'lost.png', which is missing"));
  EXPECT_EQ(volume("in/baked/x/sub/m.gltf"), 4);
  EXPECT_EQ(folder.read("in/baked/x/wood.png"), "near");
  EXPECT_THAT(folder.read("in/baked/x/sub/m.gltf"), HasSubstr(R"("../../../../shared/a%20b.png")"));
  EXPECT_THAT(folder.read("deps"), HasSubstr("shared/a\\ b.png"));

  folder.write("in/wood.png", "newer");
  EXPECT_EQ(run("bake in -o in/baked/x").status, 0);
  EXPECT_EQ(folder.read("in/baked/x/wood.png"), "newer");
  EXPECT_FALSE(has("in/baked/x/baked"));
}

TEST_F(Assets, BakingHarmsNoFile) {
  const std::string model = wedge_gltf(R"({"mesh":0})");
  folder.write("in/m.gltf", model);
  folder.write("in/twin/m.gltf", model);
  folder.write("mine/data/a b.bin", "mine");
  for (const char* arguments :
       {"in/m.gltf", "in/m.gltf -o corner.obj", "in/m.gltf -o 'in/data/a b.bin'",
        "in/m.gltf -o mine/m.gltf", "in/m.gltf in/twin/m.gltf -o out", "in -o corner.obj",
        "in/m.gltf in/twin/m.gltf -o in", "in/m.gltf -o out.gltf --depfile corner.obj"})
    EXPECT_EQ(run(std::string("bake ") + arguments).status, 2) << arguments;
  EXPECT_EQ(run("bake corner.obj -o out.glb").status, 3);
  EXPECT_EQ(run("bake broken.obj -o out.glb").status, 3);
  EXPECT_THAT(folder.names(), ElementsAre("broken.obj", "corner.obj", "in", "mine"));
  EXPECT_EQ(folder.read("corner.obj"), corner_obj);
  EXPECT_EQ(folder.read("in/m.gltf"), model);
  EXPECT_EQ(folder.read("in/data/a b.bin"), wedge_buffer());
  EXPECT_EQ(folder.read("mine/data/a b.bin"), "mine");
  EXPECT_FALSE(has("mine/m.gltf"));
  EXPECT_EQ(run("bake in/m.gltf -o mine --overwrite").status, 0);
  EXPECT_EQ(volume("mine/m.gltf"), 4);
}

TEST_F(Assets, BakingReplacesOnlyItsOwnCopies) {
  const std::string model = wedge_gltf(R"({"mesh":0})");
  const std::string other = wedge_buffer() + "more";
  folder.write("in/m.gltf", model);
  folder.write("new/m.gltf", model);
  folder.write("new/data/a b.bin", other);
  // Each of these outputs refers to the user's own buffer.
  for (const std::string output : {"in/baked.gltf", "in/m.gltf"}) {
    ASSERT_EQ(run("bake in/m.gltf -o " + output).status, 0);
    EXPECT_EQ(run("bake new/m.gltf -o " + output).status, 2);
    EXPECT_EQ(folder.read("in/data/a b.bin"), wedge_buffer());
  }
  ASSERT_EQ(run("bake in/m.gltf -o out/m.gltf").status, 0);
  EXPECT_EQ(run("bake new/m.gltf -o out/second.gltf").status, 2);
  EXPECT_EQ(run("bake new/m.gltf -o out/m.gltf").status, 0);
  EXPECT_EQ(folder.read("out/data/a b.bin"), other);
  folder.write("out/data/a b.bin", "retouched");
  EXPECT_EQ(run("bake new/m.gltf -o out/m.gltf").status, 2);
  EXPECT_EQ(folder.read("out/data/a b.bin"), "retouched");
}

TEST_F(Assets, ADepfileReplacesNothingThatWasBaked) {
  folder.write("in/m.gltf", wedge_gltf(R"({"mesh":0})"));
  for (const std::string depfile : {"out/m.gltf", "'out/data/a b.bin'"}) {
    EXPECT_EQ(shell("rm -rf out; inertia bake in -o out --depfile " + depfile).status, 2);
    EXPECT_EQ(volume("out/m.gltf"), 4);
  }
}

TEST_F(Assets, BakingTellsOfNodesOutsideTheScene) {
  folder.write("in/m.gltf",
               wedge_gltf(R"({"children":[1]}, {"mesh":0}, {"name":"spare","mesh":0})"));
  const Outcome outcome = run("bake in/m.gltf -o out.gltf");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("m.gltf: 'spare' got no values"));
}

TEST_F(Assets, BakingTellsWhatItCouldNotDo) {
  folder.write("in/m.gltf", wedge_gltf(R"({"name":"decal","mesh":1,"children":[1]},
    {"name":"floor","mesh":0,"extensions":{"KHR_physics_rigid_bodies":{"collider":{}}}})"));
  const Outcome over = run("bake in/m.gltf -o out.gltf --only floor --max-error 1e-30");
  EXPECT_EQ(over.status, 1);
  EXPECT_THAT(over.err, HasSubstr("in/m.gltf: 'floor': --max-error"));
  EXPECT_FALSE(has("out.gltf") || has("data"));

  const Outcome partly = run("bake in/m.gltf -o out.gltf --format json");
  EXPECT_EQ(partly.status, 3);
  EXPECT_THAT(partly.err, HasSubstr("'floor' stood still"));
  EXPECT_THAT(column_of(partly, "mass"), ElementsAre(json(), 4000));
  EXPECT_FALSE(json::parse(folder.read("out.gltf"))["nodes"][0].contains("extensions"));
}

TEST_F(Assets, AFolderNamedBakeIsStillWeighed) {
  folder.write("bake/corner.obj", corner_obj);
  folder.write("in/m.gltf", wedge_gltf(R"({"mesh":0})"));
  EXPECT_EQ(result("bake --density 10")["mass"], 40);
  EXPECT_EQ(run("bake in/m.gltf -o bake/m.gltf").status, 0);
  EXPECT_THAT(folder.read("bake/m.gltf"), HasSubstr("inertiaDiagonal"));
}

}  // namespace
}  // namespace inertia::test
