// What a result tells of its repairs, as data.

#include "repair/expect_repair.hpp"

namespace inertia {
namespace {

Mesh lidless(const Vector3& low, const Vector3& high) {
  return shapes::without(shapes::box(low, high), [](std::size_t face) { return face == 5; });
}

TEST(FindingFields, GiveCountSizeAndPlacesInMetres) {
  const Mesh mesh = shapes::joined({lidless({0, 0, 0}, {1, 2, 3}), lidless({5, 0, 0}, {9, 2, 1})});
  const Analysis result = analyze(mesh, {.units = Unit::centimetre, .scale = {-1, 1, 1}});
  ASSERT_EQ(codes_of(result), Codes{"holes"});
  const Finding& holes = result.findings.front();
  EXPECT_EQ(holes.count, 2);
  EXPECT_DOUBLE_EQ(holes.size.value(), 0.04);
  ASSERT_EQ(holes.places.size(), 2);
  EXPECT_TRUE(holes.places[0].isApprox({Vector3(-0.09, 0, 0.01), Vector3(-0.05, 0.02, 0.01)}));
  EXPECT_TRUE(holes.places[1].isApprox({Vector3(-0.01, 0, 0.03), Vector3(0, 0.02, 0.03)}));
  EXPECT_LE(holes.effect.value(), result.relative_error);
}

TEST(FindingFields, GiveTheEffectOfAGuess) {
  Mesh mesh = shapes::fanned(lidless({0, 0, 0}, {1, 2, 3}));
  mesh.vertices[7].z() += 0.1;
  const Analysis result = analyze(mesh);
  ASSERT_EQ(result.status, Status::estimated);
  // The two ways to split the missing quad differ by a tetrahedron.
  EXPECT_GT(result.findings.front().effect.value(), 2 * 0.1 / 6 / 6.1);
  EXPECT_NEAR(result.findings.front().effect.value(), result.relative_error, 1e-12);
}

TEST(RepairedMesh, IsTheSurfaceOfTheUnionInMetresAndFacesOutward) {
  Cells cells;
  const Mesh first = cells.add_box({0, 0, 0}, {3, 2, 2});
  const Mesh second = cells.add_box({2, 1, 1}, {4, 4, 3});
  const Mesh damaged = shapes::joined(
      {shapes::without(first, [](std::size_t f) { return f == 0; }), shapes::inverted(second)});
  const Mesh repaired =
      repaired_mesh(shapes::skewed(damaged), {.units = Unit::centimetre, .scale = {1, -2, 1}});
  const Mesh truth = shapes::moved(
      shapes::inverted(shapes::skewed(cells.surface())),
      [](const Vector3& p) -> Vector3 { return p.cwiseProduct(Vector3(0.01, -0.02, 0.01)); });
  EXPECT_EQ(repaired.units, Unit::metre);
  EXPECT_LE(error_of(rational::body_of(repaired), rational::body_of(truth)), 1e-13);
}

TEST(ListedParts, KeepTheirNamesInEveryMassModel) {
  Mesh mesh =
      shapes::joined({shapes::box({0, 0, 0}, {1, 1, 1}), shapes::box({2, 0, 0}, {4, 1, 3})});
  mesh.names = {{"lid", 0, 6}, {"case", 6, 12}};
  for (const Options& options : {Options{.parts = true}, Options{.parts = true, .shell = 0.01},
                                 Options{.parts = true, .wall = 0.2, .tolerance = 0.1}}) {
    const Analysis result = analyze(mesh, options);
    ASSERT_EQ(result.parts.size(), 2);
    EXPECT_EQ(result.parts[0].name, "case");
    EXPECT_EQ(result.parts[1].name, "lid");
  }
}

}  // namespace
}  // namespace inertia
