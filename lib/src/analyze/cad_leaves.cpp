#include "analyze/cad_leaves.hpp"

#include <variant>

#include "analyze/cad_tessellated.hpp"
#include "analyze/uncertain_body.hpp"
#include "core/jobs.hpp"
#include "core/range.hpp"
#include "mesh/survey.hpp"

namespace inertia {

void refuse_cad_surfaces() {
  throw Error(ErrorCode::no_solid,
              "the STEP file has no solid, only open surfaces, which need a thickness (`shell`)");
}

Bounds mapped_box(const Bounds& box, const CadPlacement& map) {
  const Vector3 half = map.linear().cwiseAbs() * box.sizes() / 2;
  const Vector3 center = map * box.center();
  return {Vector3(center - half), Vector3(center + half)};
}

MassProperties properties_of_numbers(const BodyNumbers& numbers) {
  in_range(numbers.inertia_about_center.trace(), "inertia");
  return {in_range(numbers.mass, "mass"), numbers.center_of_mass, numbers.inertia_about_center};
}

CadLeaves::CadLeaves(const Mesh& whole, std::span<const CadUse> uses, const Options& asked)
    : mesh(whole),
      model(*mesh.cad),
      options(asked),
      unit(options.units.value_or(mesh.units.value_or(Unit::metre))),
      given_mass(options.material ? std::get_if<Mass>(&*options.material) : nullptr),
      // Only an even scale can be applied before a solid is placed.
      is_even(options.scale.minCoeff() > 0 && options.scale.isConstant(options.scale.x(), 0)),
      metres(metres_per(unit) * (is_even ? options.scale.x() : 1)),
      in_place(needs_triangles(options) && (!is_even || options.skin || options.density_field)) {
  weigh_solids(uses);
  place(uses);
}

Index CadLeaves::key_of(const CadUse& use) const {
  return in_place ? use.node : model.nodes[use.node].body;
}

void CadLeaves::weigh_solids(std::span<const CadUse> uses) {
  std::vector<CadUse> first;
  for (const CadUse& use : uses) {
    if (solids.try_emplace(key_of(use)).second) first.push_back(use);
  }
  parallel_jobs(first.size(), [&](std::size_t i) {
    const CadNode& node = model.nodes[first[i].node];
    const CadPlacement placement = in_place ? node.placement : CadPlacement::Identity();
    solids.at(key_of(first[i])) =
        needs_triangles(options)
            ? weigh_tessellated_solid(model, node.body, placement, unit, options)
            : weigh_cad_solid((*model.bodies)[node.body], metres, options);
  });
}

void CadLeaves::place(std::span<const CadUse> uses) {
  const std::vector<std::optional<double>> named = named_densities(mesh, uses, options);
  const auto* given = options.material ? std::get_if<Density>(&*options.material) : nullptr;
  for (std::size_t u = 0; u < uses.size(); ++u) {
    const CadNode& node = model.nodes[uses[u].node];
    const std::optional<CadSolid>& solid = solids.at(key_of(uses[u]));
    if (!solid) {
      vanished.insert(name_of_node(model, uses[u].node));
      continue;
    }
    CadLeaf leaf{uses[u], &(*model.bodies)[node.body], &*solid, node.placement};
    leaf.map.translation() *= metres;
    if (!is_even) leaf.map.prescale(options.scale);
    if (in_place) leaf.map.setIdentity();
    leaf.volume = mapped_volume(solid->volume, leaf.map);
    leaf.bounds = bounds_of_leaf(leaf);
    std::optional<double> own = named[u];
    if (!own && given != nullptr) own = given->kg_per_m3;
    if (options.density_field) own = solid->density;
    leaf.density = own.value_or(node.density.value_or(default_density.kg_per_m3));
    leaf.density_from = own            ? CadLeaf::From::options
                        : node.density ? CadLeaf::From::file
                                       : CadLeaf::From::nowhere;
    if (node.density && own && !named[u]) overruled = true;
    leaves.push_back(leaf);
  }
  if (leaves.empty()) refuse_cad_surfaces();
}

TriangleSpan CadLeaves::faces_of(const CadLeaf& leaf) const {
  return {mesh.vertices,
          std::span(mesh.corners)
              .subspan(std::size_t{3} * leaf.use.first_face, leaf.body->faces.corners.size())};
}

CadPlacement CadLeaves::from_mesh() const {
  return CadPlacement(Eigen::Scaling(Vector3(options.scale * metres_per(unit))));
}

/// Those of the true faces, unless the solid is at an angle.
Bounds CadLeaves::bounds_of_leaf(const CadLeaf& leaf) const {
  const CadPlacement& placement = model.nodes[leaf.use.node].placement;
  const bool is_upright = placement.linear().cwiseAbs().sum() < 3 + 1e-9;
  return mapped_box(
      is_upright ? mapped_box(leaf.body->bounds, placement) : survey(faces_of(leaf)).bounds,
      from_mesh());
}

double CadLeaves::area_of_leaf(const CadLeaf& leaf) const {
  if (is_even || in_place) return leaf.solid->surface_area;
  const Vector3 growth = options.scale.prod() * options.scale.cwiseInverse();
  const TriangleSpan faces = faces_of(leaf);
  double before = 0;
  double after = 0;
  for (std::size_t t = 0; t < faces.size(); ++t) {
    before += normal_of(faces[t]).norm();
    after += normal_of(faces[t]).cwiseProduct(growth).norm();
  }
  return leaf.solid->surface_area * after / before;
}

std::string CadLeaves::name_of(const CadLeaf& leaf) const {
  return some_names({name_of_node(model, leaf.use.node)});
}

}  // namespace inertia
