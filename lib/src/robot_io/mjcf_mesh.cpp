#include "robot_io/mjcf_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <Eigen/Jacobi>

#include "geometry/hull.hpp"
#include "io/text.hpp"
#include "mesh_io/binary.hpp"
#include "robot/robot_model.hpp"
#include "robot_io/derived_mass.hpp"

namespace inertia::robot {
namespace {

Mesh hull_of_points(const std::vector<Vector3>& points) {
  TriangleMesh hull = convex_hull(points);
  return {std::move(hull.vertices), std::move(hull.corners)};
}

// Of an OBJ, MuJoCo takes the faces up to the first change of object or group.
Mesh first_shape_of(const Mesh& mesh, bool is_obj) {
  std::size_t count = mesh.face_count();
  for (const NamedFaces& faces : mesh.names) {
    if (!is_obj || faces.kind == NamedFaces::Kind::material) continue;
    for (const std::size_t end : {faces.begin, faces.end}) {
      if (end > 0) count = std::min(count, end);
    }
  }
  Mesh shape;
  for (const Vector3& vertex : mesh.vertices)
    shape.vertices.emplace_back(vertex.cast<float>().cast<double>());
  for (std::size_t i = 0; i < count; ++i) {
    const auto face = mesh.face(i);
    const auto span = [&](int a, int b) {
      return (shape.vertices[face[a]] - shape.vertices[face[b]]).squaredNorm();
    };
    // A warped quadrilateral is cut along its shorter diagonal.
    if (face.size() != 4) {
      shape.add_face(face);
    } else if (span(0, 2) < span(1, 3)) {
      shape.add_face({face[0], face[1], face[2]});
      shape.add_face({face[0], face[2], face[3]});
    } else {
      shape.add_face({face[0], face[1], face[3]});
      shape.add_face({face[1], face[2], face[3]});
    }
  }
  return shape;
}

void move_into(const Pose& frame, Mesh& mesh) {
  const Pose from_mesh = frame.inverse();
  for (Vector3& vertex : mesh.vertices) vertex = from_mesh * vertex;
}

// MuJoCo's Jacobi iteration stops at products below 1e-12 m⁵ and drops them. For a part of a
// centimetre that changes the tensor by a percent, so it stops at the same place here.
void diagonalize(Matrix3 tensor, MjcfMeshBody& body) {
  constexpr double negligible = 1e-12;
  Matrix3 axes = Matrix3::Identity();
  for (int step = 0; step < 500; ++step) {
    Matrix3 products = tensor.cwiseAbs();
    products.diagonal().setZero();
    int p = 0;
    int q = 0;
    if (!(products.maxCoeff(&p, &q) >= negligible)) break;
    Eigen::JacobiRotation<double> turn;
    turn.makeJacobi(tensor, p, q);
    if (turn.c() > 1 - negligible) break;
    tensor.applyOnTheLeft(p, q, turn.adjoint());
    tensor.applyOnTheRight(p, q, turn);
    axes.applyOnTheRight(p, q, turn);
  }
  body.moments = tensor.diagonal();
  for (const int i : {0, 1, 0}) {
    if (body.moments[i] + negligible >= body.moments[i + 1]) continue;
    std::swap(body.moments[i], body.moments[i + 1]);
    axes.col(i).swap(axes.col(i + 1));
    axes.col(i) *= -1;
  }
  body.frame.rotation = Quaternion(axes).normalized();
}

}  // namespace

LoadedMesh MjcfMesh::inline_mesh() const {
  if (!element_.has("vertex"))
    return {.fault = "a builtin mesh, or one from a plugin, is not read"};
  const std::vector<Number> coordinates = element_.numbers("vertex", 12, SIZE_MAX);
  if (coordinates.size() % 3 != 0) element_.refuse("vertex", "three numbers for each point");
  Mesh mesh;
  for (std::size_t i = 0; i < coordinates.size(); i += 3)
    mesh.vertices.emplace_back(coordinates[i].value, coordinates[i + 1].value,
                               coordinates[i + 2].value);
  if (!element_.has("face")) return {std::make_shared<const Mesh>(hull_of_points(mesh.vertices))};
  for (const Number& index : element_.numbers("face", 3, SIZE_MAX)) {
    if (index.value < 0 || index.value >= static_cast<double>(mesh.vertices.size()))
      element_.refuse("face", "indices of its vertices");
    mesh.corners.push_back(static_cast<Index>(index.value));
  }
  if (mesh.corners.size() % 3 != 0) element_.refuse("face", "three indices for each face");
  return {std::make_shared<const Mesh>(std::move(mesh))};
}

const MeshShape& MjcfMesh::shape(const RobotInputs& inputs) {
  if (shape_) return *shape_;
  given_ = file_.empty() ? inline_mesh() : inputs.mesh(file_);
  MeshShape& shape = shape_.emplace(MeshShape{given_.mesh, settings_.scale, name(), given_.fault});
  const Pose& reference = settings_.reference;
  if (shape.mesh && !(reference.position.isZero(0) && reference.rotation.vec().isZero(0))) {
    Mesh moved = *shape.mesh;
    move_into(reference, moved);
    shape.mesh = std::make_shared<const Mesh>(std::move(moved));
  }
  return shape;
}

const MjcfMeshBody& MjcfMesh::body(const RobotInputs& inputs, const XmlElement& user) {
  if (body_) return *body_;
  const auto refuse = [&](const std::string& cause) {
    user.fail("the geom needs its mesh " + reading::quote(name()) + ": " + cause,
              ErrorCode::cannot_read);
  };
  if (!shape(inputs).mesh) refuse(given_.fault);
  const std::string& mode = settings_.inertia;
  if (settings_.coarse_hull && (mode == "convex" || (file_.empty() && !element_.has("face"))))
    refuse("the hull that 'maxhullvert' leaves is not worked out");
  Mesh mesh = first_shape_of(*given_.mesh, reading::is_keyword(file_.extension().string(), ".obj"));
  MjcfMeshBody body{.partial = mesh.corners.size() < given_.mesh->corners.size()};
  if (!std::ranges::all_of(mesh.vertices, [](const Vector3& v) { return v.allFinite(); }))
    refuse("it is too large");
  if (mode == "convex") mesh = hull_of_points(mesh.vertices);
  move_into(settings_.reference, mesh);
  mesh = scaled_by(std::move(mesh), settings_.scale);
  const DeclaredInertial solid = at_unit_density(mesh, mode == "legacy"  ? MeshRule::legacy
                                                       : mode == "shell" ? MeshRule::shell
                                                                         : MeshRule::exact);
  if (!(solid.mass >= 1e-15)) refuse("it has no volume, or faces inward");
  body.volume = solid.mass;
  body.frame.position = solid.center_of_mass;
  diagonalize(solid.inertia_about_center, body);
  move_into(body.frame, mesh);
  for (const Vector3& vertex : mesh.vertices) body.bounds.extend(vertex);
  return body_.emplace(body);
}

Mesh parse_msh(std::string_view bytes, const std::string& source) {
  const auto refuse = [&](const char* cause) { throw Error(ErrorCode::malformed, cause, source); };
  const auto word = [&](std::size_t index) -> std::size_t {
    return reading::load<std::uint32_t, std::endian::little>(&bytes[4 * index]);
  };
  // The counts of vertices, normals, texture coordinates and faces, and then those.
  if (bytes.size() < 16 || bytes.size() != 16 + 12 * (word(0) + word(1) + word(3)) + 8 * word(2))
    refuse("the size of this MSH file is not what its header says");
  Mesh mesh;
  for (std::size_t i = 0; i < word(0); ++i) {
    mesh.vertices.push_back(reading::load_point<std::endian::little>(&bytes[16 + 12 * i]));
    if (!mesh.vertices.back().allFinite()) refuse("a vertex is not finite");
  }
  if (word(0) < 4) refuse("an MSH file needs at least 4 vertices");
  for (std::size_t i = bytes.size() / 4 - 3 * word(3); i < bytes.size() / 4; ++i) {
    if (word(i) >= word(0)) refuse("a face has an index past the last vertex");
    mesh.corners.push_back(static_cast<Index>(word(i)));
  }
  if (mesh.corners.empty()) mesh = hull_of_points(mesh.vertices);
  mesh.source = source;
  return mesh;
}

}  // namespace inertia::robot
