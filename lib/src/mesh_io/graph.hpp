#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include <inertia/mesh.hpp>

namespace inertia::reading {

using Placement = Eigen::Affine3d;

struct Node;
using NodePtr = std::shared_ptr<const Node>;

/// A node of a graph. Instances share one, so a graph is sized before anything is copied.
struct Node {
  std::string name;
  NamedFaces::Kind kind = NamedFaces::Kind::group;
  Placement placement = Placement::Identity();
  /// Null ones are dropped.
  std::vector<NodePtr> children;
  Mesh mesh;
  /// Its triangles are no faces, but a volume to cut out of its parent's earlier children.
  bool is_negative = false;
  /// What is below it, down to the next such node, is a body. With `is_whole`, there is no next.
  bool is_body = false;
  bool is_whole = false;
  /// As NamedFaces::is_shared.
  bool is_shared = false;
  /// The nodes above it do not place it.
  bool is_in_world = false;
  /// Where the file states the placement as a turn after a scale, that scale.
  std::optional<Vector3> scale;
  /// Its index in the file's list of nodes, if there is such a list.
  std::optional<std::size_t> number;
  /// For a body, as in mesh_io/rounding.hpp, but in its own coordinates.
  double rounding = 0;

  /// With all that is below it. Filled in by share().
  struct Size {
    std::uint64_t nodes = 0;
    std::uint64_t vertices = 0;
    std::uint64_t corners = 0;
    std::size_t depth = 0;
    std::uint64_t bodies = 0;
  } size;
};

/// What a file holds. Where it has a graph, the faces need not be in `mesh` yet.
struct Model {
  Mesh mesh;
  NodePtr root;
};

/// Null for a node without faces. Throws if it is past a limit.
NodePtr share(Node node);

/// A node for `faces`, whose corners index `points`. It keeps only the points that they use.
NodePtr share_faces(std::span<const Vector3> points, Mesh faces);

/// Throws if a reader has gone so deep, which also ends any cycle.
void check_depth(std::size_t depth);

/// Adds every instance to `mesh`. The faces of a mirrored one are reversed. Throws if they are past
/// a limit.
void flatten(const NodePtr& root, Mesh& mesh);
/// Adds `faces`, in the same way.
void place_faces(const Mesh& faces, const Placement& placement, Mesh& mesh);

/// Gives `mesh` the unit of so many metres, or of that within the fraction `slack`. Where there is
/// no such unit, it gets metres and a finding. Returns what its coordinates are to be multiplied
/// by.
double take_unit(Mesh& mesh, double metres, double slack = 0);

/// Adds a finding, unless there is one of this code.
void note_once(Mesh& mesh, const std::string& code, const std::string& message);
/// The same for a sign of faces that are missing or unread.
void note_incomplete(Mesh& mesh, const std::string& code, const std::string& message);

/// Keeps the numbers that a reader decodes in proportion to the bytes that it was given, since a
/// file can refer to the same data again and again.
class Allowance {
 public:
  void earn(std::uint64_t bytes) { left_ += 16 * bytes; }
  void spend(std::uint64_t numbers);

 private:
  std::uint64_t left_ = std::uint64_t{1} << 22;
};

}  // namespace inertia::reading
