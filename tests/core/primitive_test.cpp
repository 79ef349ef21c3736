#include <map>
#include <numbers>
#include <set>
#include <utility>

#include <inertia/primitive.hpp>

#include <inertia/catalog.hpp>
#include "core/bodies.hpp"

namespace inertia::test {
namespace {

using std::numbers::pi;

Primitive random_primitive(const ShapeInfo& shape, Dice& dice) {
  Primitive::Dimensions dimensions;
  for (const DimensionInfo& dimension : shape.dimensions) {
    for (int i = 0; i < dimension.count; ++i) {
      const bool within_radius = dimension.name.ends_with("_radius");
      dimensions[std::string(dimension.name)].push_back(within_radius ? dice.between(0.1, 0.4)
                                                                      : dice.between(0.5, 3));
    }
  }
  return {shape.name, dimensions};
}

// Sums thin rings from `low` to `high`, where `radii` gives the outer and inner radius at a height.
// The heights crowd towards the ends, where a profile may have a vertical tangent.
void expect_rings(const Primitive& primitive, double low, double high,
                  const std::function<std::pair<double, double>(double)>& radii) {
  constexpr int rings = 100000;
  Eigen::Vector4d sums = Eigen::Vector4d::Zero();
  for (int i = 0; i < rings; ++i) {
    const double angle = pi * (i + 0.5) / rings;
    const double z = (low + high - (high - low) * std::cos(angle)) / 2;
    const auto [a, b] = radii(z);
    const double volume = pi * (a * a - b * b) * (high - low) / 2 * std::sin(angle) * pi / rings;
    sums += volume * Eigen::Vector4d(1, z, z * z, (a * a + b * b) / 2);
  }
  const double across = sums[3] / 2 + sums[2] - sums[1] * sums[1] / sums[0];
  const MassProperties want(1000 * sums[0], Vector3(0, 0, sums[1] / sums[0]),
                            1000 * diagonal(across, across, sums[3]));
  EXPECT_LT(difference(primitive.mass_properties(), want), 1e-9) << primitive.shape();
}

TEST(Primitive, RoundShapesMatchQuadrature) {
  const auto chord = [](double r, double z) { return std::sqrt(r * r - z * z); };
  expect_rings(Primitive::sphere(2), -2, 2, [&](double z) { return std::pair(chord(2, z), 0.0); });
  expect_rings({"hemisphere", {{"radius", {2}}}}, -1, 1,
               [&](double z) { return std::pair(chord(2, z + 1), 0.0); });
  expect_rings(Primitive::cylinder(0.3, 4), -2, 2, [](double) { return std::pair(0.3, 0.0); });
  expect_rings({"cone", {{"radius", {3}}, {"height", {2}}}}, -1, 1,
               [](double z) { return std::pair(1.5 - 1.5 * z, 0.0); });
  expect_rings({"frustum", {{"radius", {3}}, {"top_radius", {7}}, {"height", {2}}}}, -1, 1,
               [](double z) { return std::pair(5 + 2 * z, 0.0); });
  expect_rings(Primitive::capsule(2, 3), -3.5, 3.5, [&](double z) {
    return std::pair(chord(2, std::max(0.0, std::abs(z) - 1.5)), 0.0);
  });
  expect_rings({"tube", {{"radius", {3}}, {"inner_radius", {2}}, {"height", {5}}}}, -2.5, 2.5,
               [](double) { return std::pair(3.0, 2.0); });
  expect_rings({"torus", {{"radius", {5}}, {"tube_radius", {2}}}}, -2, 2,
               [&](double z) { return std::pair(5 + chord(2, z), 5 - chord(2, z)); });
}

TEST(Primitive, MatchesTextbookMoments) {
  const auto expect_moments = [](const Primitive& primitive, const Matrix3& want) {
    EXPECT_TRUE(primitive.mass_properties(Mass{60}).inertia_about_center().isApprox(want, 1e-15))
        << primitive.shape();
  };
  expect_moments(Primitive::box({1, 2, 3}), diagonal(65, 50, 25));
  expect_moments({"ellipsoid", {{"radii", {1, 2, 3}}}}, diagonal(156, 120, 60));
  expect_moments({"pyramid", {{"size", {1, 2, 4}}}}, diagonal(48, 39, 15));
  expect_moments({"tetrahedron", {{"edge", {2}}}}, diagonal(12, 12, 12));
  expect_moments({"octahedron", {{"edge", {2}}}}, diagonal(24, 24, 24));
  expect_moments({"rod", {{"length", {2}}}}, diagonal(20, 20, 0));
  expect_moments({"disc", {{"radius", {2}}}}, diagonal(60, 60, 120));
  expect_moments({"plate", {{"size", {1, 2}}}}, diagonal(20, 5, 25));
  expect_moments({"Spherical_Shell", {{"radius", {2}}}}, diagonal(160, 160, 160));
}

TEST(Primitive, ThinTubeDoesNotCancel) {
  const double wall = 0x1p-40;
  const Primitive tube("tube", {{"radius", {1 + wall}}, {"inner_radius", {1}}, {"height", {1}}});
  EXPECT_DOUBLE_EQ(tube.volume(), pi * (2 * wall + wall * wall));
}

TEST(Primitive, EllipsoidAreaMatchesSpheroidsAndLimits) {
  const auto area = [](double a, double b, double c) {
    return Primitive("ellipsoid", {{"radii", {a, b, c}}}).surface_area();
  };
  // With radii 3 and 5, the eccentricity is 0.8.
  EXPECT_NEAR(area(3, 5, 3), 2 * pi * (9 + 15 * std::asin(0.8) / 0.8), 1e-12);
  EXPECT_NEAR(area(5, 3, 5), 2 * pi * (25 + 9 * std::atanh(0.8) / 0.8), 1e-12);
  EXPECT_NEAR(area(1e-90, 1e90, 1) / 1e90, 2 * pi, 1e-14);
  EXPECT_NEAR(area(1e-90, 1e90, 1e-90), pi * pi, 1e-14);
}

void expect_closed_and_welded(const Mesh& mesh) {
  EXPECT_TRUE(mesh.face_ends.empty());
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  std::set<std::vector<double>> positions;
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) {
    EXPECT_TRUE(edges.emplace(mesh.corners[i], mesh.corners[i - i % 3 + (i + 1) % 3]).second);
    const Vector3& vertex = mesh.vertices.at(mesh.corners[i]);
    positions.insert({vertex.x(), vertex.y(), vertex.z()});
  }
  for (const auto& [from, to] : edges) EXPECT_TRUE(edges.contains({to, from}));
  EXPECT_EQ(positions.size(), mesh.vertices.size());
}

// The area and the signed volume.
std::pair<double, double> measure_faces(const Mesh& mesh) {
  double area = 0;
  double volume = 0;
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    const auto face = mesh.face(i);
    const Vector3& a = mesh.vertices[face[0]];
    const Vector3 normal = (mesh.vertices[face[1]] - a).cross(mesh.vertices[face[2]] - a);
    EXPECT_GT(normal.norm(), 1e-12);
    area += normal.norm() / 2;
    volume += normal.dot(a) / 6;
  }
  return {area, volume};
}

TEST(Primitive, MeshesAreClosedWeldedAndOutward) {
  Dice dice;
  std::vector<Primitive> primitives{
      Primitive::capsule(1, 0),
      {"tube", {{"radius", {1}}, {"inner_radius", {0}}, {"height", {2}}}},
      {"frustum", {{"radius", {1}}, {"top_radius", {0}}, {"height", {2}}}}};
  for (const ShapeInfo& shape : shape_catalog())
    primitives.push_back(random_primitive(shape, dice));
  for (const Primitive& primitive : primitives) {
    SCOPED_TRACE(primitive.shape());
    for (const int segments : {3, 4, 7, 18}) {
      expect_closed_and_welded(primitive.mesh(segments));
      EXPECT_GT(measure_faces(primitive.mesh(segments)).second, 0);
    }
  }
}

TEST(Primitive, AreaAndBoundsMatchTheMesh) {
  Dice dice;
  for (const ShapeInfo& shape : shape_catalog()) {
    SCOPED_TRACE(shape.name);
    const Primitive primitive = random_primitive(shape, dice);
    const Mesh mesh = primitive.mesh(128);
    const double area =
        (4 * measure_faces(mesh).first - measure_faces(primitive.mesh(64)).first) / 3;
    Bounds bounds;
    for (const Vector3& vertex : mesh.vertices) bounds.extend(vertex);
    // The mesh of a thin shape is a thousandth as thick as it is long.
    const double size = bounds.diagonal().norm();
    EXPECT_NEAR(primitive.surface_area(), area, shape.thin ? 4e-3 * size * size : 1e-6 * area);
    const double tolerance = (shape.thin ? 1e-3 : 1e-15) * size;
    EXPECT_LT((primitive.bounds().min() - bounds.min()).norm(), tolerance);
    EXPECT_LT((primitive.bounds().max() - bounds.max()).norm(), tolerance);
    EXPECT_EQ(primitive.volume() == 0, shape.thin);
  }
}

TEST(Primitive, RefusesBadDimensionsWithTheCause) {
  const auto refused = [](const char* cause, const char* shape, const Primitive::Dimensions& d) {
    expect_error(ErrorCode::invalid_argument, cause, [&] { return Primitive(shape, d); });
  };
  refused("did you mean 'sphere'", "spere", {{"radius", {1}}});
  refused("did you mean 'radius'", "sphere", {{"raduis", {1}}});
  refused("missing dimension 'height'", "cone", {{"radius", {1}}});
  refused("takes 3 numbers, not 2", "box", {{"size", {1, 2}}});
  refused("size must be positive", "box", {{"size", {1, 0, 2}}});
  refused("radius must be positive", "sphere", {{"radius", {NAN}}});
  refused("height must be zero or more", "capsule", {{"radius", {1}}, {"height", {-1}}});
  refused("inner radius", "tube", {{"radius", {1}}, {"inner_radius", {1}}, {"height", {1}}});
  refused("tube radius", "torus", {{"radius", {1}}, {"tube_radius", {2}}});
}

TEST(Primitive, RefusesWhatItCannotGive) {
  const Primitive ball = Primitive::sphere(1);
  const auto invalid = ErrorCode::invalid_argument;
  expect_error(invalid, "`mass`", [] { Primitive("rod", {{"length", {1}}}).mass_properties(); });
  expect_error(invalid, "density", [&] { ball.mass_properties(Density{-1}); });
  expect_error(invalid, "segments", [&] { ball.mesh(fewest_segments - 1); });
  expect_error(invalid, "segments", [&] { ball.mesh(most_segments + 1); });
  const auto range = ErrorCode::out_of_range;
  expect_error(range, "radius", [] { Primitive::sphere(1e200); });
  expect_error(range, "range", [] { Primitive::sphere(1e80).mass_properties(); });
  expect_error(range, "range", [] { Primitive::sphere(1e-80).mass_properties(); });
  expect_error(range, "too thin", [] {
    Primitive("torus", {{"radius", {1}}, {"tube_radius", {1e-17}}}).mesh();
  });
}

}  // namespace
}  // namespace inertia::test
