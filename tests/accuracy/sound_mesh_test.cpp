#include <limits>

#include "analyze/pipeline.hpp"
#include "solid/solid.hpp"
#include "support/expect.hpp"

namespace inertia {
namespace {

using testing::HasSubstr;

const Mesh& skewed_brick() {
  static const Mesh mesh = shapes::skewed(shapes::box({0, 0, 0}, {1, 2, 3}));
  return mesh;
}

Analysis expect_sound(const Mesh& mesh, const Mesh& truth, double widest = 1e-12) {
  Analysis result = analyze(mesh);
  expect_body(result, truth, widest);
  EXPECT_EQ(result.status, Status::exact);
  EXPECT_EQ(codes_of(result), Codes{});
  return result;
}

TEST(SoundMesh, NeedNotBeWeldedOrTidy) {
  Mesh mesh = shapes::unwelded(skewed_brick());
  mesh.vertices.emplace_back(1e300, std::numeric_limits<double>::quiet_NaN(), 0);
  mesh = shapes::joined({mesh, shapes::polygon({{1e9, 0, 0}, {1e9, 0, 0}, {0, 0, 0}}),
                         shapes::polygon({{5, 5, 5}, {6, 6, 6}, {8, 8, 8}}),
                         shapes::polygon({{7, 0, 0}, {0, 7, 0}})});
  EXPECT_LT(expect_sound(mesh, skewed_brick()).bounds.max().maxCoeff(), 5);
}

TEST(SoundMesh, MayBeSealedByAFaceWithoutArea) {
  Mesh mesh{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 0, 1}, {1, 0, 0}}};
  mesh.corners = {0, 2, 1, 0, 3, 2, 1, 2, 3, 0, 4, 3, 4, 1, 3, 0, 1, 4};
  mesh = shapes::skewed(mesh);
  expect_sound(mesh, mesh);
}

TEST(SoundMesh, HasRoundingNoiseWelded) {
  Random random(21);
  for (const double thickness : {1.0, 1e-7}) {
    const Mesh truth = shapes::fanned(shapes::box({0, 0, 0}, {1, 2, thickness}));
    expect_sound(shapes::moved(shapes::unwelded(truth),
                               [&](const Vector3& p) -> Vector3 {
                                 return p + 1e-16 * thickness * shapes::random_vector(random);
                               }),
                 truth);
  }
  const Mesh truth = shapes::ring(10);
  expect_sound(shapes::moved(shapes::unwelded(truth),
                             [&](const Vector3& p) -> Vector3 {
                               return p + 1e-7 * shapes::random_vector(random);
                             }),
               truth, 2e-5);
}

TEST(SoundMesh, HasConcaveFacesSplitInsideTheirOutline) {
  const std::vector<std::array<double, 2>> comb{{3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1},
                                                {1, 2}, {0, 2}, {0, 0}, {1, 0}, {2, 0}};
  Random random(22);
  for (std::size_t start = 0; start < comb.size(); ++start) {
    auto outline = comb;
    std::rotate(outline.begin(), outline.begin() + start, outline.end());
    const Mesh mesh = shapes::turned(shapes::prism(outline), random);
    EXPECT_NEAR(expect_sound(mesh, mesh).surface_area, 2 * 5 + 12, 1e-12);
  }
  const Mesh dart = shapes::prism({{0, 0}, {3, 1}, {6, 0}, {3, 5}});
  EXPECT_NEAR(expect_sound(dart, dart).surface_area, 24 + 2 * (std::sqrt(10) + std::sqrt(34)),
              1e-12);
}

TEST(SoundMesh, CoversEverySplitOfAWarpedFace) {
  for (const double lift : {1e-8, 1e-3, 0.1}) {
    for (Mesh mesh : {shapes::prism({{0, 0}, {2, 0}, {2, 1}, {0, 1}}),
                      shapes::prism({{0, 0}, {2, 0}, {3, 1}, {2, 2}, {0, 1}})}) {
      mesh.vertices[3].z() += lift;
      const Analysis result = analyze(mesh);
      EXPECT_LE(error_of(rational::numbers_of(result), rational::body_of(mesh)), 1e-14);
      for (int start = 1; start < 4; ++start) {
        expect_body(result,
                    shapes::edited(mesh,
                                   [&](std::size_t /*f*/, shapes::Face& face) {
                                     std::rotate(face.begin(), face.begin() + start, face.end());
                                   }),
                    10 * lift);
      }
      EXPECT_EQ(result.status, lift < 1e-6 ? Status::exact : Status::estimated);
      Codes codes = lift < 1e-6 ? Codes{} : Codes{"warped_faces"};
      if (result.relative_error > 0.5) codes.emplace_back("no_clear_solid");
      EXPECT_EQ(codes_of(result), codes);
    }
  }
}

TEST(SoundMesh, MayHaveCavitiesWithIslandsInThem) {
  using shapes::box;
  const Mesh mesh =
      shapes::skewed(shapes::joined({shapes::inverted(box({1, 1, 1}, {3, 4, 5})),
                                     box({0, 0, 0}, {4, 5, 6}), box({1.5, 2, 2}, {2, 3, 4})}));
  expect_sound(mesh, mesh);
}

TEST(SoundMesh, MayBeAFoamOfThousandsOfCavities) {
  constexpr int n = 22;
  std::vector<Mesh> shells{shapes::box({-1, -1, -1}, {n, n, n})};
  for (int i = 0; i < n * n * n; ++i) {
    const Vector3 low = Eigen::Vector3i(i % n, i / n % n, i / (n * n)).cast<double>();
    shells.push_back(shapes::inverted(shapes::box(low, low.array() + 0.75)));
  }
  const Analysis result = analyze(shapes::joined(shells), {.cross_check = false});
  EXPECT_EQ(result.status, Status::exact);
  EXPECT_EQ(result.volume, 23 * 23 * 23 - n * n * n * 27.0 / 64);
}

TEST(SoundMesh, IsSampledWhenLargeAndTheSameOnAnyNumberOfThreads) {
  const Mesh mesh = shapes::ring(390);
  const WorkLimits limits{.triangles = mesh.face_count() - 1};
  const Analysis one = analyze_within(mesh, {.threads = 1}, limits);
  const Analysis many = analyze_within(mesh, {.threads = 4}, limits);
  EXPECT_EQ(one.overlap_test, OverlapTest::sampled);
  EXPECT_EQ(one.properties.inertia_about_center(), many.properties.inertia_about_center());
  EXPECT_EQ(one.relative_error, many.relative_error);
  EXPECT_EQ(one.cross_check.value().inertia_about_center,
            many.cross_check.value().inertia_about_center);
  const Analysis strict =
      analyze_within(mesh, {.exact_overlap_test = true, .cross_check = false}, limits);
  EXPECT_EQ(strict.overlap_test, OverlapTest::exact);
  EXPECT_EQ(strict.status, Status::exact);
  EXPECT_EQ(strict.volume, one.volume);
}

TEST(SoundMesh, IsSuspectedOfAnotherUnitWhenLong) {
  const Mesh mesh = shapes::box({0, 0, 0}, {1, 2, 5.5});
  EXPECT_EQ(analyze(mesh).findings.at(0).code, "unit_suspect");
  EXPECT_TRUE(analyze(mesh, {.units = Unit::metre}).findings.empty());
  EXPECT_TRUE(analyze(mesh, {.scale = Vector3::Constant(0.5)}).findings.empty());
}

TEST(Analyze, RefusesBadArraysAndOptions) {
  Mesh mesh = skewed_brick();
  mesh.source = "part";
  EXPECT_THAT(refusal_of(mesh, {.scale = {1, 0, 1}}), HasSubstr("invalid_argument"));
  EXPECT_THAT(refusal_of(mesh, {.material = Mass{-1}}), HasSubstr("invalid_argument"));
  mesh.vertices[2].x() = std::numeric_limits<double>::infinity();
  EXPECT_THAT(refusal_of(mesh), HasSubstr("not finite"));
  mesh.corners[0] = 8;
  EXPECT_THAT(refusal_of(mesh), HasSubstr("malformed: part: a face uses index 8"));
  mesh.face_ends.pop_back();
  EXPECT_THAT(refusal_of(mesh), HasSubstr("face_ends"));
  EXPECT_THAT(refusal_of({}), HasSubstr("no faces"));
}

}  // namespace
}  // namespace inertia
