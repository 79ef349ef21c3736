#include <inertia/bodies.hpp>

#include "import/archive.hpp"

namespace inertia::samples {
namespace {

std::vector<ModelBody> bodies_in(const std::string& content) {
  Files files({{"model", content}});
  return analyze_bodies_in("model", {.cross_check = false}, files);
}

/// `center` is in its own frame, and `placed` in the model's.
void expect_placed(const ModelBody& body, const std::string& name, double volume,
                   const Vector3& center, const Vector3& placed) {
  EXPECT_EQ(body.name, name);
  const Analysis& result = body.analysis.value();
  EXPECT_NEAR(result.volume, volume, 1e-12);
  EXPECT_LT((result.properties.center_of_mass() - center).norm(), 1e-12) << name;
  EXPECT_LT((body.pose * center - placed).norm(), 1e-12) << name;
}

TEST(Bodies, AreColladaNodesWithGeometry) {
  const std::vector<ModelBody> bodies = bodies_in(R"(<COLLADA><asset><unit meter="2"/></asset>
    <library_geometries><geometry id="g"><mesh>
      <source id="p"><float_array>0 0 0 1 0 0 0 2 0 0 0 3</float_array></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
      <triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/>
        <p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s">
      <node name="arm"><translate>5 0 0</translate><rotate>0 0 1 90</rotate><scale>-1 -1 1</scale>
        <node name="hand"><matrix>1 0 0 0 0 -1 0 0 0 0 1 4 0 0 0 1</matrix>
          <instance_geometry url="#g"/></node>
        <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes></COLLADA>)");
  ASSERT_EQ(bodies.size(), 2);
  expect_placed(bodies[0], "arm", 8, {-0.5, -1, 1.5}, {11, -0.5, 1.5});
  expect_placed(bodies[1], "hand", 8, {-0.5, 1, 1.5}, {9, -0.5, 9.5});
}

TEST(Bodies, AreThePlacedObjectsOfA3mf) {
  const std::vector<ModelBody> bodies = bodies_in(zip_of({{"3D/3dmodel.model", R"(
    <model unit="meter"><resources><object id="1" name="peg"><mesh><vertices>
      <vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="2" z="0"/>
      <vertex x="0" y="0" z="3"/></vertices><triangles><triangle v1="0" v2="2" v3="1"/>
      <triangle v1="0" v2="1" v3="3"/><triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/>
    </triangles></mesh></object><object id="2" name="pair"><components><component objectid="1"/>
      <component objectid="1" transform="0 2 0 -2 0 0 0 0 2 9 0 0"/></components></object>
    </resources><build><item objectid="2" transform="1 0 0 0 1 0 0 0 1 0 0 7"/></build></model>)"}}));
  ASSERT_EQ(bodies.size(), 2);
  expect_placed(bodies[0], "peg", 1, corner_center, {0.25, 0.5, 7.75});
  expect_placed(bodies[1], "peg", 8, 2 * corner_center, {8, 0.5, 8.5});
}

}  // namespace
}  // namespace inertia::samples
