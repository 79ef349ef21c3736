#include "mesh_io/cad_graph.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace inertia {
namespace {

Mesh mesh_of_product(const CadModel& model, Index product, std::span<const Index> solids) {
  CadModel own{model.bodies, {{.stated_gap = model.nodes[product].stated_gap}}, model.finer};
  for (const Index solid : solids) {
    CadNode& node = own.nodes.emplace_back(model.nodes[solid]);
    node.parent = 0;
    node.placement = node.in_parent;
  }
  std::vector<Index> nodes(solids.size());
  std::iota(nodes.begin(), nodes.end(), 1);
  Mesh mesh = mesh_of_bodies(own, nodes, *own.bodies);
  // It is for messages; the graph has the name that options go by.
  own.nodes.front().name = model.nodes[product].name;
  mesh.cad = std::make_shared<const CadModel>(std::move(own));
  return mesh;
}

}  // namespace

reading::NodePtr graph_of_cad(const CadModel& model) {
  std::vector<std::vector<Index>> solids(model.nodes.size());
  for (Index n = 0; n < model.nodes.size(); ++n) {
    if (model.nodes[n].body != no_index) solids[model.nodes[n].parent].push_back(n);
  }
  std::map<std::pair<Index, std::optional<double>>, reading::NodePtr> meshes;
  // From the last to the first, so that a node's children are there before it.
  std::vector<std::vector<reading::NodePtr>> children(model.nodes.size());
  for (auto n = static_cast<Index>(model.nodes.size() - 1);; --n) {
    const CadNode& node = model.nodes[n];
    if (node.body != no_index) continue;
    if (!solids[n].empty()) {
      reading::NodePtr& mesh = meshes[{node.product, node.density}];
      if (!mesh) mesh = reading::share({.mesh = mesh_of_product(model, n, solids[n])});
      children[n].push_back(mesh);
    }
    std::reverse(children[n].begin(), children[n].end());
    reading::NodePtr made =
        reading::share({.name = node.name,
                        .kind = NamedFaces::Kind::object,
                        .placement = reading::Placement(node.in_parent.matrix()),
                        .children = std::move(children[n]),
                        .is_body = true});
    if (n == 0) return made;
    children[node.parent].push_back(std::move(made));
  }
}

}  // namespace inertia
