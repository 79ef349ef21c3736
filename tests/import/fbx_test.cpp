#include "mesh_io/fbx.hpp"

#include <cstdlib>
#include <utility>

#include <fmt/format.h>

#include <inertia/bodies.hpp>

#include "import/samples.hpp"

namespace inertia::samples {
namespace {

/// A value of a record, as each of the two encodings writes it.
struct FbxValue {
  std::string text;
  std::string binary;
};

std::string fbx_word(std::size_t n) {
  return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(n)});
}
FbxValue fbx_int(int n) { return {std::to_string(n), 'I' + bytes_of<int>({n})}; }
FbxValue fbx_id(int n) { return {std::to_string(n), 'L' + bytes_of<std::int64_t>({n})}; }
FbxValue fbx_real(double x) { return {fmt::format("{}", x), 'D' + bytes_of<double>({x})}; }
FbxValue fbx_string(const std::string& s) { return {'"' + s + '"', 'S' + fbx_word(s.size()) + s}; }

FbxValue fbx_name(const std::string& kind, const std::string& name) {
  return {fbx_string(kind + "::" + name).text, fbx_string(name + '\0' + '\1' + kind).binary};
}

template <class T>
FbxValue fbx_array(char type, const std::vector<T>& values) {
  return {fmt::format("*{} {{\na: {}\n}}", values.size(), fmt::join(values, ",")),
          type + fbx_word(values.size()) + fbx_word(0) + fbx_word(values.size() * sizeof(T)) +
              bytes_of(values)};
}

struct FbxRecord {
  std::string name;
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  void add_text(std::string& file) const {
    file += name + ": ";
    for (const FbxValue& value : values) file += (&value == values.data() ? "" : ", ") + value.text;
    file += children.empty() ? "\n" : " {\n";
    for (const FbxRecord& child : children) child.add_text(file);
    if (!children.empty()) file += "}\n";
  }

  void add_binary(std::string& file) const {
    const std::size_t start = file.size();
    std::string data;
    for (const FbxValue& value : values) data += value.binary;
    file += fbx_word(0) + fbx_word(values.size()) + fbx_word(data.size());
    file += static_cast<char>(name.size()) + name + data;
    for (const FbxRecord& child : children) child.add_binary(file);
    if (!children.empty()) file.append(13, '\0');
    file.replace(start, 4, fbx_word(file.size()));
  }
};

FbxRecord fbx_property(const std::string& name, const std::string& type,
                       const std::vector<FbxValue>& values) {
  FbxRecord record{"P", {fbx_string(name), fbx_string(type), fbx_string(""), fbx_string("")}};
  record.values.insert(record.values.end(), values.begin(), values.end());
  return record;
}

FbxRecord fbx_vector(const std::string& name, double x, double y, double z) {
  return fbx_property(name, name.starts_with("Lcl") ? name : "Vector3D",
                      {fbx_real(x), fbx_real(y), fbx_real(z)});
}

FbxRecord fbx_choice(const std::string& name, int value) {
  return fbx_property(name, name == "RotationActive" ? "bool" : "enum", {fbx_int(value)});
}

/// Its nodes are numbered from 1, and may use the tetrahedron of the samples.
struct FbxFile {
  struct Node {
    std::string name;
    std::vector<FbxRecord> properties;
    int parent = 0;
    bool has_geometry = true;
  };
  std::vector<Node> nodes{{"corner"}};
  double unit = 100;
  int up_axis = 1;
  int version = 7400;
  std::vector<double> points{corner_points.begin(), corner_points.end()};
  std::vector<int> indices{0, 2, ~1, 0, 1, ~3, 0, 3, ~2, 1, 2, ~3};
  std::vector<FbxRecord> more_objects;
  bool has_material = false;
  int smoothness = 0;

  std::vector<FbxRecord> records() const {
    constexpr int geometry = 1000;
    FbxRecord objects{"Objects", {}, more_objects};
    objects.children.push_back({"Geometry",
                                {fbx_id(geometry), fbx_name("Geometry", ""), fbx_string("Mesh")},
                                {{"Smoothness", {fbx_int(smoothness)}},
                                 {"Vertices", {fbx_array('d', points)}},
                                 {"PolygonVertexIndex", {fbx_array('i', indices)}}}});
    FbxRecord links{"Connections"};
    const auto link = [&](int from, int to) {
      links.children.push_back({"C", {fbx_string("OO"), fbx_id(from), fbx_id(to)}});
    };
    if (has_material) {
      std::vector<FbxRecord>& data = objects.children.back().children;
      data.push_back({"LayerElementMaterial",
                      {fbx_int(0)},
                      {{"MappingInformationType", {fbx_string("AllSame")}},
                       {"ReferenceInformationType", {fbx_string("IndexToDirect")}},
                       {"Materials", {fbx_array<int>('i', {0})}}}});
      const FbxRecord element{
          "LayerElement",
          {},
          {{"Type", {fbx_string("LayerElementMaterial")}}, {"TypedIndex", {fbx_int(0)}}}};
      data.push_back({"Layer", {fbx_int(0)}, {element}});
      objects.children.push_back(
          {"Material",
           {fbx_id(geometry + 1), fbx_name("Material", "oak"), fbx_string("")},
           {{"Version", {fbx_int(102)}}}});
      link(geometry + 1, 1);
    }
    int id = 0;
    for (Node node : nodes) {
      node.properties.push_back(fbx_choice("DefaultAttributeIndex", 0));
      objects.children.push_back({"Model",
                                  {fbx_id(++id), fbx_name("Model", node.name), fbx_string("Mesh")},
                                  {{"Properties70", {}, node.properties}}});
      link(id, node.parent);
      if (node.has_geometry) link(geometry, id);
    }
    const FbxRecord settings{"Properties70",
                             {},
                             {fbx_choice("UpAxis", up_axis),
                              fbx_property("UnitScaleFactor", "double", {fbx_real(unit)})}};
    return {{"FBXHeaderExtension", {}, {{"FBXVersion", {fbx_int(version)}}}},
            {"GlobalSettings", {}, {settings}},
            objects,
            links};
  }

  std::string text() const {
    std::string file = "; FBX 7.4.0 project file\n";
    for (const FbxRecord& record : records()) record.add_text(file);
    return file;
  }

  std::string binary() const {
    std::string file = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + fbx_word(version);
    for (const FbxRecord& record : records()) record.add_binary(file);
    return file.append(13, '\0');
  }
};

class Fbx : public testing::Test {
 protected:
  void SetUp() override {
    if (reading::is_installed(reading::fbx_module)) return;
    ASSERT_EQ(std::getenv("CI"), nullptr) << reading::lack_of(reading::fbx_module);
    GTEST_SKIP() << reading::lack_of(reading::fbx_module);
  }

  static void expect_both(const FbxFile& file, double volume, const Vector3& center) {
    expect_solid(parse_mesh(file.text()), volume, center);
    expect_solid(parse_mesh(file.binary()), volume, center);
  }

  static std::vector<ModelBody> bodies_of(const FbxFile& file) {
    Files files({{"m.fbx", file.binary()}});
    return analyze_bodies_in("m.fbx", {.cross_check = false}, files);
  }
};

TEST_F(Fbx, TakesTheUnitAndTheUpAxis) {
  for (const auto& [factor, unit] : {std::pair{1.0, Unit::centimetre}, {2.54, Unit::inch}}) {
    const Mesh mesh = parse_mesh(FbxFile{.unit = factor, .up_axis = 2}.text());
    EXPECT_EQ(mesh.units, unit);
    EXPECT_EQ(mesh.up, UpAxis::z);
    expect_solid(mesh, 1, corner_center);
  }
  const Mesh odd = parse_mesh(FbxFile{.unit = 200}.binary());
  EXPECT_EQ(odd.units, Unit::metre);
  expect_solid(odd, 8, 2 * corner_center);
  expect_error(FbxFile{.unit = -1}.text(), ErrorCode::malformed, "UnitScaleFactor");
}

TEST_F(Fbx, SaysThatASubdivisionWasNotApplied) {
  for (const int smoothness : {0, 1, 2, 3}) {
    const FbxFile file{.smoothness = smoothness};
    for (const std::string& content : {file.text(), file.binary()}) {
      const Mesh mesh = parse_mesh(content);
      EXPECT_EQ(std::ranges::count(mesh.findings, "subdivision_ignored", &Finding::code),
                smoothness >= 2 ? 1 : 0);
    }
  }
}

// T Roff Rp Rpre R Rpost⁻¹ Rp⁻¹ Soff Sp S Sp⁻¹, worked out for the centre.
TEST_F(Fbx, AppliesPivotsAndOffsets) {
  FbxFile file{{{"a",
                 {fbx_vector("Lcl Translation", 10, 0, 0), fbx_vector("RotationOffset", 0, 1, 0),
                  fbx_vector("RotationPivot", 1, 0, 0), fbx_vector("PreRotation", 0, 0, -90),
                  fbx_vector("Lcl Rotation", 90, 0, 0), fbx_vector("PostRotation", 0, 90, 0),
                  fbx_vector("ScalingOffset", 0, 0, 2), fbx_vector("ScalingPivot", 0, 1, 0),
                  fbx_vector("Lcl Scaling", 2, 3, 4)}}}};
  expect_both(file, 24, {10.5, -4, -0.5});
  file.nodes[0].properties.push_back(fbx_choice("RotationActive", 1));
  expect_both(file, 24, {11.5, 6, -0.5});
  file.nodes[0].properties.push_back(fbx_choice("RotationSpaceForLimitOnly", 1));
  expect_both(file, 24, {10.5, -4, -0.5});
}

TEST_F(Fbx, TurnsInTheStatedOrderButItsGeometryInXyz) {
  const auto turned = [](const std::string& property) {
    return FbxFile{{{"a",
                     {fbx_vector(property, 90, 0, 90), fbx_choice("RotationOrder", 5),
                      fbx_choice("RotationActive", 1)}}}};
  };
  expect_both(turned("Lcl Rotation"), 1, {-0.5, -0.75, 0.25});
  expect_both(turned("GeometricRotation"), 1, {0.75, 0.25, 0.5});
}

TEST_F(Fbx, ChildrenDoNotInheritTheGeometricTransform) {
  const FbxFile file{
      {{"arm",
        {fbx_vector("GeometricTranslation", 0, 8, 0), fbx_vector("GeometricScaling", -3, 1, 1),
         fbx_vector("Lcl Translation", 5, 0, 0)}},
       {"hand", {}, 1}}};
  expect_both(file, 4, {4.5, 6.5, 0.75});
  EXPECT_THAT(names_in(parse_mesh(file.text())), testing::ElementsAre("arm", "hand"));
  const std::vector<ModelBody> bodies = bodies_of(file);
  ASSERT_EQ(bodies.size(), 2);
  EXPECT_EQ(bodies[0].name, "arm");
  EXPECT_EQ(bodies[0].analysis.value().properties.center_of_mass(), Vector3(-0.75, 8.5, 0.75));
  EXPECT_EQ(bodies[1].analysis.value().properties.center_of_mass(), corner_center);
  EXPECT_EQ(bodies[1].pose.position, Vector3(5, 0, 0));
}

TEST_F(Fbx, InheritsAScaleInEachOfThreeWays) {
  const auto inheriting = [](int type) {
    return FbxFile{{{"a", {fbx_vector("Lcl Scaling", 2, 1, 1)}, 0, false},
                    {"b",
                     {fbx_vector("Lcl Translation", 1, 0, 0), fbx_vector("Lcl Rotation", 0, 0, 90),
                      fbx_choice("InheritType", type)},
                     1}}};
  };
  expect_both(inheriting(0), 2, {1.5, 0.5, 0.75});
  expect_both(inheriting(1), 2, {1, 0.25, 0.75});
  expect_both(inheriting(2), 1, {1.5, 0.25, 0.75});
  const Analysis own = bodies_of(inheriting(0)).at(0).analysis.value();
  EXPECT_LT((own.properties.center_of_mass() - Vector3(0.5, 0.5, 0.75)).norm(), 1e-14);
}

TEST_F(Fbx, KeepsTinyTransformsAndLongNumbers) {
  constexpr double tiny = 1.0 / 8192;
  const FbxFile file{
      {{"a",
        {fbx_vector("Lcl Translation", tiny, 0, 0), fbx_vector("Lcl Scaling", 1, 1 + tiny, 1)}}}};
  expect_both(file, 1 + tiny, {0.25 + tiny, 0.5 + tiny / 2, 0.75});
  const std::string long_three = ",0,3." + std::string(40, '0') + "1\n";
  expect_solid(parse_mesh(with(FbxFile().text(), ",0,3\n", long_three)), 1, corner_center);
}

TEST_F(Fbx, TheLimitCoversSinglePrecision) {
  FbxFile file;
  for (double& x : file.points) x = 1000.1 + 0.7 * x;
  for (const Analysis& result :
       {analyze(parse_mesh(file.binary())), analyze(parse_mesh(file.text())),
        analyze(parse_mesh(file.text()), {.shell = 0.01}),
        bodies_of(file).at(0).analysis.value()}) {
    // The faces of the sample have the areas 1, 1.5, 3 and 3.5.
    const bool is_shell = result.volume < 0.1;
    const double error = std::abs(result.volume / (is_shell ? 9 * 0.49 * 0.01 : 0.343) - 1);
    EXPECT_GT(error, 1e-6);
    EXPECT_LT(error, result.relative_error);
    EXPECT_LT(result.relative_error, 0.1);
    EXPECT_EQ(result.status, Status::exact);
  }
  // A body does not suffer from being far from the origin.
  const FbxFile far{{{"a", {fbx_vector("Lcl Translation", 1e5, 0, 0)}}}};
  EXPECT_LT(bodies_of(far).at(0).analysis.value().relative_error, 1e-4);
}

TEST_F(Fbx, KeepsPolygonsAndTheNamesOfTheirMaterials) {
  FbxFile file;
  file.points = {0, 0, 0, 1, 0, 0, 1, 2, 0, 0, 2, 0, 0, 0, 3};
  file.indices = {0, 3, 2, ~1, 0, 1, ~4, 1, 2, ~4, 2, 3, ~4, 3, 0, ~4};
  file.has_material = true;
  const Mesh pyramid = parse_mesh(file.binary());
  EXPECT_EQ(pyramid.face_count(), 5);
  expect_solid(pyramid, 2, {0.375, 0.75, 0.75});
  EXPECT_THAT(names_in(pyramid), testing::ElementsAre("corner", "oak"));
}

TEST_F(Fbx, TellsOfWhatItCannotRead) {
  FbxFile file;
  file.more_objects = {{"Geometry",
                        {fbx_id(7), fbx_name("Geometry", ""), fbx_string("NurbsSurface")},
                        {{"Type", {fbx_string("NurbsSurface")}}}}};
  EXPECT_TRUE(parse_mesh(file.binary()).incomplete);
  file.nodes[0].has_geometry = false;
  expect_error(file.text(), ErrorCode::unsupported_format, "NURBS");
  expect_error(FbxFile{.version = 6100}.text(), ErrorCode::unsupported_format, "older than");
  expect_error(FbxFile{.indices = {0, 1, ~4}}.binary(), ErrorCode::malformed, "index out of range");
  for (const std::string& content : {FbxFile().text(), FbxFile().binary()}) {
    for (const std::size_t size : {std::size_t{25}, content.size() / 2, content.size() - 30})
      expect_error(content.substr(0, size), ErrorCode::malformed, "damaged");
  }
}

}  // namespace
}  // namespace inertia::samples
