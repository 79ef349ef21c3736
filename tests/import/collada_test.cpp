#include <unistd.h>

#include <fstream>

#include <fmt/core.h>

#include <inertia/analyze_file.hpp>

#include "import/samples.hpp"

namespace inertia::samples {
namespace {

const std::string dae_input = "<input semantic='VERTEX' source='#v' offset='0'/>";
const std::string dae_triangles =
    "<triangles count='4' material='s'>" + dae_input + "<p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>";
const std::string dae_instance = "<instance_geometry url='#g'/>";

std::string dae(const std::string& node = dae_instance, const std::string& faces = dae_triangles,
                const std::string& points = "0 0 0 1 0 0 0 2 0 0 0 3") {
  return "<?xml version='1.0'?>\n<COLLADA><asset><unit "
         "meter='0.0254'/><up_axis>Z_UP</up_axis></asset>"
         "<library_geometries><geometry id='g' name='wedge'><mesh><source id='p'><float_array>" +
         points +
         "</float_array></source><vertices id='v'><input semantic='POSITION' "
         "source='#p'/></vertices>\n" +
         faces +
         "</mesh></geometry></library_geometries><library_visual_scenes>"
         "<visual_scene id='other'><node><instance_geometry url='#g'/></node></visual_scene>"
         "<visual_scene id='main'><node id='top' name='arm'>" +
         node +
         "</node></visual_scene></library_visual_scenes>"
         "<scene><instance_visual_scene url='#main'/></scene></COLLADA>";
}

TEST(Collada, ReadsUnitAndNamesButDoesNotTurn) {
  const Mesh mesh = parse_mesh(dae());
  expect_solid(mesh, 1, corner_center);
  EXPECT_EQ(mesh.units, Unit::inch);
  EXPECT_EQ(mesh.up, UpAxis::z);
  EXPECT_THAT(names_in(mesh), testing::ElementsAre("arm", "s", "wedge"));
  EXPECT_TRUE(mesh.findings.empty());
}

TEST(Collada, AppliesANestedUnitToTheLengthsWithinItsElement) {
  const std::string feet = "<asset><unit meter='0.3048'/></asset>";
  for (const std::string start : {"<library_geometries>", "name='wedge'>", "<source id='p'>"})
    expect_solid(parse_mesh(with(dae(), start, start + feet)), 12 * 12 * 12, 12 * corner_center);
  const std::string moved = "<node><translate>1 0 0</translate>" + dae_instance + "</node>";
  expect_solid(parse_mesh(dae(feet + moved)), 1, corner_center + Vector3(12, 0, 0));
}

TEST(Collada, IsIncompleteWithFewerFacesThanItCounts) {
  EXPECT_TRUE(parse_mesh(with(dae(), "count='4'", "count='8'")).incomplete);
  EXPECT_FALSE(parse_mesh(dae()).incomplete);
}

TEST(Collada, ConvertsAnUnusualUnit) {
  const Mesh mesh = parse_mesh(with(dae(), "0.0254", "0.5"));
  EXPECT_EQ(mesh.units, Unit::metre);
  expect_solid(mesh, 0.125, corner_center / 2);
}

TEST(Collada, SaysWhenItsUnitIsOverridden) {
  const Analysis result = analyze(parse_mesh(dae()), {.units = Unit::metre});
  EXPECT_DOUBLE_EQ(result.volume, 1);
  EXPECT_EQ(result.findings.at(0).code, "unit_overridden");
}

TEST(Collada, KeepsItsUnitInAnAssemblyAndTurns) {
  const std::string file = testing::TempDir() + "inertia_" + std::to_string(::getpid()) + ".dae";
  std::ofstream(file) << dae();
  const Analysis result = analyze_assembly(R"({"parts": [{"up": "y", "mesh": ")" + file + R"("}]})",
                                           {.units = Unit::millimetre});
  std::filesystem::remove(file);
  EXPECT_TRUE(result.properties.center_of_mass().isApprox(0.0254 * Vector3(0.25, 0.75, -0.5)));
  EXPECT_TRUE(result.bounds.min().isApprox(0.0254 * Vector3(0, 0, -2)));
}

TEST(Collada, AppliesTransformsInOrderAndMirrors) {
  expect_solid(
      parse_mesh(dae("<translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>-2 1 1</scale>" +
                     dae_instance)),
      2, {4.5, -0.5, 0.75});
  expect_solid(parse_mesh(dae("<matrix>0 -1 0 1 1 0 0 2 0 0 1 3 0 0 0 1</matrix>" + dae_instance)),
               1, {0.5, 2.25, 3.75});
  expect_solid(parse_mesh(dae("<skew>45 0 1 0 1 0 0</skew>" + dae_instance)), 1, {0.75, 0.5, 0.75});
  expect_solid(parse_mesh(dae("<lookat>4 0 0 0 0 0 0 1 0</lookat>" + dae_instance)), 1,
               {4.75, 0.5, -0.25});
}

TEST(Collada, ReadsStripsFansAndLists) {
  for (const std::string& faces :
       {"<tristrips>" + dae_input + "<p>0 2 1 3 0 2</p></tristrips>",
        "<trifans>" + dae_input + "<p>0 2 1 3 2</p><p>1 2 3</p></trifans>",
        "<polylist>" + dae_input +
            "<input semantic='NORMAL' offset='1'/><vcount>3 3 3 3</vcount><p>0 9 2 9 1 9 0 9 1 9 3 "
            "9 0 9 3 9 2 9 1 9 2 9 3 9</p></polylist>"}) {
    expect_solid(parse_mesh(dae(dae_instance, faces)), 1, corner_center);
  }
}

TEST(Collada, LeavesHolesOpen) {
  // A pyramid of height 3 on a 4 by 4 base, less one of height 1.5 on a 1 by 1 base.
  for (const char* hole : {"5 6 7 8", "8 7 6 5"}) {
    const std::string faces = "<polygons>" + dae_input + "<ph><p>3 2 1 0</p><h>" + hole +
                              "</h></ph><p>0 1 4</p><p>1 2 4</p><p>2 3 4</p><p>3 0 4</p><p>6 5 "
                              "9</p><p>7 6 9</p><p>8 7 9</p><p>5 8 9</p></polygons>";
    expect_solid(parse_mesh(dae(dae_instance, faces,
                                "0 0 0 4 0 0 4 4 0 0 4 0 2 2 3 1 1 0 2 1 0 2 2 0 1 2 0 2 2 1.5")),
                 15.5, (16 * Vector3(2, 2, 0.75) - 0.5 * Vector3(1.625, 1.625, 0.375)) / 15.5);
  }
}

TEST(Collada, RefusesWhatItCannotPlace) {
  expect_error(dae("<instance_node url='#top'/>"), ErrorCode::out_of_range, "contains itself");
  expect_error(dae("<instance_node url='b.dae#x'/>"), ErrorCode::unsupported_format, "b.dae");
  expect_error(with(dae(), "1 2 3</p>", "1 2 4</p>"), ErrorCode::malformed, "vertex 4");
  std::string doubling = "<node id='n0'>" + dae_instance + "</node>";
  for (int i = 1; i < 60; ++i) {
    doubling += fmt::format(
        "<node id='n{0}'><instance_node url='#n{1}'/><instance_node url='#n{1}'/></node>", i,
        i - 1);
  }
  expect_error(dae(doubling), ErrorCode::out_of_range, "limit");
  expect_every_cut_refused(dae());
}

TEST(UpAxis, TurnsFromTheStatedAxis) {
  const auto center = [](const std::string& stated, UpAxis up) -> Vector3 {
    const Mesh mesh = parse_mesh(with(dae(), "Z_UP", stated));
    return analyze(mesh, {.units = Unit::metre, .cross_check = false, .up = up})
        .properties.center_of_mass();
  };
  EXPECT_TRUE(center("Z_UP", UpAxis::z).isApprox(corner_center));
  EXPECT_TRUE(center("Z_UP", UpAxis::y).isApprox(Vector3(0.25, 0.75, -0.5)));
  EXPECT_TRUE(center("Y_UP", UpAxis::z).isApprox(Vector3(0.25, -0.75, 0.5)));
  EXPECT_TRUE(center("X_UP", UpAxis::y).isApprox(Vector3(-0.5, 0.25, 0.75)));
}

TEST(UpAxis, SaysWhenItAssumes) {
  Mesh mesh = parse_mesh(dae());
  mesh.up.reset();
  const Analysis result = analyze(mesh, {.units = Unit::metre, .up = UpAxis::z});
  EXPECT_TRUE(result.properties.center_of_mass().isApprox(Vector3(0.25, -0.75, 0.5)));
  EXPECT_EQ(result.findings.at(0).code, "up_assumed");
}

}  // namespace
}  // namespace inertia::samples
