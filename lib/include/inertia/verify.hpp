#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/mass_properties.hpp>
#include <inertia/primitive.hpp>

namespace inertia {

struct VerifyOptions {
  /// Empty means all.
  std::vector<std::string> shapes;
  std::uint64_t samples = 0;
  std::uint64_t seed = 0;
  unsigned threads = 0;
};

struct BodyValues {
  double volume;
  MassProperties properties;
};

/// One mesh of a shape, and how far its integral is from the table.
struct Refinement {
  std::size_t triangles;
  double error;
};

struct ShapeVerification {
  Primitive primitive;
  BodyValues table;
  /// Extrapolated, for a curved or thin shape.
  BodyValues integrated;
  double error;
  double tolerance;
  /// The measured order of convergence; empty for a polyhedron.
  std::optional<double> order;
  std::vector<Refinement> refinements;
  /// Of the last mesh in `refinements`.
  CrossCheck cross_check;
  bool passed;
};

/// Meshes `primitive`, integrates it with the mass or density of `table`, and compares the two.
/// `options.shapes` is not used.
ShapeVerification verify_against(const Primitive& primitive, const BodyValues& table,
                                 const VerifyOptions& options);

/// Meshes each shape, integrates it, and compares with the table. Throws Error for an unknown
/// shape.
std::vector<ShapeVerification> verify_primitives(const VerifyOptions& options);

}  // namespace inertia
