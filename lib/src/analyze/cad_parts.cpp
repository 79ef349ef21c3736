#include "analyze/cad_parts.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "analyze/pipeline.hpp"
#include "analyze/uncertain_body.hpp"

namespace inertia {
namespace {

/// For each leaf, the nodes from the whole down to it.
using CadPaths = std::vector<std::vector<Index>>;

Component component_of(const CadLeaves& cad, std::size_t begin, std::size_t end,
                       const std::string& name, const Analysis& whole) {
  Cloud mass;
  for (std::size_t i = begin; i < end; ++i)
    mass += cad.mass_factor * cad.leaves[i].density * cad.leaves[i].volume;
  Component made{.name = name.empty() ? "solid" : name,
                 .properties = properties_of_numbers(numbers_of_volume(mass, 1))};
  for (std::size_t i = begin; i < end; ++i) {
    const CadLeaf& leaf = cad.leaves[i];
    made.volume += leaf.volume.weight;
    made.triangles += leaf.body->faces.size();
    made.bounds.extend(leaf.bounds);
    made.status = std::max(made.status, leaf.solid->status);
    made.density_assumed |= whole.density_assumed && leaf.density_from == CadLeaf::From::nowhere;
  }
  made.inertia_contribution = made.properties.inertia_about(whole.properties.center_of_mass());
  made.volume_share = made.volume / whole.volume;
  made.mass_share = mass.weight / whole.properties.mass();
  made.inertia_share =
      made.inertia_contribution.trace() / whole.properties.inertia_about_center().trace();
  return made;
}

/// The leaves from `begin` to `end` are all below the first `depth` nodes of their paths.
std::vector<Component> components_of(const CadLeaves& cad, const CadPaths& paths, std::size_t begin,
                                     std::size_t end, std::size_t depth, const Analysis& whole) {
  std::vector<Component> list;
  while (begin < end) {
    const Index node = paths[begin][depth];
    std::size_t next = begin + 1;
    while (next < end && paths[next][depth] == node) ++next;
    list.push_back(component_of(cad, begin, next, name_of_node(cad.model, node), whole));
    const bool is_part = next == begin + 1 && paths[begin].size() <= depth + 2;
    if (!is_part) list.back().components = components_of(cad, paths, begin, next, depth + 1, whole);
    begin = next;
  }
  return list;
}

}  // namespace

void add_cad_parts(const CadLeaves& cad, Analysis& result) {
  if (cad.leaves.size() == 1) {
    if (!cad.options.parts) return;
    result.parts.push_back({result.properties, result.volume, 1, result.triangles, result.bounds,
                            name_of_node(cad.model, cad.leaves.front().use.node)});
    return;
  }
  CadPaths paths;
  for (const CadLeaf& leaf : cad.leaves) {
    std::vector<Index>& path = paths.emplace_back();
    for (Index node = leaf.use.node; node != no_index; node = cad.model.nodes[node].parent)
      path.push_back(node);
    std::reverse(path.begin(), path.end());
  }
  // What holds them all is the result itself.
  std::size_t depth = 0;
  while (paths.front()[depth] == paths.back()[depth]) ++depth;
  result.components = components_of(cad, paths, 0, cad.leaves.size(), depth, result);
}

void add_cad_preview(const CadLeaves& cad, Analysis& result) {
  const auto shape_of_faces = [&](const TriangleSpan& faces) {
    auto shape = std::make_shared<ShapePreview>();
    TriangleMesh own = weld(faces);
    shape->add_faces({std::move(own.vertices), std::move(own.corners)},
                     cad.options.scale * metres_per(cad.unit), faces.size());
    return shape;
  };
  const auto preview = std::make_shared<Preview>();
  for (const CadLeaf& leaf : cad.leaves) {
    Preview::Instance instance{.shape = leaf.solid->preview,
                               .name = name_of_node(cad.model, leaf.use.node)};
    // A page draws a single shape where it is.
    if ((cad.is_even || cad.in_place) && cad.leaves.size() > 1) {
      instance.pose = {leaf.map.translation(), Quaternion(Matrix3(leaf.map.linear())).normalized()};
      instance.scaled = cad.given_mass != nullptr;
    } else if (!leaf.map.matrix().isIdentity(0)) {
      const auto shape = shape_of_faces(cad.faces_of(leaf));
      shape->convergence = leaf.solid->preview->convergence;
      instance.shape = shape;
    }
    preview->instances.push_back(std::move(instance));
  }
  const auto whole = cad.leaves.size() == 1
                         ? std::make_shared<ShapePreview>(*preview->instances.front().shape)
                         : shape_of_faces({cad.mesh.vertices, cad.mesh.corners});
  whole->findings = result.findings;
  whole->model = mass_model_of(cad.options);
  if (!result.parts.empty()) whole->parts = {whole->faces};
  if (cad.leaves.size() == 1) {
    preview->instances.front() = {
        .shape = whole, .name = cad.mesh.source, .mass_given = cad.given_mass != nullptr};
  } else {
    preview->as_one = whole;
  }
  result.preview = preview;
}

}  // namespace inertia
