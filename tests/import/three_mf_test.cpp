#include "import/archive.hpp"

namespace inertia::samples {
namespace {

const std::string model_3mf =
    R"(<model><resources><basematerials id="9"><base name="pla"/></basematerials>
  <object id="1" name="wedge" pid="9" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/>
  <vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="0"/><vertex x="0" y="0" z="3"/></vertices>
  <triangles><triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
  <triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/></triangles></mesh></object>
  <object id="2"><components><component objectid="1" transform="-2 0 0 0 1 0 0 0 1 0 0 1"/></components>
  </object></resources><build><item objectid="1"/></build></model>)";

std::string package_of(const std::string& model) { return zip_of({{"3D/3dmodel.model", model}}); }

TEST(ThreeMf, IsInMillimetresUnlessItSaysOtherwise) {
  const Mesh mesh = parse_mesh(package_of(model_3mf));
  expect_solid(mesh, 1, corner_center);
  EXPECT_EQ(mesh.units, Unit::millimetre);
  EXPECT_THAT(names_in(mesh), testing::ElementsAre("pla", "wedge"));
  EXPECT_EQ(parse_mesh(package_of(with(model_3mf, "<model", "<model unit='foot'"))).units,
            Unit::foot);
}

TEST(ThreeMf, MayBePadded) {
  expect_solid(parse_mesh(package_of(model_3mf) + std::string(100'000, '\0')), 1, corner_center);
}

TEST(ThreeMf, PlacesItemsAndComponentsOfOtherParts) {
  const std::string root =
      "<model><build><item objectid='2' p:path='/3D/a.model' transform='0 1 0 -1 0 0 0 0 1 5 0 "
      "0'/></build></model>";
  const std::string relations =
      "<Relationships><Relationship Type='x/3dmodel' Target='/Root.model'/></Relationships>";
  expect_solid(parse_mesh(zip_of(
                   {{"_rels/.rels", relations}, {"Root.model", root}, {"3D/a.model", model_3mf}})),
               2, {4.5, -0.5, 1.75});
}

TEST(ThreeMf, SkipsWhatIsOfAnotherNamespace) {
  const std::string core = "'http://schemas.microsoft.com/3dmanufacturing/core/2015/02'";
  std::string model = with(model_3mf, "<model", "<model xmlns=" + core + " xmlns:v='urn:vendor'");
  model = with(model, "<vertices>", "<vertices><v:vertex x='9' y='9' z='9'/>");
  model = with(model, "<mesh>", "<v:mesh/><mesh><v:beamlattice/>");
  model = with(model, "<build>", "<build><v:item objectid='2'/><item xmlns='urn:v' objectid='2'/>");
  model = with(model, R"(<item objectid="1")",
               "<v:item v:id='1' xmlns:w='urn:w' objectid='2'/><v:item xmlns:v=" + core +
                   " xmlns:w='urn:w' w:path='/no.model' objectid='1'");
  expect_solid(parse_mesh(package_of(model)), 1, corner_center);
}

TEST(ThreeMf, TakesTheAlternativeInFullResolution) {
  const std::string uri =
      "http://schemas.microsoft.com/3dmanufacturing/production/alternatives/2021/04";
  std::string root = with(model_3mf, "<model", "<model xmlns:a='" + uri + "'");
  root = with(root, R"(name="wedge")", "a:modelresolution='lowres'");
  root = with(root, "</mesh>",
              "</mesh><a:alternatives><a:alternative objectid='1' path='/full.model' "
              "modelresolution='obfuscated'/><a:alternative objectid='2' path='/full.model'/>"
              "</a:alternatives>");
  const Mesh full = parse_mesh(zip_of({{"3D/3dmodel.model", root}, {"full.model", model_3mf}}));
  expect_solid(full, 2, {-0.5, 0.5, 1.75});
  EXPECT_FALSE(full.incomplete);
  const Mesh low = parse_mesh(zip_of({{"3D/3dmodel.model", root}, {"full.model", "\x17 secret"}}));
  expect_solid(low, 1, corner_center);
  EXPECT_TRUE(low.incomplete);
}

TEST(ThreeMf, RefusesWhatItCannotRead) {
  expect_error(zip_of({{"3D/3dmodel.model", model_3mf}}, 5'000'000'000), ErrorCode::out_of_range,
               "1 GiB");
  expect_error(zip_of({{"3D/3dmodel.model", model_3mf}}, 100), ErrorCode::malformed, "damaged");
  expect_error(zip_of({{"3D/3dmodel.model", model_3mf}}, 500'000'000), ErrorCode::malformed,
               "damaged");
  std::string wrong_sum = package_of(model_3mf);
  wrong_sum[wrong_sum.find("PK\1\2") + 16] ^= 1;
  expect_error(wrong_sum, ErrorCode::malformed, "damaged");
  expect_error(zip_of({{"notes.txt", "hello"}}), ErrorCode::unsupported_format, "unpack it");
  expect_error(package_of(with(model_3mf, "</mesh>", "<b:beamlattice/></mesh>")),
               ErrorCode::unsupported_format, "beamlattice");
  expect_error(package_of(with(model_3mf, "<model", "<model requiredextensions='q'")),
               ErrorCode::unsupported_format, "required");
  expect_error("PK\3\4 parts/a.stl", ErrorCode::malformed, "zip archive");
  expect_every_cut_refused(package_of(model_3mf));
}

}  // namespace
}  // namespace inertia::samples
