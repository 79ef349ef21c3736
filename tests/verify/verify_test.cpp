#include <inertia/verify.hpp>

#include <gtest/gtest.h>

#include <inertia/catalog.hpp>

namespace inertia {
namespace {

TEST(Verify, EveryShapeMatchesItsIntegral) {
  const std::vector<ShapeVerification> results = verify_primitives({});
  ASSERT_EQ(results.size(), shape_catalog().size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const ShapeInfo& shape = shape_catalog()[i];
    const ShapeVerification& result = results[i];
    SCOPED_TRACE(shape.name);
    EXPECT_TRUE(result.passed);
    EXPECT_EQ(result.cross_check.agrees, true);
    if (shape.curved || shape.thin) {
      EXPECT_LT(result.error, 1e-8);
      // A rod's volume and moments differ from the limit by the square of its thickness.
      EXPECT_NEAR(result.order.value_or(0), shape.name == "rod" ? 4 : 2, 0.05);
    } else {
      EXPECT_LT(result.error, 1e-14);
      EXPECT_FALSE(result.order);
    }
  }
}

TEST(Verify, FailsOnATableValueThatIsSlightlyWrong) {
  for (const ShapeVerification& right : verify_primitives({.shapes = {"box", "cone", "plate"}})) {
    SCOPED_TRACE(right.primitive.shape());
    const double slip = 10 * right.tolerance;
    const double volume = right.table.volume;
    const MassProperties& body = right.table.properties;
    Matrix3 tensor = body.inertia_about_center();
    tensor(0, 0) *= 1 + slip;
    std::vector<BodyValues> wrong{{volume, {body.mass(), body.center_of_mass(), tensor}},
                                  {volume, body.transformed({Vector3(0, 0, slip)})},
                                  {volume + slip, body}};
    for (const BodyValues& table : wrong) {
      EXPECT_FALSE(verify_against(right.primitive, table, {.samples = 1000}).passed);
    }
  }
}

TEST(Verify, SeesNoConvergenceToAWrongFormula) {
  // A hollow ball's 2/3 m r², in place of 2/5.
  const Primitive ball = Primitive::sphere(1);
  const MassProperties hollow(3, Vector3::Zero(), 2 * Matrix3::Identity());
  const ShapeVerification result = verify_against(ball, {ball.volume(), hollow}, {});
  EXPECT_NEAR(result.error, 0.4, 1e-8);
  EXPECT_LT(result.order.value_or(2), 0.1);
  EXPECT_FALSE(result.passed);
}

TEST(Verify, TakesEachNamedShapeOnce) {
  const auto results = verify_primitives({.shapes = {"pyramid", "box", "Pyramid"}});
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0].primitive.shape(), "pyramid");
  EXPECT_THROW(verify_primitives({.shapes = {"box", "blob"}}), Error);
}

TEST(Verify, CoarseMeshesAreSoundSolids) {
  for (const ShapeVerification& sample : verify_primitives({.samples = 1000})) {
    for (const int segments : {3, 5, 6}) {
      const Analysis analysis = analyze(sample.primitive.mesh(segments), {.cross_check = false});
      EXPECT_EQ(analysis.status, Status::exact) << sample.primitive.shape();
      EXPECT_TRUE(analysis.findings.empty()) << sample.primitive.shape();
    }
  }
}

}  // namespace
}  // namespace inertia
