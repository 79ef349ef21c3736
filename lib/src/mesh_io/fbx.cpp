#include "mesh_io/fbx.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "fbx/answer.hpp"
#include "mesh_io/rounding.hpp"

namespace inertia::reading {
namespace {

NodePtr share_polygons(const fbx::Polygons& polygons) {
  Mesh faces;
  faces.vertices.reserve(polygons.points.size());
  for (const auto& [x, y, z] : polygons.points) faces.vertices.emplace_back(x, y, z);
  faces.corners.resize(faces.vertices.size());
  std::iota(faces.corners.begin(), faces.corners.end(), 0U);
  if (faces.corners.size() != 3 * polygons.sizes.size()) {
    faces.face_ends = polygons.sizes;
    std::partial_sum(faces.face_ends.begin(), faces.face_ends.end(), faces.face_ends.begin());
  }
  return share({.name = polygons.material,
                .kind = NamedFaces::Kind::material,
                .children = {share({.mesh = std::move(faces)})}});
}

NodePtr graph_of_fbx(const fbx::Answer& answer, double margin) {
  std::vector<NodePtr> polygons;
  std::ranges::transform(answer.polygons, std::back_inserter(polygons), share_polygons);
  // From the last to the first, so that a node is complete before its parent.
  std::vector<Node> nodes(answer.nodes.size());
  for (std::size_t n = nodes.size(); n-- > 0;) {
    const auto& [values, name, own] = answer.nodes[n];
    Node& node = nodes[n];
    std::ranges::reverse(node.children);
    for (const std::uint32_t index : own) node.children.push_back(polygons.at(index));
    node.name = name;
    node.is_shared = !own.empty();
    node.placement.affine() = Eigen::Matrix<double, 3, 4>(values.placement.data());
    if (values.has_scale) node.scale = Vector3(values.scale.data());
    node.rounding = values.rounding * margin;
    if (n == 0) break;
    Node& parent = nodes.at(values.parent);
    parent.children.push_back(share(std::move(node)));
    if (own.empty() || !parent.children.back()) continue;
    parent.is_body = true;
    parent.kind = NamedFaces::Kind::object;
  }
  return share(std::move(nodes.at(0)));
}

}  // namespace

bool begins_as_fbx_text(std::string_view text) {
  constexpr std::string_view first_key = "FBXHeaderExtension";
  const std::string_view head =
      text.substr(std::min(text.find_first_not_of(" \t\r\n"), text.size()), 4096);
  return head.starts_with("; FBX") || head.starts_with(first_key) ||
         (head.starts_with(';') && head.find(first_key) != std::string_view::npos);
}

Model read_fbx(std::string_view content) {
  const fbx::Answer answer = fbx::get_answer(wire::Reader(run_module(fbx_module, content)));
  const fbx::FileValues& values = answer.values;
  const double metres = values.centimetres_per_unit / 100;
  if (!std::isnormal(metres) || metres < 0)
    throw Error(ErrorCode::malformed, "the FBX file's UnitScaleFactor must be a positive number");
  Model model;
  Mesh& mesh = model.mesh;
  const double factor = take_unit(mesh, metres, 2 * std::numeric_limits<float>::epsilon());
  // A unit that has no name is one more number that was rounded.
  const double margin = factor == 1 ? 1 : 2;
  model.root = share(
      {.placement = Placement(Eigen::Scaling(factor)), .children = {graph_of_fbx(answer, margin)}});
  if (values.up_axis >= 0 && values.up_axis <= 2) mesh.up = static_cast<UpAxis>(values.up_axis);
  if (values.has_free_forms) {
    constexpr const char* advice = "; convert them to polygons, or export them as STEP";
    if (!model.root) {
      throw Error(
          ErrorCode::unsupported_format,
          fmt::format("the FBX file has only NURBS or patches, which are not read{}", advice));
    }
    note_incomplete(mesh, "skipped_geometry",
                    fmt::format("NURBS or patches were left out{}", advice));
  }
  if (values.has_deformers)
    note_once(mesh, "pose_ignored", "skins and blend shapes were read at rest, not in their pose");
  if (values.has_smooth_meshes) {
    note_once(mesh, "subdivision_ignored",
              "a subdivision surface was read as its control mesh, and the error limit is for "
              "that; apply the subdivision before the export");
  }
  set_rounding(mesh, factor * values.rounding * margin);
  return model;
}

}  // namespace inertia::reading
