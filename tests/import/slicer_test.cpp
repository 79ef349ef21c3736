#include <numbers>

#include <fmt/core.h>

#include "import/archive.hpp"
#include "support/expect.hpp"

namespace inertia::samples {
namespace {

using ProjectFiles = std::map<std::string, std::string>;

const Mesh slicer_block = shapes::box({0, 0, 0}, {30, 20, 10});
/// Most of it sticks out of the block, and into the neighbour.
const Mesh slicer_tool = shapes::box({20, 5, 4}, {90, 40, 50});
const Mesh slicer_neighbour = shapes::box({40, 10, 0}, {50, 20, 10});
constexpr double block_mm3 = 6000;
constexpr double notch_mm3 = 10 * 15 * 6;

std::string object_of(int id, const std::vector<Mesh>& boxes, const std::string& more = "") {
  const Mesh mesh = shapes::fanned(shapes::joined(boxes));
  std::string xml = fmt::format("<object id='{}'>{}<mesh><vertices>", id, more);
  for (const Vector3& v : mesh.vertices)
    xml += fmt::format("<vertex x='{}' y='{}' z='{}'/>", v.x(), v.y(), v.z());
  xml += "</vertices><triangles>";
  for (const shapes::Face& face : shapes::faces_of(mesh))
    xml += fmt::format("<triangle v1='{}' v2='{}' v3='{}'/>", face[0], face[1], face[2]);
  return xml + "</triangles></mesh></object>";
}

Mesh project_of(const std::string& objects, const std::string& items, ProjectFiles files) {
  files["3D/3dmodel.model"] =
      "<model><resources>" + objects + "</resources><build>" + items + "</build></model>";
  return parse_mesh(zip_of(files));
}

/// One object, with a volume of each type.
Mesh prusa_project(const std::vector<Mesh>& boxes, const std::vector<std::string>& types,
                   const std::string& items = "<item objectid='1'/>") {
  std::string config = "<config><object id='1'>";
  for (std::size_t i = 0; i < types.size(); ++i) {
    config += fmt::format(
        "<volume firstid='{}' lastid='{}'><metadata key='name' value='v{}'/>"
        "<metadata key='volume_type' value='{}'/></volume>",
        12 * i, 12 * i + 11, i, types[i]);
  }
  return project_of(object_of(1, boxes) + object_of(2, {slicer_neighbour}), items,
                    {{"Metadata/Slic3r_PE_model.config", config + "</object></config>"}});
}

void expect_mm3(const Mesh& mesh, double volume, const Options& options = {}) {
  const Analysis result = analyze(mesh, options);
  EXPECT_NEAR(result.volume * 1e9, volume, 1e-11 * volume);
  EXPECT_NE(result.status, Status::estimated);
  EXPECT_LT(result.relative_error, 1e-10);
}

TEST(SlicerProject, CutsANegativeVolumeOutOfItsOwnObjectOnly) {
  const std::string turned = "<item objectid='1' transform='0.6 0.8 0 0.8 -0.6 0 0 0 2 200 0 0'/>";
  const Mesh mesh = prusa_project({slicer_block, slicer_tool}, {"ModelPart", "NegativeVolume"},
                                  "<item objectid='2'/><item objectid='1'/>" + turned);
  expect_mm3(mesh, 3 * (block_mm3 - notch_mm3) + 1000);
  expect_mm3(mesh, 3 * (block_mm3 - notch_mm3) + 1000, {.up = UpAxis::y});
  EXPECT_THAT(mesh.findings.at(0).message, testing::HasSubstr("1 negative volume ('v1') cut out"));
}

TEST(SlicerProject, CutsWhatComesBeforeANegativeVolume) {
  expect_mm3(prusa_project({slicer_tool, slicer_block}, {"NegativeVolume", "ModelPart"}),
             block_mm3 - notch_mm3);
  const Mesh inlaid = prusa_project({slicer_block, slicer_tool, slicer_neighbour},
                                    {"ModelPart", "NegativeVolume", "ModelPart"});
  expect_mm3(inlaid, block_mm3 - notch_mm3 + 1000);
  EXPECT_NEAR(analyze(inlaid, {.part_densities = {{"v0", {2000}}}}).properties.mass() * 1e6,
              2 * (block_mm3 - notch_mm3) + 1000, 1e-7);
}

TEST(SlicerProject, CutsVolumesThatOverlapOrFaceInward) {
  const Mesh inside = shapes::box({2, 2, 2}, {4, 5, 6});
  expect_mm3(prusa_project({slicer_block, slicer_tool, shapes::inverted(slicer_tool), inside},
                           {"ModelPart", "NegativeVolume", "NegativeVolume", "NegativeVolume"}),
             block_mm3 - notch_mm3 - 24);
  EXPECT_THAT(refusal_of(prusa_project({inside, slicer_block}, {"ModelPart", "NegativeVolume"})),
              testing::HasSubstr("leave nothing"));
}

TEST(SlicerProject, TellsOfTheRepairsBeforeACut) {
  Mesh mesh = shapes::without(slicer_block, [](std::size_t face) { return face == 0; });
  const Mesh tool = shapes::fanned(slicer_tool);
  mesh.negative_volumes = {{tool.vertices, tool.corners, 0, 5}};
  const Analysis result = analyze(mesh);
  EXPECT_NEAR(result.volume, block_mm3 - notch_mm3, 1e-8);
  EXPECT_THAT(codes_of(result), testing::Contains("holes"));
  EXPECT_NE(result.status, Status::exact);
}

TEST(SlicerProject, LeavesOutWhatIsNotPrinted) {
  for (const char* type : {"ParameterModifier", "SupportBlocker", "SupportEnforcer"})
    expect_mm3(prusa_project({slicer_block, slicer_tool}, {"ModelPart", type}), block_mm3);
  const std::string block = object_of(1, {slicer_block});
  expect_mm3(project_of(block + object_of(2, {slicer_tool}),
                        "<item objectid='1' printable='1'/><item objectid='2' printable='0'/>", {}),
             block_mm3);
  for (const std::string marks :
       {"<metadatagroup><metadata name='cura:anti_overhang_mesh'>True</metadata></metadatagroup>",
        "<settings><setting key='cutting_mesh'>True</setting></settings>"}) {
    const std::string items = "<item objectid='1'/><item objectid='2'/>";
    expect_mm3(project_of(block + object_of(2, {slicer_neighbour}, marks), items, {}), block_mm3);
    expect_mm3(project_of(block + object_of(2, {slicer_neighbour}, with(marks, "True", "False")),
                          items, {}),
               block_mm3 + 1000);
  }
}

TEST(SlicerProject, TellsBambuPartsThatShareAMeshByTheirOrder) {
  const std::string group =
      "<object id='2'><components><component objectid='1'/>"
      "<component objectid='1' transform='1 0 0 0 1 0 0 0 1 20 5 4'/></components></object>";
  const std::string config =
      "<config><object id='2'><part id='1' subtype='normal_part'/>"
      "<part id='1' subtype='negative_part'/></object></config>";
  expect_mm3(project_of(object_of(1, {slicer_block}) + group, "<item objectid='2'/>",
                        {{"Metadata/model_settings.config", config}}),
             block_mm3 - notch_mm3);
}

Mesh block_with(const ProjectFiles& files) {
  return project_of(object_of(1, {slicer_block}), "<item objectid='1'/>", files);
}

void expect_settings(const Mesh& mesh, const std::array<double, 3>& millimetres, double infill,
                     double density) {
  const PrintSettings& settings = mesh.print_settings.value();
  EXPECT_NEAR(1e3 * settings.wall, millimetres[0], 1e-12);
  EXPECT_NEAR(1e3 * settings.skin.top, millimetres[1], 1e-12);
  EXPECT_NEAR(1e3 * settings.skin.bottom, millimetres[2], 1e-12);
  EXPECT_NEAR(settings.infill, infill, 1e-12);
  EXPECT_NEAR(settings.density.value(), density, 1e-9);
}

/// Of a line 0.45 mm wide and 0.2 mm high, as PrusaSlicer's manual has it.
constexpr double line_spacing = 0.45 - 0.2 * (1 - std::numbers::pi / 4);
const std::string prusa_settings =
    "; layer_height = 0.2\n; first_layer_height = 150%\n; perimeters = 2\n; extrusion_width = 0\n"
    "; top_solid_layers = 3\n; top_solid_min_thickness = 0.7\n; bottom_solid_layers = 4\n"
    "; fill_density = 15%\n; filament_density = 1.24,1.04\n";

TEST(PrintSettings, ComeFromPrusaSlicerWithThoseOfTheObject) {
  ProjectFiles files{{"Metadata/Slic3r_PE.config", prusa_settings}};
  expect_settings(block_with(files), {2.4 * line_spacing, 0.8, 0.9}, 0.15, 1240);
  files["Metadata/Slic3r_PE_model.config"] =
      "<config><object id='1'><metadata key='extruder' value='2'/>"
      "<metadata key='fill_density' value='0%'/></object></config>";
  expect_settings(block_with(files), {2 * line_spacing, 0.8, 0.9}, 0, 1040);
}

TEST(PrintSettings, ComeFromOrcaSlicer) {
  expect_settings(block_with({{"Metadata/project_settings.config", R"({"layer_height": "0.2",
      "wall_loops": "3", "line_width": "75%", "nozzle_diameter": ["0.6"], "top_shell_layers": "5",
      "bottom_shell_layers": "3", "sparse_infill_density": "1%", "filament_density": ["1.26"]})"}}),
                  {3.4 * line_spacing, 1, 0.6}, 0.01, 1260);
}

TEST(PrintSettings, ComeFromTheStacksOfCura) {
  expect_settings(
      block_with(
          {{"Cura/m.global.cfg", "[metadata]\ntype = machine\n[containers]\n0 = draft\n1 = m"},
           {"Cura/e.extruder.cfg",
            "[metadata]\ntype = extruder_train\nposition = 0\n[containers]\n0 = own\n1 = abs_175"},
           {"Cura/own.inst.cfg",
            "[values]\nwall_thickness = =line_width * 3\ninfill_sparse_density = 35"},
           {"Cura/draft.inst.cfg", "[values]\nlayer_height = 0.25\ninfill_sparse_density = 10"},
           {"Cura/abs.xml.fdm_material", "<m><properties><density>1.1</density></properties></m>"},
           {"Cura/m.def.json", R"json({"settings": {"shell": {"children": {
              "line_width": {"default_value": "0.4", "value": "=round(0.35 * 1.43, 2)"},
              "wall_line_count": {"default_value": "2", "value": "=1 if vase else 7"},
              "top_bottom_thickness": {"default_value": "0.8"}}}}})json"}}),
      {1.5, 1, 1}, 0.35, 1100);
}

TEST(PrintSettings, CountOnlyWhenAskedFor) {
  const Mesh mesh = block_with({{"Metadata/Slic3r_PE.config", prusa_settings}});
  expect_mm3(mesh, block_mm3);
  const Analysis print = analyze(mesh, {.tolerance = 0.01, .print_settings = true});
  const double walls = 2 * 2.4 * line_spacing;
  const double filled = block_mm3 - 0.85 * (30 - walls) * (20 - walls) * (10 - 0.8 - 0.9);
  EXPECT_NEAR(print.properties.mass() / (1240e-9 * filled), 1, print.relative_error);

  const Mesh broken = block_with({{"Metadata/Slic3r_PE.config", "; perimeters = many"}});
  expect_mm3(broken, block_mm3);
  EXPECT_THAT(refusal_of(broken, {.print_settings = true}), testing::HasSubstr("'many'"));
  EXPECT_THAT(refusal_of(slicer_block, {.print_settings = true}),
              testing::HasSubstr("no settings"));
}

TEST(HalfAFile, IsEstimatedAtBest) {
  std::string body = "solid a\n";
  for (const shapes::Face& face : shapes::faces_of(shapes::fanned(slicer_block))) {
    body += "facet normal 0 0 0\nouter loop\n";
    for (const std::uint32_t corner : face) {
      const Vector3& v = slicer_block.vertices[corner];
      body += fmt::format("vertex {} {} {}\n", v.x(), v.y(), v.z());
    }
    body += "endloop\nendfacet\n";
  }
  for (const char* end : {"", "endsolid a\nsol", "endsolid a\nsolid b\n"}) {
    const Analysis result = analyze(parse_mesh(body + end));
    EXPECT_EQ(result.status, Status::estimated) << end;
    EXPECT_TRUE(result.mass_range.has_value());
  }
  EXPECT_EQ(analyze(parse_mesh(body + "endsolid a\nSaved today\n")).status, Status::exact);
}

}  // namespace
}  // namespace inertia::samples
