#include <inertia/buffers.hpp>

#include <array>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "buffers/measured.hpp"
#include "support/rational.hpp"
#include "support/shapes.hpp"

namespace inertia {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Triples from the second byte on, with `gap` bytes of 0xff between them and none after the last.
template <class Number, class Source>
std::vector<unsigned char> laid_out(const Source* values, std::size_t triples, std::size_t gap) {
  const std::size_t stride = 3 * sizeof(Number) + gap;
  std::vector<unsigned char> bytes(1 + triples * stride - gap, 0xff);
  for (std::size_t i = 0; i < 3 * triples; ++i) {
    const auto number = static_cast<Number>(values[i]);
    std::memcpy(&bytes[1 + i / 3 * stride + i % 3 * sizeof number], &number, sizeof number);
  }
  return bytes;
}

template <class Real, class Whole>
void expect_layouts(const Mesh& mesh, CoordinateType real, IndexType whole) {
  for (const std::size_t gap : {0, 1, 21}) {
    const auto points = laid_out<Real>(mesh.vertices[0].data(), mesh.vertices.size(), gap);
    const auto corners = laid_out<Whole>(mesh.corners.data(), mesh.corners.size() / 3, gap);
    expect_true_body(
        analyze_buffers({&points[1], real, mesh.vertices.size(), 3 * sizeof(Real) + gap},
                        {&corners[1], whole, mesh.corners.size(), 3 * sizeof(Whole) + gap}),
        mesh);
  }
}

TEST(Buffers, TakeEveryTypeAndStrideUnaligned) {
  Random random(1);
  const Mesh mesh = shapes::moved(
      shapes::turned(shapes::ring(5), random, {30, -20, 7}),
      [](const Vector3& p) -> Vector3 { return (p * 0x1p16).array().round() * 0x1p-16; });
  expect_layouts<float, std::uint16_t>(mesh, CoordinateType::float32, IndexType::uint16);
  expect_layouts<float, std::uint32_t>(mesh, CoordinateType::float32, IndexType::uint32);
  expect_layouts<double, std::uint16_t>(mesh, CoordinateType::float64, IndexType::uint16);
  expect_layouts<double, std::uint32_t>(mesh, CoordinateType::float64, IndexType::uint32);
}

TEST(Buffers, KeepTheLimitForSlenderBodiesFarAway) {
  Random random(2);
  for (const Vector3& size : {Vector3(1, 2, 3), Vector3(1, 1e-6, 2e-6), Vector3(1, 2, 1e-8)}) {
    for (const double far : {0.0, 1e5}) {
      const Mesh mesh =
          shapes::turned(shapes::fanned(shapes::box({0, 0, 0}, size)), random, {far, -far, 1});
      expect_true_body(measured(mesh), mesh);
      EXPECT_EQ(error_against(measured(mesh, {.exact = true}), mesh), 0);
      EXPECT_EQ(fault_of(shapes::inverted(mesh)), SurfaceFault::inside_out);
    }
  }
}

TEST(Buffers, GiveTheSameBitsOnAnyNumberOfThreads) {
  // One side is cut into strips, so that the triangles fill more than one block.
  std::vector<std::array<double, 2>> outline{{5, 1}, {2, 3}};
  for (int i = 0; i < 5 * 1024; ++i) outline.push_back({i / 1024.0, 1});
  const Mesh mesh = shapes::skewed(shapes::fanned(shapes::prism(outline)));
  const BufferAnalysis one = measured(mesh, {.threads = 1});
  expect_true_body(one, shapes::skewed(shapes::fanned(shapes::prism({{5, 1}, {2, 3}, {0, 1}}))));
  EXPECT_EQ(one.properties.mass_matrix(), measured(mesh).properties.mass_matrix());
}

TEST(Buffers, ApplyMaterialUnitAndScale) {
  const BufferAnalysis box =
      measured(shapes::fanned(shapes::box({0, 0, 0}, {100, 200, 300})),
               {.material = Mass{6}, .units = Unit::millimetre, .scale = {-2, 1, 1}});
  EXPECT_DOUBLE_EQ(box.volume, 0.012);
  EXPECT_DOUBLE_EQ(box.density, 500);
  EXPECT_DOUBLE_EQ(box.surface_area, 0.32);
  EXPECT_DOUBLE_EQ(box.properties.center_of_mass().x(), -0.1);
  EXPECT_DOUBLE_EQ(box.properties.inertia_about_center()(2, 2), 0.04);
}

TEST(Buffers, TellOfAnyMissingOrFlippedTriangle) {
  const Mesh mesh = shapes::ring(5);
  for (std::size_t t = 0; t < mesh.face_count(); ++t) {
    const auto this_one = [&](std::size_t face) { return face == t; };
    EXPECT_EQ(fault_of(shapes::without(mesh, this_one)), SurfaceFault::not_closed);
    EXPECT_EQ(fault_of(shapes::flipped(mesh, this_one)), SurfaceFault::not_closed);
  }
}

TEST(Buffers, TellACavityFromAShellThatIsInsideOut) {
  Random random(4);
  const Mesh body = shapes::box({0, 0, 0}, {8, 6, 4});
  const Mesh cavity = shapes::inverted(shapes::box({1, 1, 1}, {5, 4, 3}));
  const Mesh speck = shapes::box({2, 2, 2}, {2.01, 2.02, 2.03});
  const Mesh beside = shapes::inverted(shapes::box({9, 1, 1}, {9.1, 2, 2}));
  const Mesh touching = shapes::inverted(shapes::box({8, 1, 1}, {8.1, 2, 2}));
  for (int trial = 0; trial < 8; ++trial) {
    const auto placed = [&](const std::vector<Mesh>& shells) {
      Mesh mesh = shapes::fanned(shapes::joined(shells));
      if (trial >= 2) mesh = shapes::turned(mesh, random);
      return trial % 2 == 0 ? mesh : shapes::unwelded(mesh);
    };
    const Mesh hollow = placed({cavity, body, speck});
    expect_true_body(measured(hollow), hollow);
    EXPECT_EQ(fault_of(shapes::inverted(hollow)), SurfaceFault::inside_out);
    EXPECT_EQ(fault_of(placed({body, beside})), SurfaceFault::inside_out);
    EXPECT_EQ(fault_of(placed({body, touching})), SurfaceFault::inside_out);
    EXPECT_EQ(fault_of(placed({body, cavity, shapes::inverted(speck)})), SurfaceFault::inside_out);
  }
}

TEST(Buffers, TellWhereShellsMayOverlap) {
  const auto may_overlap = [](const std::vector<Mesh>& shells) {
    const BufferAnalysis result = measured(shapes::fanned(shapes::joined(shells)));
    EXPECT_EQ(result.status == Status::estimated, result.shells_may_overlap);
    return result.shells_may_overlap;
  };
  const Mesh body = shapes::box({0, 0, 0}, {8, 6, 4});
  const Mesh cavity = shapes::inverted(shapes::box({1, 1, 1}, {5, 4, 3}));
  EXPECT_FALSE(may_overlap({body}));
  EXPECT_FALSE(may_overlap({body, cavity, shapes::box({1, 6, 1}, {2, 7, 2})}));
  EXPECT_TRUE(
      may_overlap({body, shapes::box({1, 7, 1}, {2, 8, 2}), shapes::box({7, 5, 3}, {9, 7, 5})}));
  EXPECT_TRUE(may_overlap({shapes::box({1, 1, 1}, {2, 2, 2}), body}));
  EXPECT_TRUE(may_overlap({body, cavity, shapes::inverted(shapes::box({4, 3, 2}, {7, 5, 3.5}))}));
  EXPECT_TRUE(may_overlap({body, shapes::inverted(shapes::box({1, 1, 1}, {8.5, 4, 3}))}));
}

TEST(Buffers, RefuseWhatIsEmptyOrFlat) {
  const Mesh sheet = shapes::polygon({{0, 0, 1}, {1, 0, 2}, {0, 3, 0}});
  EXPECT_EQ(fault_of(shapes::joined({sheet, shapes::inverted(sheet)})), SurfaceFault::no_volume);
  EXPECT_EQ(fault_of({.vertices = sheet.vertices}), SurfaceFault::no_volume);
}

TEST(Buffers, NameWhatIsWrongWithThem) {
  Mesh mesh = shapes::fanned(shapes::box({0, 0, 0}, {1, 2, 3}));
  const auto refuses = [](VertexBuffer vertices, IndexBuffer indices, const std::string& words) {
    EXPECT_THAT([&] { analyze_buffers(vertices, indices); },
                ThrowsMessage<Error>(HasSubstr(words)));
  };
  const double* x = mesh.vertices[0].data();
  refuses({x, 7}, indices_of(mesh), "uses index 7, but there are 7 vertices");
  refuses({x, 8, 3}, indices_of(mesh), "the stride is 3 bytes");
  refuses({x, 8, std::size_t{0} - 24}, indices_of(mesh), "too large");
  refuses({nullptr, CoordinateType::float32, 8}, indices_of(mesh), "null");
  refuses({x, 8}, {mesh.corners.data(), 35}, "35 indices");
  EXPECT_THROW(measured(mesh, {.material = Density{-1}}), Error);
  EXPECT_THROW(measured(mesh, {.scale = {1, 0, 1}}), Error);

  mesh.vertices.emplace_back(std::numeric_limits<double>::quiet_NaN(), 0, 0);
  EXPECT_DOUBLE_EQ(measured(mesh).volume, 6);
  mesh.vertices[5] = mesh.vertices.back();
  refuses(vertices_of(mesh), indices_of(mesh), "vertex 5 is not finite");
  mesh.vertices[5].x() = 1e60;
  refuses(vertices_of(mesh), indices_of(mesh), "vertex 5 is too large");
}

}  // namespace
}  // namespace inertia
