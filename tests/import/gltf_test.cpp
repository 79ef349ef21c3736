#include <unistd.h>

#include <filesystem>
#include <fstream>

#include <inertia/bodies.hpp>

#include "import/samples.hpp"

namespace inertia::samples {
namespace {

const std::string gltf_buffer = bytes_of(corner_points) + bytes_of(corner_indices) +
                                bytes_of<std::uint16_t>({0, 2, 1, 3, 0, 2}) +
                                std::string(16, '\0') +
                                bytes_of<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});

std::string gltf(const std::string& nodes = R"({"mesh":0,"name":"arm"})") {
  return R"({"asset":{"version":"2.0"},"scene":1,"scenes":[{"nodes":[]},{"nodes":[0]}],"nodes":[)" +
         nodes + R"(],
    "meshes":[{"name":"wedge","primitives":[{"indices":1,"material":0,"targets":[{"POSITION":0}],
      "attributes":{"POSITION":0,"JOINTS_0":3,"WEIGHTS_0":4}}]}],
    "materials":[{"name":"steel"}],"skins":[{"joints":[1]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
      {"bufferView":0,"byteOffset":48,"componentType":5123,"count":12,"type":"SCALAR"},
      {"bufferView":0,"byteOffset":72,"componentType":5123,"count":6,"type":"SCALAR"},
      {"bufferView":0,"byteOffset":84,"componentType":5121,"count":4,"type":"VEC4"},
      {"bufferView":0,"byteOffset":100,"componentType":5126,"count":4,"type":"VEC4"}],
    "bufferViews":[{"buffer":0,"byteLength":164}],"buffers":[{"byteLength":164}]})";
}

std::string glb(std::string json) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t n) {
    return bytes_of(std::vector{static_cast<std::uint32_t>(n)});
  };
  const std::string chunks =
      word(json.size()) + "JSON" + json + word(gltf_buffer.size()) + "BIN" + '\0' + gltf_buffer;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

TEST(Gltf, ReadsTheDefaultSceneWithNames) {
  const Mesh mesh = parse_mesh(glb(gltf()));
  expect_solid(mesh, 1, corner_center);
  EXPECT_EQ(mesh.units, Unit::metre);
  EXPECT_THAT(names_in(mesh), testing::ElementsAre("arm", "steel", "wedge"));
}

TEST(Gltf, PlacesInstancesAndMirrors) {
  expect_solid(parse_mesh(glb(gltf(
                   R"({"children":[1,2],"translation":[5,0,0],"rotation":[0,0,0.7071068,0.7071068]},
    {"mesh":0},{"mesh":0,"matrix":[-2,0,0,0,0,1,0,0,0,0,1,0,0,0,6,1]})"))),
               3, {4.5, -0.25, 4.75});
  expect_solid(
      parse_mesh(glb(gltf(
          R"({"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}})"))),
      4, 2 * corner_center);
}

TEST(Gltf, ReadsStripsMorphsSkinsAndSparseAccessors) {
  expect_solid(parse_mesh(glb(with(gltf(), R"("indices":1)", R"("indices":2,"mode":5)"))), 1,
               corner_center);
  expect_solid(parse_mesh(glb(gltf(R"({"mesh":0,"weights":[1]})"))), 8, 2 * corner_center);
  expect_solid(parse_mesh(glb(gltf(R"({"mesh":0,"skin":0,"scale":[9,9,9]},{"scale":[-2,1,1]})"))),
               2, {-0.5, 0.5, 0.75});
  // Vertex 0 becomes the floats at offset 20, (0, 0, 2), which leaves a third of the height.
  expect_solid(parse_mesh(glb(with(gltf(), R"("type":"VEC3")", R"("type":"VEC3","sparse":{"count":1,
    "indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0,"byteOffset":20}})"))),
               1.0 / 3, {0.25, 0.5, 1.25});
}

TEST(Gltf, GivesASkinnedBodyInTheFrameOfItsNode) {
  Files files({{"m.glb", glb(gltf(R"({"mesh":0,"skin":0,"scale":[9,9,9],"translation":[0,1,0]},
                                     {"scale":[-2,1,1]})"))}});
  const Analysis body = analyze_bodies_in("m.glb", {}, files).at(0).analysis.value();
  EXPECT_DOUBLE_EQ(body.volume, 2);
  EXPECT_EQ(body.properties.center_of_mass(), Vector3(-0.5, -0.5, 0.75));
}

TEST(Gltf, ReadsDracoCompression) {
  // The tetrahedron, from Draco's edgebreaker encoder. Two bits hold its coordinates exactly.
  const std::string packed =
      "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAgEBAQADAwEQATADAFCCZBkHAAAAAAMAAAAA"
      "AAAAAAAAAAAAAAAAAEBAAg==";
  const std::string file = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
    "extensionsRequired":["KHR_draco_mesh_compression"],"nodes":[{"mesh":0,"scale":[-2,1,1]}],
    "meshes":[{"primitives":[{"indices":1,"attributes":{"POSITION":0},"extensions":
      {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0}}}}]}],
    "accessors":[{"componentType":5126,"count":4,"type":"VEC3"},
      {"componentType":5123,"count":12,"type":"SCALAR"}],
    "bufferViews":[{"byteLength":76,"buffer":0}],
    "buffers":[{"byteLength":76,"uri":"data:application/octet-stream;base64,)" +
                           packed + R"("}]})";
  expect_solid(parse_mesh(file), 2, {-0.5, 0.5, 0.75});
  expect_error(with(file, R"("byteLength":76)", R"("byteLength":30)"), ErrorCode::malformed,
               "Draco");
  expect_error(with(file, R"({"POSITION":0}}})", R"({"POSITION":7}}})"), ErrorCode::malformed,
               "Draco");
}

TEST(Gltf, RefusesWhatWouldGiveAWrongBody) {
  expect_error(glb(with(gltf(), "{", R"({"extensionsRequired":["EXT_new_solid"],)")),
               ErrorCode::unsupported_format, "EXT_new_solid");
  expect_error(glb(gltf(R"({"mesh":0,"children":[0]})")), ErrorCode::out_of_range,
               "contains itself");
  expect_error(glb(with(gltf(), R"("count":4)", R"("count":3)")), ErrorCode::malformed, "vertex 3");
  expect_error(glb(with(gltf(), R"("count":4)", R"("count":4e9)")), ErrorCode::malformed,
               "past the end");
  expect_every_cut_refused(glb(gltf()));
}

std::string gltf_with_buffer(const std::string& uri) {
  return with(gltf(), R"([{"byteLength")", R"([{"uri":")" + uri + R"(","byteLength")");
}

TEST(Gltf, TakesItsBuffersFromTheCallersFiles) {
  Files files({{"m/a.gltf", gltf_with_buffer("data/a.bin")},
               {"m/data/a.bin", gltf_buffer},
               {"b.gltf", gltf_with_buffer("a.bin")}});
  expect_solid(read_mesh("m/a.gltf", {.files = &files}), 1, corner_center);
  EXPECT_THROW(read_mesh("b.gltf", {.files = &files}), Error);
}

TEST(Gltf, ReadsBase64InEitherAlphabet) {
  // The points, the indices and two unused bytes, as Python's base64 module writes them.
  const std::string start =
      "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAAAA"
      "AAAAAAAAAAAAAEBAAAACAAEAAAABAAMAAAADAAIAAQACAAMA";
  const auto file = [&](const std::string& end) {
    return with(with(gltf_with_buffer(start + end), ":164", ":74"), ":164", ":74");
  };
  for (const char* end : {"+/8=", "-_8", "+/ \\n8%3D"}) {
    expect_solid(parse_mesh(file(end)), 1, corner_center);
  }
  expect_error(file("+*8="), ErrorCode::malformed, "not base64");
}

TEST(Gltf, OpensOnlyFilesInTheModelsFolder) {
  namespace fs = std::filesystem;
  const fs::path top =
      fs::path(testing::TempDir()) / ("inertia_gltf_" + std::to_string(::getpid()));
  fs::create_directories(top / "model");
  std::ofstream(top / "model/a b.bin") << gltf_buffer;
  std::ofstream(top / "outer.bin") << gltf_buffer;
  fs::create_symlink(top / "outer.bin", top / "model/link.bin");
  const auto read = [&](const std::string& uri) {
    std::ofstream(top / "model/m.gltf") << gltf_with_buffer(uri);
    return read_mesh(top / "model/m.gltf");
  };
  expect_solid(read("a%20b.bin"), 1, corner_center);
  for (const std::string& uri :
       std::vector<std::string>{"../outer.bin", "%2E%2E/outer.bin", "link.bin", "absent.bin",
                                top / "outer.bin", "file:a%20b.bin"}) {
    EXPECT_THROW(read(uri), Error) << uri;
  }
  fs::remove_all(top);
}

TEST(Gltf, UnpacksMeshoptCompression) {
  // The wedge, by meshoptimizer's encoders: its points, its triangles, and these again as indices.
  const std::string packed =
      R"({"asset":{"version":"2.0"},"extensionsRequired":["EXT_meshopt_compression"],
  "nodes":[{"mesh":0}],"meshes":[{"primitives":[{"indices":1,"attributes":{"POSITION":0}}]}],
  "accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
    {"bufferView":1,"componentType":5123,"count":12,"type":"SCALAR"}],
  "bufferViews":[{"buffer":1,"byteLength":48,"extensions":{"EXT_meshopt_compression":{"buffer":0,
      "byteLength":62,"byteStride":12,"count":4,"mode":"ATTRIBUTES","filter":"EXPONENTIAL"}}},
    {"buffer":1,"byteOffset":48,"byteLength":24,"extensions":{"EXT_meshopt_compression":{"buffer":0,
      "byteOffset":62,"byteLength":23,"mode":"TRIANGLES","byteStride":2,"count":12}}}],
  "buffers":[{"uri":"data:;base64,)"
      "oAE8AAAABAMAAAABDwAAAAgHAAAAAQMAAAAMAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD/AAAA/wAAAP/h/g4C"
      "EfAEAHaHVmd4qYZliWiYAWkAANEACAICBAgKDAICBAQAAAAA"
      R"("},{"byteLength":72}]})";
  expect_solid(parse_mesh(packed), 1, corner_center);
  expect_solid(parse_mesh(with(packed, R"(62,"byteLength":23,"mode":"TRIANGLES")",
                               R"(85,"byteLength":17,"mode":"INDICES")")),
               1, corner_center);
  expect_error(with(packed, R"("byteLength":62)", R"("byteLength":40)"), ErrorCode::malformed,
               "damaged");
  expect_error(with(packed, "EXPONENTIAL", "QUATERNION"), ErrorCode::malformed, "QUATERNION");
  expect_error(with(packed, R"("count":12})", R"("count":3e11})"), ErrorCode::out_of_range,
               "limit");
}

TEST(Gltf, RefusesOnlyWhatCouldChangeTheShape) {
  const auto requiring = [](const std::string& name) {
    return glb(with(gltf(), "{", R"({"extensionsRequired":[")" + name + R"("],)"));
  };
  for (const char* name : {"KHR_node_selectability", "KHR_node_hoverability", "KHR_interactivity"})
    expect_solid(parse_mesh(requiring(name)), 1, corner_center);
  expect_error(requiring("KHR_materials_displacement"), ErrorCode::unsupported_format,
               "displacement");
  const auto of_version = [](const std::string& text) {
    return glb(with(gltf(), R"("2.0")", text));
  };
  expect_solid(parse_mesh(of_version(R"("2.1","minVersion":"2.0")")), 1, corner_center);
  expect_error(of_version(R"("2.1","minVersion":"2.1")"), ErrorCode::unsupported_format, "2.1");
  expect_error(of_version(R"("10.0")"), ErrorCode::unsupported_format, "versions");
  expect_error(R"({"asset":{},"meshes":{},"extensionsUsed":["WEB3D_quantized_attributes"]})",
               ErrorCode::unsupported_format, "WEB3D");
}

}  // namespace
}  // namespace inertia::samples
