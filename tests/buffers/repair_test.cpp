#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "buffers/measured.hpp"
#include "support/cells.hpp"

namespace inertia {
namespace {

using FindingCodes = std::set<std::string>;

FindingCodes finding_codes(const BufferAnalysis& result) {
  FindingCodes codes;
  for (const Finding& finding : result.findings) codes.insert(finding.code);
  return codes;
}

BufferAnalysis mended(const Mesh& mesh, BufferOptions options = {}) {
  options.repair = true;
  return measured(shapes::fanned(mesh), options);
}

/// With the back faces on the same vertices, and split along the same diagonals or the others.
Mesh two_sided(const Mesh& mesh, bool alike) {
  Mesh both = shapes::fanned(mesh);
  const Mesh back = alike ? shapes::inverted(both) : shapes::fanned(shapes::inverted(mesh));
  for (const shapes::Face& face : shapes::faces_of(back)) both.add_face(face);
  return both;
}

Mesh without_face(const Mesh& mesh, std::size_t lost) {
  return shapes::without(mesh, [&](std::size_t face) { return face == lost; });
}

TEST(BufferRepair, IsExactWhereNothingIntersects) {
  const Mesh body = shapes::box({0, 0, 0}, {8, 6, 4});
  const Mesh hollow = shapes::joined({body, shapes::inverted(shapes::box({1, 1, 1}, {5, 4, 3}))});
  // Far too small for any ray to meet.
  const Mesh speck = shapes::box({2, 2, 2}, {2.001, 2.001, 2.001});
  const Mesh sheet = shapes::polygon({{9, 0, 1}, {11, 0, 2}, {9, 3, 0}});
  const auto expect = [](const Mesh& damaged, const Mesh& truth, const FindingCodes& codes) {
    for (const Mesh& mesh : {damaged, shapes::unwelded(damaged)}) {
      const BufferAnalysis result = mended(shapes::skewed(mesh));
      EXPECT_LE(error_against(result, shapes::skewed(truth)), result.relative_error);
      EXPECT_LE(result.relative_error, 1e-11);
      EXPECT_EQ(finding_codes(result), codes);
      EXPECT_EQ(result.status, codes.empty() ? Status::exact : Status::repaired);
    }
  };
  expect(hollow, hollow, {});
  expect(shapes::inverted(hollow), hollow, {"inside_out"});
  expect(shapes::flipped(body, [](std::size_t face) { return face == 2; }), body,
         {"flipped_faces"});
  expect(without_face(body, 4), body, {"holes"});
  expect(shapes::joined({body, body}), body, {"duplicate_faces"});
  expect(two_sided(body, true), body, {"duplicate_faces"});
  expect(two_sided(body, false), body, {"duplicate_faces"});
  expect(shapes::joined({body, sheet}), body, {"sheets"});
  expect(shapes::joined({speck, body}), body, {"overlap"});
}

TEST(BufferRepair, CountsOverlapsOnceWithinItsLimit) {
  Random random(5);
  int estimated = 0;
  for (int trial = 0; trial < 10; ++trial) {
    Cells cells;
    std::vector<Mesh> boxes(2 + trial);
    for (Mesh& box : boxes) box = cells.add_random_box(5, random);
    const BufferAnalysis result =
        mended(shapes::skewed(shapes::joined(boxes)), {.max_error = 4e-3});
    EXPECT_LE(error_against(result, shapes::skewed(cells.surface())), result.relative_error);
    EXPECT_LE(result.relative_error, 4e-3);
    EXPECT_FALSE(result.shells_may_overlap);
    estimated += static_cast<int>(result.status == Status::estimated);
  }
  EXPECT_GE(estimated, 5);
}

TEST(BufferRepair, CoversAnOverlapThatRaysMayMiss) {
  const Mesh first = shapes::box({0, 0, 0}, {1, 1, 1});
  for (const double depth : {0x1p-10, 0x1p-8, 0x1p-7, 0x1p-6, 0x1p-5, 0x1p-4}) {
    const Vector3 corner = Vector3::Constant(1 - depth);
    const Mesh second = shapes::box(corner, {2, 2, 2});
    const Mesh shared = shapes::inverted(shapes::box(corner, {1, 1, 1}));
    const BufferAnalysis result = mended(shapes::joined({first, second}));
    EXPECT_LE(error_against(result, shapes::joined({first, second, shared})),
              result.relative_error);
    EXPECT_LE(result.relative_error, 1e-4);
  }
}

TEST(BufferRepair, RefinesTowardsMaxErrorOnAnyNumberOfThreads) {
  // In millimetres and mirrored, these are the box from (-0.6, 0, 0) to (0, 0.2, 0.1) in metres.
  const Mesh mesh = shapes::joined(
      {shapes::box({0, 0, 0}, {200, 200, 100}), shapes::box({150, 0, 0}, {300, 200, 100})});
  BufferOptions options{
      .material = Mass{12}, .units = Unit::millimetre, .scale = {-2, 1, 1}, .max_error = 3e-4};
  const BufferAnalysis result = mended(mesh, options);
  EXPECT_EQ(result.status, Status::estimated);
  EXPECT_LE(result.relative_error, 3e-4);
  EXPECT_LE(error_against(result, shapes::box({-0.6, 0, 0}, {0, 0.2, 0.1})), result.relative_error);
  EXPECT_NEAR(result.surface_area, 0.4, 0.1);
  options.threads = 1;
  EXPECT_EQ(mended(mesh, options).properties.mass_matrix(), result.properties.mass_matrix());
  EXPECT_THROW(mended(mesh, {.max_error = 0}), Error);
}

TEST(BufferRepair, SaysWhatItGuessedAndNamesNoOptionThatItLacks) {
  Random random(3);
  const Mesh whole = shapes::pebble(8, random);
  const BufferAnalysis result =
      mended(shapes::without(whole, [](std::size_t face) { return face < 100; }));
  EXPECT_EQ(result.status, Status::estimated);
  EXPECT_LE(error_against(result, whole), result.relative_error);
  ASSERT_TRUE(result.mass_range);
  EXPECT_LT((*result.mass_range)[0], result.properties.mass());
  EXPECT_GT((*result.mass_range)[1], rational::body_of(whole).mass);
  EXPECT_TRUE(finding_codes(result).contains("holes"));
  for (const Finding& finding : result.findings)
    EXPECT_THAT(finding.message, testing::Not(testing::HasSubstr("`")));
}

TEST(BufferRepair, RefusesSheetsAndReadsNoUnusedVertex) {
  EXPECT_THAT(
      [] {
        mended(shapes::polygon({{0, 0, 1}, {1, 0, 2}, {0, 3, 0}}));
      },
      testing::Throws<SurfaceError>(
          testing::Property(&SurfaceError::fault, SurfaceFault::no_volume)));
  Mesh mesh = shapes::joined({shapes::box({0, 0, 0}, {1, 2, 3}),
                              {{Vector3::Constant(NAN)}},
                              shapes::box({5, 0, 0}, {6, 1, 1})});
  EXPECT_DOUBLE_EQ(mended(mesh).volume, 7);
  mesh.corners[3] = 99;
  EXPECT_THROW(mended(mesh), Error);
}

TEST(Buffers, RefuseASolidWhoseFacesCancel) {
  const Mesh body = shapes::box({0, 0, 0}, {8, 6, 4});
  // One apart, and others that touch the body at a corner and along an edge.
  for (const Vector3& low : {Vector3(9, 1, 1), Vector3(8, 6, 4), Vector3(8, 6, 0)}) {
    const Mesh other = shapes::box(low, low + Vector3(1, 2, 4));
    for (const Mesh& both : {two_sided(other, true), two_sided(other, false),
                             shapes::joined({other, shapes::inverted(other)})}) {
      const Mesh mesh = shapes::skewed(shapes::joined({body, both}));
      EXPECT_EQ(fault_of(mesh), SurfaceFault::duplicate_faces);
      EXPECT_EQ(fault_of(shapes::unwelded(mesh)), SurfaceFault::duplicate_faces);
      EXPECT_EQ(fault_of(both), SurfaceFault::duplicate_faces);
      const BufferAnalysis result = mended(mesh);
      EXPECT_NEAR(result.volume,
                  rational::body_of(shapes::skewed(shapes::joined({body, other}))).volume, 1e-12);
    }
  }
  EXPECT_EQ(fault_of(shapes::unwelded(shapes::joined({body, body}))),
            SurfaceFault::duplicate_faces);
}

TEST(Buffers, TakePartsThatShareFacesAndTellOfTwoSidedSheets) {
  // All the faces of the middle one are there once for each side.
  std::vector<Mesh> cubes;
  for (const double x : {0, 1, 2}) {
    for (const double y : {0, 1, 2}) {
      for (const double z : {0, 1, 2})
        cubes.push_back(shapes::box({x, y, z}, {x + 1, y + 1, z + 1}));
    }
  }
  const Mesh whole = shapes::box({0, 0, 0}, {3, 3, 3});
  const Mesh block = shapes::fanned(shapes::joined(cubes));
  for (const Mesh& mesh : {block, shapes::unwelded(block)}) {
    expect_true_body(measured(mesh), whole);
    EXPECT_EQ(measured(mesh).status, Status::exact);
  }
  const Mesh leaf = two_sided(shapes::polygon({{9, 0, 1}, {11, 0, 2}, {9, 3, 0}}), true);
  const BufferAnalysis result = measured(shapes::fanned(shapes::joined({whole, leaf})));
  expect_true_body(result, whole);
  EXPECT_EQ(result.status, Status::repaired);
  EXPECT_EQ(finding_codes(result), FindingCodes{"sheets"});
}

}  // namespace
}  // namespace inertia
