#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/contact.hpp>
#include <inertia/error.hpp>
#include <inertia/primitive.hpp>
#include <inertia/rigid_body.hpp>
#include <inertia/simulation.hpp>

// What <inertia/write.hpp> writes: one type for each kind of output of the program.
namespace inertia {

/// What to report beyond the tensor about the centre of mass.
struct Query {
  std::optional<Vector3> about;
  /// Through `about` if that is given, else through the centre of mass.
  std::optional<Vector3> axis;
};

struct Answer {
  Query query;
  std::optional<Matrix3> inertia_about;
  std::optional<double> moment_about_axis;
};

/// Throws Error where a value is too large for a double.
Answer answer_query(const Query& query, const MassProperties& properties);

/// Of a mesh or an assembly.
struct MeshResult {
  /// What to call it.
  std::string file;
  Analysis analysis;
  Answer answer;
};

struct PrimitiveResult {
  Primitive primitive;
  MassProperties properties;
  /// Empty for a thin shape, which has no volume.
  std::optional<double> density;
  bool density_assumed = false;
  /// The unit that was stated for the dimensions. `primitive` holds metres in any case.
  std::optional<Unit> units;
  Answer answer;
  std::vector<Finding> findings;
};

/// Throws Error as Primitive::mass_properties and answer_query do.
PrimitiveResult primitive_result(const Primitive& primitive,
                                 const std::optional<Material>& material, std::optional<Unit> units,
                                 const Query& query);

/// An input that gave no result.
struct Failure {
  std::string file;
  std::string code;
  /// Names the file, and the line where there is one.
  std::string message;
  /// Its name, if only one body of the input failed.
  std::optional<std::string> body;
};

Failure failure_of(const std::string& file, const Error& error);

/// Where a body's mass properties come from.
struct BodySource {
  MassProperties properties;
  std::optional<MeshResult> mesh;
  std::optional<Primitive> primitive;
  bool density_assumed = false;
};

struct ContactResult {
  Contact contact;
  /// The row of the normal.
  Vector6 jacobian;
  double effective_mass;
};

/// A body at one instant, with every angular part in `frame`.
struct BodyResult {
  BodySource source;
  Frame frame;
  Quaternion orientation;
  Matrix6 mass_matrix;
  Matrix6 inverse_mass_matrix;
  Vector6 velocity;
  Vector6 momentum;
  double kinetic_energy;
  std::optional<ContactResult> contact;
};

/// Throws Error where a value is too large for a double.
BodyResult body_result(const BodySource& source, const RigidBody& body, Frame frame,
                       const std::optional<Contact>& contact);

/// One frame of a simulation.
struct Snapshot {
  double time;
  std::span<const SceneBody> bodies;
  /// One for each body.
  std::span<const std::string> names;
};

}  // namespace inertia
