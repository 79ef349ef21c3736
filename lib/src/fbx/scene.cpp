#include "fbx/scene.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "fbx/content.hpp"
#include "fbx/transform.hpp"

namespace inertia::fbx {
namespace {

Transform transform_of(const aiNode& node) {
  Transform transform;
  if (node.mMetaData == nullptr) return transform;
  for (const auto& [name, member] : vector_properties) {
    if (aiVector3D value; node.mMetaData->Get(hidden_name(name), value))
      transform.*member = {value.x, value.y, value.z};
  }
  for (const auto& [name, member] : whole_properties) {
    if (bool flag = false; node.mMetaData->Get(hidden_name(name), flag))
      transform.*member = flag ? 1 : 0;
    node.mMetaData->Get(hidden_name(name), transform.*member);
  }
  return transform;
}

FileValues settings_of(const aiScene& scene) {
  FileValues values;
  if (scene.mMetaData == nullptr) return values;
  if (float factor = 0; scene.mMetaData->Get("UnitScaleFactor", factor))
    values.centimetres_per_unit = factor;
  scene.mMetaData->Get("UpAxis", values.up_axis);
  if (int sign = 0; scene.mMetaData->Get("UpAxisSign", sign) && sign < 0) values.up_axis = -1;
  return values;
}

class SceneReader {
 public:
  explicit SceneReader(const aiScene& scene) : scene_(scene), answer_{settings_of(scene)} {}

  Answer read(double precision) && {
    for (const aiMesh* mesh : std::span(scene_.mMeshes, scene_.mNumMeshes)) add_polygons(*mesh);
    answer_.nodes.emplace_back();
    add_children(*scene_.mRootNode, 0, Frame(precision));
    return std::move(answer_);
  }

 private:
  void add_polygons(const aiMesh& mesh) {
    Polygons& polygons = answer_.polygons.emplace_back();
    double& radius = radii_.emplace_back();
    if (mesh.mMaterialIndex < scene_.mNumMaterials)
      polygons.material = scene_.mMaterials[mesh.mMaterialIndex]->GetName().C_Str();
    if (polygons.material == AI_DEFAULT_MATERIAL_NAME) polygons.material.clear();
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
      if (face.mNumIndices < 3) continue;
      polygons.sizes.push_back(face.mNumIndices);
      for (const unsigned index : std::span(face.mIndices, face.mNumIndices)) {
        const aiVector3D& point = mesh.mVertices[index];
        polygons.points.push_back({point.x, point.y, point.z});
        radius = std::max(radius, Vector(point.x, point.y, point.z).norm());
      }
    }
    geometry_names_.emplace_back();
  }

  std::uint32_t add_node(std::uint32_t parent, const Matrix& linear, const Vector& shift) {
    NodeValues& values = answer_.nodes.emplace_back().values;
    values.parent = parent;
    Eigen::Map<Eigen::Matrix<double, 3, 4>>(values.placement.data()) << linear, shift;
    return answer_.nodes.size() - 1;
  }

  std::uint32_t add_node(std::uint32_t parent, const Matrix& turn, const Matrix& stretch,
                         const Vector& shift) {
    const std::uint32_t node = add_node(parent, turn * stretch, shift);
    NodeValues& values = answer_.nodes[node].values;
    values.has_scale = stretch.isDiagonal(0);
    values.scale = {stretch(0, 0), stretch(1, 1), stretch(2, 2)};
    return node;
  }

  void add_children(const aiNode& parent, std::uint32_t number, const Frame& above) {
    for (const aiNode* node : std::span(parent.mChildren, parent.mNumChildren)) {
      const Frame frame(above, transform_of(*node));
      const bool is_plain = frame.stretch_undone.isIdentity(0);
      const std::uint32_t outer =
          is_plain ? number
                   : add_node(number, Matrix::Identity(), frame.stretch_undone, frame.shift);
      const std::uint32_t own =
          add_node(outer, frame.turn, frame.stretch, is_plain ? frame.shift : Vector::Zero());
      answer_.nodes[own].name = node->mName.C_Str();
      if (node->mNumMeshes > 0) add_geometry(*node, own, frame);
      add_children(*node, own, frame);
    }
  }

  void add_geometry(const aiNode& node, std::uint32_t number, const Frame& frame) {
    Node& geometry =
        answer_.nodes[add_node(number, frame.geometric.linear(), frame.geometric.translation())];
    geometry.polygons.assign(node.mMeshes, node.mMeshes + node.mNumMeshes);
    // Assimp gives a geometry without a name that of the first node to use it.
    std::optional<std::string>& name = geometry_names_[node.mMeshes[0]];
    if (const aiString& given = scene_.mMeshes[node.mMeshes[0]]->mName; !name)
      name = given == node.mName ? "" : given.C_Str();
    geometry.name = *name;
    double radius = 0;
    for (const std::uint32_t index : geometry.polygons) radius = std::max(radius, radii_[index]);
    answer_.nodes[number].values.rounding = frame.own_rounding(radius);
    answer_.values.rounding = std::max(answer_.values.rounding, frame.world_rounding(radius));
  }

  const aiScene& scene_;
  Answer answer_;
  /// For each of the answer's polygons.
  std::vector<double> radii_;
  std::vector<std::optional<std::string>> geometry_names_;
};

}  // namespace

Answer answer_of(const aiScene& scene, double precision) {
  return SceneReader(scene).read(precision);
}

}  // namespace inertia::fbx
