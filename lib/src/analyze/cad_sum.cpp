#include "analyze/cad_sum.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "analyze/cad_interference.hpp"
#include "analyze/cad_solid.hpp"
#include "analyze/cad_tessellated.hpp"
#include "analyze/density_findings.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/stand_ins.hpp"
#include "analyze/uncertain_body.hpp"
#include "core/density_range.hpp"
#include "core/jobs.hpp"
#include "core/range.hpp"
#include "mesh/survey.hpp"

namespace inertia {
namespace {

/// Two values that differ so much are within the limit of each other, in the tensor too.
constexpr double stated_gaps_in_limit = 2;
constexpr std::size_t most_interferences_told = 3;
constexpr std::size_t most_interferences_placed = 20;

/// One use of a solid, in the frame of the result.
struct CadLeaf {
  CadUse use;
  const CadBody* body;
  const CadSolid* solid;
  /// From the frame of `solid`.
  CadPlacement map;
  Cloud volume;
  Bounds bounds;
  double density;
  enum class From { options, file, nowhere } density_from;
};

Bounds mapped_box(const Bounds& box, const CadPlacement& map) {
  const Vector3 half = map.linear().cwiseAbs() * box.sizes() / 2;
  const Vector3 center = map * box.center();
  return {Vector3(center - half), Vector3(center + half)};
}

MassProperties properties_of_numbers(const BodyNumbers& numbers) {
  in_range(numbers.inertia_about_center.trace(), "inertia");
  return {in_range(numbers.mass, "mass"), numbers.center_of_mass, numbers.inertia_about_center};
}

class CadSum {
 public:
  CadSum(const Mesh& mesh, const Options& options)
      : mesh_(mesh),
        model_(*mesh.cad),
        options_(options),
        unit_(options.units.value_or(mesh.units.value_or(Unit::metre))),
        given_mass_(options.material ? std::get_if<Mass>(&*options.material) : nullptr),
        // Only an even scale can be applied before a solid is placed.
        is_even_(options.scale.minCoeff() > 0 && options.scale.isConstant(options.scale.x(), 0)),
        metres_(metres_per(unit_) * (is_even_ ? options.scale.x() : 1)),
        in_place_(needs_triangles(options) &&
                  (!is_even_ || options.skin || options.density_field)) {}

  Analysis sum(std::span<const CadUse> uses) && {
    weigh_solids(uses);
    place(uses);
    UncertainBody whole = sum_of([&](const CadLeaf& leaf) {
      const double gap = model_.nodes[model_.nodes[leaf.use.node].parent].stated_gap;
      return UncertainBody::from_relative(numbers_of_volume(leaf.volume, leaf.density),
                                          leaf.solid->relative_error + stated_gaps_in_limit * gap);
    });
    if (given_mass_ != nullptr) {
      mass_factor_ = given_mass_->kg / whole.value.mass;
      whole = whole.with_mass(given_mass_->kg);
    }
    Analysis result{.properties = properties_of_numbers(whole.value),
                    .relative_error = whole.relative_error(),
                    .volume = in_range(whole.value.volume, "volume"),
                    .density = whole.value.mass / whole.value.volume,
                    .units = unit_,
                    .units_assumed = !options_.units && !mesh_.units,
                    .overlap_test = OverlapTest::sampled,
                    .findings = mesh_.findings};
    for (const CadLeaf& leaf : leaves_) {
      result.status = std::max(result.status, leaf.solid->status);
      result.surface_area += area_of_leaf(leaf);
      result.triangles += leaf.body->faces.size();
      result.bounds.extend(leaf.bounds);
      result.true_surfaces |= leaf.body->is_closed() && !needs_triangles(options_);
    }
    if (mesh_.incomplete || !vanished_.empty()) result.status = Status::estimated;
    if (options_.cross_check) add_cross_check(result);
    add_solid_findings(result);
    add_density_sources(result);
    if (!options_.shell) add_interferences(result);
    add_parts(result);
    add_meshes(result);
    add_unit_findings(mesh_, result);
    add_density_findings(options_, result);
    if (options_.preview) add_preview(result);
    return result;
  }

 private:
  Index key_of(const CadUse& use) const {
    return in_place_ ? use.node : model_.nodes[use.node].body;
  }

  void weigh_solids(std::span<const CadUse> uses) {
    std::vector<CadUse> first;
    for (const CadUse& use : uses) {
      if (solids_.try_emplace(key_of(use)).second) first.push_back(use);
    }
    parallel_jobs(first.size(), [&](std::size_t i) {
      const CadNode& node = model_.nodes[first[i].node];
      const CadPlacement placement = in_place_ ? node.placement : CadPlacement::Identity();
      solids_.at(key_of(first[i])) =
          needs_triangles(options_)
              ? weigh_tessellated_solid(model_, node.body, placement, unit_, options_)
              : weigh_cad_solid((*model_.bodies)[node.body], metres_, options_);
    });
  }

  void place(std::span<const CadUse> uses) {
    const std::vector<std::optional<double>> named = named_densities(mesh_, uses, options_);
    const auto* given = options_.material ? std::get_if<Density>(&*options_.material) : nullptr;
    for (std::size_t u = 0; u < uses.size(); ++u) {
      const CadNode& node = model_.nodes[uses[u].node];
      const std::optional<CadSolid>& solid = solids_.at(key_of(uses[u]));
      if (!solid) {
        vanished_.insert(name_of_node(model_, uses[u].node));
        continue;
      }
      CadLeaf leaf{uses[u], &(*model_.bodies)[node.body], &*solid, node.placement};
      leaf.map.translation() *= metres_;
      if (!is_even_) leaf.map.prescale(options_.scale);
      if (in_place_) leaf.map.setIdentity();
      leaf.volume = mapped_volume(solid->volume, leaf.map);
      leaf.bounds = bounds_of_leaf(leaf);
      std::optional<double> own = named[u];
      if (!own && given != nullptr) own = given->kg_per_m3;
      if (options_.density_field) own = solid->density;
      leaf.density = own.value_or(node.density.value_or(default_density.kg_per_m3));
      leaf.density_from = own            ? CadLeaf::From::options
                          : node.density ? CadLeaf::From::file
                                         : CadLeaf::From::nowhere;
      if (node.density && own && !named[u]) overruled_ = true;
      leaves_.push_back(leaf);
    }
    if (leaves_.empty()) refuse_cad_surfaces();
  }

  /// In the mesh's frame and unit.
  TriangleSpan faces_of(const CadLeaf& leaf) const {
    return {mesh_.vertices,
            std::span(mesh_.corners)
                .subspan(std::size_t{3} * leaf.use.first_face, leaf.body->faces.corners.size())};
  }

  CadPlacement from_mesh() const {
    return CadPlacement(Eigen::Scaling(Vector3(options_.scale * metres_per(unit_))));
  }

  /// Those of the true faces, unless the solid is at an angle.
  Bounds bounds_of_leaf(const CadLeaf& leaf) const {
    const CadPlacement& placement = model_.nodes[leaf.use.node].placement;
    const bool is_upright = placement.linear().cwiseAbs().sum() < 3 + 1e-9;
    return mapped_box(
        is_upright ? mapped_box(leaf.body->bounds, placement) : survey(faces_of(leaf)).bounds,
        from_mesh());
  }

  double area_of_leaf(const CadLeaf& leaf) const {
    if (is_even_ || in_place_) return leaf.solid->surface_area;
    const Vector3 growth = options_.scale.prod() * options_.scale.cwiseInverse();
    const TriangleSpan faces = faces_of(leaf);
    double before = 0;
    double after = 0;
    for (std::size_t t = 0; t < faces.size(); ++t) {
      before += normal_of(faces[t]).norm();
      after += normal_of(faces[t]).cwiseProduct(growth).norm();
    }
    return leaf.solid->surface_area * after / before;
  }

  UncertainBody sum_of(const std::function<UncertainBody(const CadLeaf&)>& term) const {
    if (leaves_.size() == 1) return term(leaves_.front());
    std::vector<SumTerm> terms;
    terms.reserve(leaves_.size());
    for (const CadLeaf& leaf : leaves_) terms.push_back({term(leaf)});
    return sum_of_terms(terms).body;
  }

  void add_cross_check(Analysis& result) const {
    const UncertainBody estimate = sum_of([&](const CadLeaf& leaf) {
      const CrossCheck& own = *leaf.solid->cross_check;
      const bool found = own.volume > 0 && own.standard_error < 1;
      const Cloud volume =
          found ? mapped_volume(volume_of_numbers({own.volume, own.volume * leaf.solid->density,
                                                   own.center_of_mass, own.inertia_about_center}),
                                leaf.map)
                : leaf.volume;
      return UncertainBody::from_relative(numbers_of_volume(volume, mass_factor_ * leaf.density),
                                          found ? own.standard_error : 1);
    });
    CrossCheck all{estimate.value.volume,
                   estimate.value.center_of_mass,
                   estimate.value.inertia_about_center,
                   std::min(estimate.relative_error(), 1.0),
                   0,
                   true};
    for (const auto& [body, solid] : solids_) {
      if (!solid) continue;
      all.samples += solid->cross_check->samples;
      if (all.agrees != false && solid->cross_check->agrees != true)
        all.agrees = solid->cross_check->agrees;
    }
    result.cross_check = all;
  }

  /// Those of each solid, at its first use.
  void add_solid_findings(Analysis& result) const {
    std::set<const CadSolid*> told;
    double tessellated = 0;
    for (const CadLeaf& leaf : leaves_) {
      if (!told.insert(leaf.solid).second) continue;
      std::vector<Finding> own = leaf.solid->findings;
      if (leaves_.size() > 1 && leaf.solid->cross_check &&
          leaf.solid->cross_check->agrees == false) {
        own.push_back({.code = "cross_check_failed",
                       .message = "the cross-check disagrees with this part's result"});
      }
      for (Finding& finding : own) {
        if (finding.code == "tessellated") {
          tessellated = std::max(tessellated, finding.effect.value_or(0));
          continue;
        }
        for (Bounds& place : finding.places) place = mapped_box(place, leaf.map);
        if (leaves_.size() > 1) {
          finding.message = fmt::format("{}{}: {}", name_of(leaf),
                                        in_place_ ? "" : ", in its own frame", finding.message);
          finding.effect.reset();
        }
        result.findings.push_back(std::move(finding));
      }
    }
    if (tessellated > 0) {
      result.findings.push_back(
          {"tessellated", fmt::format("each solid was weighed on its own, with triangles for its "
                                      "curved faces; that adds up to {:.1e} to its error limit",
                                      tessellated)});
    }
    if (vanished_.empty()) return;
    result.findings.push_back(
        {"surface_parts",
         some_names(vanished_) +
             ": left out for enclosing nothing; the error limit does not cover that",
         vanished_.size()});
  }

  std::string name_of(const CadLeaf& leaf) const {
    return some_names({name_of_node(model_, leaf.use.node)});
  }

  void add_density_sources(Analysis& result) const {
    std::map<double, NameSet> from_file;
    NameSet without;
    bool any_given = false;
    for (const CadLeaf& leaf : leaves_) {
      const std::string& name = name_of_node(model_, leaf.use.node);
      if (leaf.density_from == CadLeaf::From::file) from_file[leaf.density].insert(name);
      if (leaf.density_from == CadLeaf::From::nowhere) without.insert(name);
      any_given = any_given || leaf.density_from != CadLeaf::From::nowhere;
    }
    result.density_assumed = !without.empty() && (any_given || given_mass_ == nullptr);
    std::vector<std::string> listed;
    for (const auto& [density, names] : from_file) {
      listed.push_back(fmt::format("{:.6g} kg/m³ for {}", density, some_names(names)));
      if (auto finding = suspect_density(density, false, "in " + some_names(names)))
        result.findings.push_back(std::move(*finding));
    }
    if (!listed.empty() && (given_mass_ == nullptr || listed.size() > 1 || !without.empty())) {
      result.findings.push_back(
          {"file_densities",
           fmt::format("the file gives {}; `material`, `density` or `part` takes its place",
                       fmt::join(listed, "; ")),
           listed.size()});
    }
    if (overruled_) {
      result.findings.push_back(
          {"densities_overridden", "the file states densities, but the one asked for was used"});
    }
    if (!any_given || without.empty()) return;
    result.findings.push_back(
        {"rest_assumed",
         fmt::format("no density is known for {}, so {} kg/m³ was taken{}", some_names(without),
                     default_density.kg_per_m3,
                     given_mass_ != nullptr ? " before scaling to the mass" : ""),
         without.size()});
  }

  void add_interferences(Analysis& result) const {
    std::vector<const CadLeaf*> closed;
    std::vector<PlacedFaces> solids;
    for (const CadLeaf& leaf : leaves_) {
      if (leaves_.size() == 1 || !survey(leaf.body->faces.span()).edges_cancel) continue;
      closed.push_back(&leaf);
      solids.push_back({faces_of(leaf), leaf.body->sags});
    }
    const auto [found, untested] = solids.empty() ? Interferences() : find_interferences(solids);
    if (leaves_.size() > 1 && (untested > 0 || solids.size() < leaves_.size())) {
      result.findings.push_back(
          {"interference_untested",
           untested > 0
               ? "there are too many parts to test all for interference"
               : "a part whose tessellation is not closed was not tested for interference"});
    }
    if (found.empty()) return;
    Finding finding{.code = "interference", .count = found.size()};
    std::vector<std::string> listed;
    const BodyNumbers whole{result.volume, result.properties.mass(),
                            result.properties.center_of_mass(),
                            result.properties.inertia_about_center()};
    std::vector<SumTerm> less{{UncertainBody::from_relative(whole, 0)}};
    double total = 0;
    for (const auto& [first, second, in_mesh, place] : found) {
      const Cloud volume = mapped_volume(in_mesh, from_mesh());
      total += volume.weight;
      const double density =
          mass_factor_ * std::max(closed[first]->density, closed[second]->density);
      less.push_back(
          {UncertainBody::from_relative(numbers_of_volume(volume, density), 0), {}, true});
      if (finding.places.size() < most_interferences_placed)
        finding.places.push_back(mapped_box(place, from_mesh()));
      if (listed.size() == most_interferences_told) continue;
      listed.push_back(fmt::format("{} and {} share about {:.3g} mm³", name_of(*closed[first]),
                                   name_of(*closed[second]), 1e9 * volume.weight));
    }
    finding.size = finding.places.front().sizes().maxCoeff();
    finding.effect = std::min(error_of(sum_of_terms(less).body.value, whole), 1.0);
    if (found.size() > listed.size())
      listed.push_back(fmt::format("in all, {} pairs share {:.3g} mm³", found.size(), 1e9 * total));
    finding.message = fmt::format(
        "parts interfere: {}. Each part counts in full, as in CAD, so {:.2g}% of the volume counts "
        "twice",
        fmt::join(listed, "; "), 100 * total / result.volume);
    result.findings.push_back(std::move(finding));
  }

  /// The leaves from `begin` to `end` are all below the first `depth` nodes of their paths.
  std::vector<Component> components_of(std::size_t begin, std::size_t end, std::size_t depth,
                                       const Analysis& whole) const {
    std::vector<Component> list;
    while (begin < end) {
      const Index node = paths_[begin][depth];
      std::size_t next = begin + 1;
      while (next < end && paths_[next][depth] == node) ++next;
      list.push_back(component_of(begin, next, name_of_node(model_, node), whole));
      const bool is_part = next == begin + 1 && paths_[begin].size() <= depth + 2;
      if (!is_part) list.back().components = components_of(begin, next, depth + 1, whole);
      begin = next;
    }
    return list;
  }

  Component component_of(std::size_t begin, std::size_t end, const std::string& name,
                         const Analysis& whole) const {
    Cloud mass;
    for (std::size_t i = begin; i < end; ++i)
      mass += mass_factor_ * leaves_[i].density * leaves_[i].volume;
    Component made{.name = name.empty() ? "solid" : name,
                   .properties = properties_of_numbers(numbers_of_volume(mass, 1))};
    for (std::size_t i = begin; i < end; ++i) {
      const CadLeaf& leaf = leaves_[i];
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

  void add_parts(Analysis& result) {
    if (leaves_.size() == 1) {
      if (!options_.parts) return;
      result.parts.push_back({result.properties, result.volume, 1, result.triangles, result.bounds,
                              name_of_node(model_, leaves_.front().use.node)});
      return;
    }
    for (const CadLeaf& leaf : leaves_) {
      std::vector<Index>& path = paths_.emplace_back();
      for (Index node = leaf.use.node; node != no_index; node = model_.nodes[node].parent)
        path.push_back(node);
      std::reverse(path.begin(), path.end());
    }
    // What holds them all is the result itself.
    std::size_t depth = 0;
    while (paths_.front()[depth] == paths_.back()[depth]) ++depth;
    result.components = components_of(0, leaves_.size(), depth, result);
  }

  /// What is made of triangles: the hull, and the surface.
  void add_meshes(Analysis& result) const {
    const IntegralOptions integral{.material = options_.material.value_or(default_density),
                                   .unit = unit_,
                                   .scale = options_.scale};
    if (!options_.hull && !options_.surface) {
      add_stand_ins({}, !options_.shell, options_, integral, result);
      return;
    }
    std::vector<CadUse> uses;
    uses.reserve(leaves_.size());
    for (const CadLeaf& leaf : leaves_) uses.push_back(leaf.use);
    const FineFaces fine(mesh_, uses, options_);
    const TriangleSpan faces{fine.mesh.vertices, fine.mesh.corners};
    const Bounds bounds = survey(faces).bounds;
    const std::optional<Measurement> hull =
        add_stand_ins({faces, {}, bounds}, !options_.shell, options_, integral, result);
    if (hull && fine.largest_sag > 0) {
      const double scale = metres_per_unit(integral).cwiseAbs().minCoeff();
      const double error = error_limit(
          {hull->surface_area / (scale * scale) * fine.largest_sag * 2 / 3, bounds}, hull->shape);
      result.findings.push_back(
          {.code = "tessellated",
           .message = fmt::format("the hull is that of {} triangles, and the error limit is for "
                                  "it; that of the other values is {:.1e}",
                                  faces.size(), result.relative_error),
           .effect = error});
      result.relative_error += error;
    }
    if (!options_.surface) return;
    const Options plain{.units = options_.units,
                        .scale = options_.scale,
                        .cross_check = false,
                        .seed = options_.seed,
                        .shell = options_.shell,
                        .surface = true};
    result.surface = analyze_faces(fine.mesh, plain, {}).surface;
  }

  void add_preview(Analysis& result) const {
    const auto shape_of_faces = [&](const TriangleSpan& faces) {
      auto shape = std::make_shared<ShapePreview>();
      TriangleMesh own = weld(faces);
      shape->add_faces({std::move(own.vertices), std::move(own.corners)},
                       options_.scale * metres_per(unit_), faces.size());
      return shape;
    };
    const auto preview = std::make_shared<Preview>();
    for (const CadLeaf& leaf : leaves_) {
      Preview::Instance instance{.shape = leaf.solid->preview,
                                 .name = name_of_node(model_, leaf.use.node)};
      // A page draws a single shape where it is.
      if ((is_even_ || in_place_) && leaves_.size() > 1) {
        instance.pose = {leaf.map.translation(),
                         Quaternion(Matrix3(leaf.map.linear())).normalized()};
        instance.scaled = given_mass_ != nullptr;
      } else if (!leaf.map.matrix().isIdentity(0)) {
        const auto shape = shape_of_faces(faces_of(leaf));
        shape->convergence = leaf.solid->preview->convergence;
        instance.shape = shape;
      }
      preview->instances.push_back(std::move(instance));
    }
    const auto whole = leaves_.size() == 1
                           ? std::make_shared<ShapePreview>(*preview->instances.front().shape)
                           : shape_of_faces({mesh_.vertices, mesh_.corners});
    whole->findings = result.findings;
    whole->model = mass_model_of(options_);
    if (!result.parts.empty()) whole->parts = {whole->faces};
    if (leaves_.size() == 1) {
      preview->instances.front() = {
          .shape = whole, .name = mesh_.source, .mass_given = given_mass_ != nullptr};
    } else {
      preview->as_one = whole;
    }
    result.preview = preview;
  }

  const Mesh& mesh_;
  const CadModel& model_;
  const Options& options_;
  Unit unit_;
  const Mass* given_mass_;
  bool is_even_;
  /// The size of the mesh's unit for a CadSolid.
  double metres_;
  /// Whether the weight of a solid depends on where it is, so that each use is weighed in its
  /// place.
  bool in_place_;
  /// By key_of().
  std::map<Index, std::optional<CadSolid>> solids_;
  std::vector<CadLeaf> leaves_;
  /// For each leaf, the nodes from the whole down to it.
  std::vector<std::vector<Index>> paths_;
  NameSet vanished_;
  bool overruled_ = false;
  /// By how much a given mass multiplies the densities.
  double mass_factor_ = 1;
};

}  // namespace

Analysis sum_cad_solids(const Mesh& mesh, std::span<const CadUse> uses, const Options& options) {
  return CadSum(mesh, options).sum(uses);
}

void refuse_cad_surfaces() {
  throw Error(ErrorCode::no_solid,
              "the STEP file has no solid, only open surfaces, which need a thickness (`shell`)");
}

}  // namespace inertia
