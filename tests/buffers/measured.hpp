#pragma once

#include <optional>

#include <gtest/gtest.h>
#include <inertia/buffers.hpp>

#include "support/rational.hpp"
#include "support/shapes.hpp"

namespace inertia {

inline VertexBuffer vertices_of(const Mesh& mesh) {
  return {mesh.vertices[0].data(), mesh.vertices.size()};
}

inline IndexBuffer indices_of(const Mesh& mesh) {
  return {mesh.corners.data(), mesh.corners.size()};
}

inline BufferAnalysis measured(const Mesh& mesh, const BufferOptions& options = {}) {
  return analyze_buffers(vertices_of(mesh), indices_of(mesh), options);
}

inline std::optional<SurfaceFault> fault_of(const Mesh& mesh) {
  try {
    measured(shapes::fanned(mesh));
  } catch (const SurfaceError& error) {
    EXPECT_EQ(error.code(), ErrorCode::no_solid);
    return error.fault();
  }
  return std::nullopt;
}

inline double error_against(const BufferAnalysis& result, const Mesh& truth) {
  return error_of({result.volume, result.properties.mass(), result.properties.center_of_mass(),
                   result.properties.inertia_about_center()},
                  rational::body_of(truth));
}

inline void expect_true_body(const BufferAnalysis& result, const Mesh& truth) {
  EXPECT_LE(error_against(result, truth), result.relative_error);
  EXPECT_LE(result.relative_error, 1e-12);
}

}  // namespace inertia
