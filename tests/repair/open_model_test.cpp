// Open meshes as artists model them, and as people cut them.

#include <numbers>

#include <gmock/gmock.h>

#include "mesh/triangle_mesh.hpp"
#include "rays/winding_number.hpp"
#include "repair/expect_repair.hpp"

namespace inertia {
namespace {

// The faces of shapes::box().
enum BoxSide : std::size_t { low_x, high_x, low_y, high_y, low_z, high_z };

Mesh box_without(const Vector3& low, const Vector3& high, const std::set<std::size_t>& sides) {
  return shapes::without(shapes::box(low, high), [&](std::size_t f) { return sides.contains(f); });
}

/// A square frame from z = 0 to `height`, round the opening from (1, 1) to (4, 4).
Mesh square_frame(double height) {
  return shapes::joined(
      {shapes::box({0, 0, 0}, {5, 1, height}), shapes::box({0, 4, 0}, {5, 5, height}),
       shapes::box({0, 1, 0}, {1, 4, height}), shapes::box({4, 1, 0}, {5, 4, height})});
}

/// Quads over the unit square of u and v.
Mesh cloth(int steps, const std::function<Vector3(double, double)>& point) {
  std::vector<Mesh> quads;
  const double step = 1.0 / steps;
  for (int i = 0; i < steps; ++i) {
    for (int j = 0; j < steps; ++j) {
      const auto at = [&](int u, int v) { return point((i + u) * step, (j + v) * step); };
      quads.push_back(shapes::polygon({at(0, 0), at(1, 0), at(1, 1), at(0, 1)}));
    }
  }
  return shapes::joined(quads);
}

/// That the result is within `tolerance` of the truth, and within a limit of at most `widest`.
Analysis expect_reading(const Mesh& open, const Mesh& truth, double tolerance, double widest) {
  Analysis result = analyze(shapes::skewed(open));
  const BodyNumbers want = rational::body_of(shapes::skewed(truth));
  expect_body(result, shapes::skewed(truth), widest);
  EXPECT_LE(error_of(rational::numbers_of(result), want), tolerance);
  EXPECT_EQ(result.mass_range.has_value(), result.status == Status::estimated);
  if (const auto& range = result.mass_range) {
    EXPECT_LE((*range)[0], want.mass * (1 + 1e-12));
    EXPECT_GE((*range)[1], want.mass * (1 - 1e-12));
  }
  return result;
}

TEST(WindingNumber, IsTheSolidAngleOfTheFaces) {
  const Mesh open = shapes::fanned(box_without({-1, -1, -1}, {1, 1, 1}, {low_z}));
  const WindingNumber of_box(listed({open.vertices, open.corners}));
  EXPECT_NEAR(of_box.at({0, 0, 0}), 5.0 / 6, 1e-12);
  // From the height h over its middle, a square of side 2 fills 4 asin(1 / (1 + h²)).
  const Mesh square = shapes::fanned(
      cloth(24, [](double u, double v) { return Vector3(2 * u - 1, 2 * v - 1, 0); }));
  const WindingNumber of_square(listed({square.vertices, square.corners}));
  for (const double h : {0.01, 0.3, 2.0, 30.0}) {
    const double want = std::asin(1 / (1 + h * h)) / std::numbers::pi;
    EXPECT_NEAR(of_square.at({0, 0, -h}), want, 0.01);
    EXPECT_NEAR(of_square.at({0, 0, h}), -want, 0.01);
  }
}

TEST(OpenModel, APitBoundsAirAndIsNeverFilled) {
  const Mesh pit = shapes::inverted(box_without({1.25, 1.25, -3}, {3.75, 3.75, 0}, {high_z}));
  const Analysis hanging =
      expect_reading(shapes::joined({square_frame(0.25), pit}), square_frame(0.25), 1e-12, 0.01);
  EXPECT_THAT(codes_of(hanging), testing::Contains("inward_faces"));

  const Mesh slab = shapes::box({0, 0, -1}, {5, 5, 0});
  const Mesh carved = shapes::inverted(shapes::box({1.25, 1.25, -1}, {3.75, 3.75, 0}));
  expect_reading(shapes::joined({slab, pit}), shapes::joined({slab, carved}), 1e-12, 0.01);
  const Analysis with_parts = analyze(shapes::joined({slab, pit}), {.parts = true});
  ASSERT_EQ(with_parts.parts.size(), 1);
  EXPECT_NEAR(with_parts.parts[0].volume, 25 - 6.25, 1e-12);
}

TEST(OpenModel, ThatIsInsideOutAsAWholeIsStillTurned) {
  expect_repair(shapes::inverted(box_without({0, 0, 0}, {1, 2, 3}, {low_z})),
                shapes::box({0, 0, 0}, {1, 2, 3}), {"inside_out", "holes"});
}

TEST(OpenModel, ABarInAPitIsWithinTheLimit) {
  const Mesh pit = shapes::inverted(box_without({1.25, 1.25, -3}, {3.75, 3.75, 0}, {high_z}));
  const Mesh solids =
      shapes::joined({square_frame(0.25), shapes::box({1.5, 2, -2}, {3.5, 2.5, -1.75})});
  expect_reading(shapes::joined({solids, pit}), solids, 0.5, 0.5);
}

TEST(OpenModel, TwoSheetsBackToBackAreAPlate) {
  const Vector3 low(1, 1, 0.125);
  const Vector3 high(4, 4, 0.375);
  const Mesh sheets = box_without(low, high, {low_x, high_x, low_y, high_y});
  expect_reading(shapes::joined({square_frame(2), sheets}),
                 shapes::joined({square_frame(2), shapes::box(low, high)}), 1e-3, 0.03);
}

TEST(OpenModel, TheWallsOfACupAreJoinedAtTheLip) {
  const Mesh outer = box_without({0, 0, 0}, {2, 2, 3}, {high_z});
  const Mesh inner = box_without({0.25, 0.25, 0.25}, {1.75, 1.75, 2.875}, {high_z});
  // The lip is a frustum from one rim to the other.
  Mesh funnel = shapes::box({0.25, 0.25, 2.875}, {1.75, 1.75, 3});
  for (Vector3& p : funnel.vertices) {
    if (p.z() == 3) p.head<2>() = (p.head<2>().array() - 1) * 4 / 3 + 1;
  }
  const Mesh truth =
      shapes::joined({shapes::box({0, 0, 0}, {2, 2, 3}), shapes::inverted(funnel),
                      shapes::inverted(shapes::box({0.25, 0.25, 0.25}, {1.75, 1.75, 2.875}))});
  expect_reading(shapes::joined({outer, shapes::inverted(inner)}), truth, 1e-3, 0.1);
}

TEST(OpenModel, AShortDuctIsStillCappedAtItsEnds) {
  expect_repair(box_without({0, 0, 0}, {4, 5, 0.5}, {low_z, high_z}),
                shapes::box({0, 0, 0}, {4, 5, 0.5}), {"holes"});
}

TEST(OpenModel, ABeamOfThreeFacesIsSolid) {
  expect_reading(box_without({0, 0, 0}, {9, 1, 0.75}, {low_x, high_x, low_z}),
                 shapes::box({0, 0, 0}, {9, 1, 0.75}), 1e-12, 0.3);
}

TEST(OpenModel, PatchesThatShareNoEdgesSurroundASolid) {
  const Mesh whole = shapes::box({-1, -1.5, -0.75}, {1, 1.5, 0.75});
  std::vector<Mesh> patches;
  for (std::size_t side = 0; side < 6; ++side) {
    const Mesh face = shapes::without(whole, [&](std::size_t f) { return f != side; });
    patches.push_back(shapes::moved(face, [&](const Vector3& p) {
      Vector3 resized = p * (side % 3 == 0 ? 1.03125 : 0.9375);
      resized[side / 2] = p[side / 2];
      return resized;
    }));
  }
  expect_reading(shapes::joined(patches), whole, 0.03, 0.1);
}

TEST(OpenModel, AClothInFoldsIsASheetAndAddsNothingToTheLimit) {
  const Mesh banner = cloth(16, [](double u, double v) {
    return Vector3(2 * u, 0.25 + 0.12 * v * std::sin(17 * u), -3 * v);
  });
  const Mesh pole = shapes::box({0, 0, 0}, {2, 0.125, 0.125});
  const Analysis result = expect_reading(shapes::joined({pole, banner}), pole, 1e-12, 1e-10);
  ASSERT_EQ(codes_of(result), Codes{"sheets"});
  EXPECT_THAT(result.findings[0].message, testing::HasSubstr("`shell`"));
  EXPECT_THAT(refusal_of(banner), testing::ContainsRegex("no_solid.*`shell`"));
}

TEST(OpenModel, WithNoClearSolidSaysSo) {
  // Two sides of a post beside a pebble: a wedge, or a bent sheet.
  const Analysis result =
      analyze(shapes::joined({box_without({0, 0, 0}, {1, 1, 3}, {low_x, low_y, low_z, high_z}),
                              shapes::box({2, 0, 0}, {2.5, 0.5, 0.5})}));
  EXPECT_GT(result.relative_error, 0.5);
  ASSERT_THAT(codes_of(result), testing::Contains("no_clear_solid"));
  EXPECT_THAT(result.findings.back().message,
              testing::AllOf(testing::HasSubstr("`shell`"), testing::HasSubstr("`hull`")));
}

TEST(OpenModel, OfTrianglesOnlyHasNoWarpedFaces) {
  Mesh block = shapes::box({0, 0, 0}, {1, 2, 3});
  block.vertices[7] += Vector3(0.05, 0.05, 0.05);
  const Mesh split_anew = shapes::edited(block, [](std::size_t /*f*/, shapes::Face& face) {
    std::rotate(face.begin(), face.begin() + 1, face.end());
  });
  const Analysis result =
      analyze(shapes::joined({shapes::fanned(block), shapes::fanned(split_anew)}));
  EXPECT_THAT(codes_of(result), testing::Not(testing::Contains("warped_faces")));
  expect_body(result, shapes::fanned(split_anew), 0.1);
}

/// One of four ways to leave a smooth body open.
Mesh cut_open(const Mesh& mesh, int way, Random& random) {
  const TriangleSpan triangles{mesh.vertices, mesh.corners};
  const auto middle = [&](std::size_t f) { return centroid_of(triangles[f]); };
  const Vector3 down = shapes::random_vector(random).normalized();
  double lowest = 0;
  for (const Vector3& p : mesh.vertices) lowest = std::max(lowest, p.dot(down));
  const double level = lowest - 0.04 - 0.1 * random.uniform();
  Mesh bottomless =
      shapes::without(mesh, [&](std::size_t f) { return middle(f).dot(down) > level; });
  if (way == 0) return bottomless;
  if (way == 1) {
    const Vector3 centre = middle(random.bits() % triangles.size());
    const double radius = 0.15 + 0.2 * random.uniform();
    return shapes::without(mesh,
                           [&](std::size_t f) { return (middle(f) - centre).norm() < radius; });
  }
  if (way == 2) {
    const Vector3 shift = 0.02 * shapes::random_vector(random);
    const auto is_low = [&](std::size_t f) { return middle(f).dot(down) > 0.1; };
    const Mesh rest = shapes::without(mesh, std::not_fn(is_low));
    return shapes::joined(
        {shapes::without(mesh, is_low),
         shapes::moved(rest, [&](const Vector3& p) -> Vector3 { return p + shift; })});
  }
  const Mesh folds =
      cloth(8, [](double u, double v) { return Vector3(2 * u, v, 0.05 * std::sin(9 * u)); });
  return shapes::joined({bottomless, shapes::turned(folds, random)});
}

TEST(Calibration, MeshesThatAreCutOpenLandWithinATightLimit) {
  constexpr int total = 200;
  Random random(52);
  int outside = 0;
  std::vector<double> ratios;
  for (int round = 0; round < total / 4; ++round) {
    const Mesh whole =
        round % 3 == 0 ? shapes::ring(20 + round % 7) : shapes::pebble(12 + round % 7, random);
    const BodyNumbers truth = rational::body_of(whole);
    for (int way = 0; way < 4; ++way) {
      const Analysis result = analyze(cut_open(whole, way, random), {.cross_check = false});
      const double error = error_of(rational::numbers_of(result), truth);
      if (result.status != Status::estimated) {
        EXPECT_LE(error, result.relative_error) << "round " << round << ", way " << way;
        continue;
      }
      ratios.push_back(result.relative_error / error);
      if (error <= result.relative_error) continue;
      ++outside;
      std::cout << "round " << round << ", way " << way << ": error " << error << " over "
                << result.relative_error << '\n';
    }
  }
  ASSERT_GT(ratios.size(), total / 2);
  std::sort(ratios.begin(), ratios.end());
  std::cout << outside << " outside; median limit " << ratios[ratios.size() / 2]
            << " times the error\n";
  EXPECT_LE(outside, total / 50);
  EXPECT_LE(ratios[ratios.size() / 2], 6);
}

}  // namespace
}  // namespace inertia
