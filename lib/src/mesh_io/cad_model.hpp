#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/mesh.hpp>

#include "core/name_choice.hpp"
#include "mesh/triangle_mesh.hpp"
#include "rays/cloud.hpp"
#include "step/answer.hpp"

namespace inertia {

/// A solid, or loose surfaces, in its own frame and in the mesh's unit.
struct CadBody {
  step::BodyKind kind;
  /// Of the true faces. `volume` holds only if is_closed().
  Cloud volume;
  Cloud area;
  Bounds bounds;
  /// The volume that quadrature, and the gaps between faces, leave in doubt.
  double doubt;

  TriangleMesh faces;
  /// For each triangle, how far the true face is from it.
  std::vector<float> sags;
  /// What the triangles should enclose, by `volume` and by their distances from the true faces.
  Cloud within_chords;
  /// The volume between the triangles and the true faces.
  double between_chords;
  /// A limit on the volume under faces that got no triangles.
  double untessellated;

  bool is_closed() const { return kind == step::BodyKind::solid || kind == step::BodyKind::sewn; }
};

using CadBodies = std::shared_ptr<const std::vector<CadBody>>;

/// Rigid, and exact for quarter turns, as a quaternion is not.
using CadPlacement = Eigen::Transform<double, 3, Eigen::Affine, Eigen::DontAlign>;

/// One use of a product, or of a body within one.
struct CadNode {
  /// A body need not have one.
  std::string name;
  Index parent = no_index;
  /// One of these two. Uses of one product, or body, have the same number.
  Index product = no_index;
  Index body = no_index;
  /// In the whole, and in its parent.
  CadPlacement placement = CadPlacement::Identity();
  CadPlacement in_parent = CadPlacement::Identity();
  /// The file's, in kg/m³: that of the nearest product above that has one.
  std::optional<double> density;
  /// By how much its product misses the volume and centroid that the file states, if not by much.
  double stated_gap = 0;
};

struct CadModel {
  CadBodies bodies;
  /// Depth first. The first is the whole.
  std::vector<CadNode> nodes;
  /// The same bodies, with triangles that aim at this relative error. It reads the file again.
  std::function<CadBodies(double)> finer;
};

/// The triangles of these nodes of bodies, in their order and places, with the names above them.
Mesh mesh_of_bodies(const CadModel& model, std::span<const Index> nodes,
                    const std::vector<CadBody>& bodies);

/// A node of a body, and where its triangles begin in a mesh.
struct CadUse {
  Index node;
  Index first_face;
};

/// What the faces of a mesh with a `cad` stand for. They may be those of only some of its bodies.
/// Empty if any has been changed.
std::vector<CadUse> bodies_in(const Mesh& mesh);

/// Whether it comes from a CAD file that gives some part a density.
bool states_densities(const Mesh& mesh);

/// What a linear map and a shift make of a volume.
Cloud mapped_volume(const Cloud& volume, const CadPlacement& map);

/// For a message: "'a', 'b', 'c' and 2 more".
std::string some_names(const NameSet& names);

}  // namespace inertia
