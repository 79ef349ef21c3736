#include <map>

#include <zlib.h>

#include "import/samples.hpp"

namespace inertia::samples {
namespace {

std::string little(std::uint64_t value, std::size_t size) {
  return bytes_of(std::vector{value}).substr(0, size);
}

/// With Zip64 sizes, as slicers write them. `stated` takes the place of each true size.
std::string zip_of(const std::map<std::string, std::string>& files, std::uint64_t stated = 0) {
  std::string body;
  std::string directory;
  for (const auto& [name, content] : files) {
    const auto* data = reinterpret_cast<const Bytef*>(content.data());
    uLongf size = compressBound(content.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, data, content.size());
    packed = packed.substr(2, size - 6);
    const std::string common = little(45, 4) + little(8, 6) +
                               little(crc32_z(0, data, content.size()), 4) +
                               std::string(8, '\xFF') + little(name.size(), 2) + little(20, 2);
    const std::string tail = name + little(1, 2) + little(16, 2) +
                             little(stated > 0 ? stated : content.size(), 8) +
                             little(packed.size(), 8);
    directory.append("PK\1\2").append(little(45, 2)).append(common).append(10, '\0');
    directory.append(little(body.size(), 4)).append(tail);
    body.append("PK\3\4").append(common).append(tail).append(packed);
  }
  return body + directory + "PK\5\6" + little(0, 4) + little(files.size(), 2) +
         little(files.size(), 2) + little(directory.size(), 4) + little(body.size(), 6);
}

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
