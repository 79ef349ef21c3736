#include "mass_model/named_parts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "core/range.hpp"
#include "mass_model/named_parts_shells.hpp"
#include "overlaps/boundary.hpp"
#include "rays/cross_check.hpp"

namespace inertia {
namespace {

/// Less of a volume than this is the rounding of parts that touch.
constexpr double negligible_share = 1e-9;

/// The surface around some of the solid.
struct Region {
  TriangleMesh triangles;
  std::vector<WideTriangle> fragments;
  Bounds bounds;

  Surface surface() const { return {triangles.span(), fragments, bounds}; }

  /// In the mesh's units.
  double volume() const {
    if (bounds.isEmpty()) return 0;
    const std::optional<Integral> integral = integrate(surface(), {.material = Density{1}});
    return integral ? integral->shape.volume : 0;
  }
};

UncertainVolume uncertainty_of(const Repairs& repairs) {
  return repairs.welding + repairs.duplicate_faces.uncertainty + repairs.warped_faces.uncertainty +
         repairs.cracks.uncertainty + repairs.flat_holes.uncertainty +
         repairs.curved_holes.uncertainty + repairs.sheets.uncertainty;
}

/// Weighs a solid of two substances or more.
class PartWeigher {
 public:
  PartWeigher(const Substances& substances, std::shared_ptr<SubstanceShells> closed,
              const Solid& solid, const Measurement& uniform, const Options& options,
              IntegralOptions integral_options)
      : substances_(substances.list),
        closed_(std::move(closed)),
        solid_(solid),
        uniform_(uniform),
        options_(options),
        integral_options_(std::move(integral_options)) {
    double highest = 0;
    for (const Substance& substance : substances_) highest = std::max(highest, substance.density);
    // A power of two, so that the weights are exact.
    const double reference = in_range(std::ldexp(2.0, std::ilogb(highest)), "density");
    for (const Substance& substance : substances_)
      weights_.push_back(substance.density / reference);
    if (!std::holds_alternative<Mass>(integral_options_.material)) {
      integral_options_.material = Density{reference};
    }
  }

  Distribution weigh(const WorkLimits& limits) && {
    limits_ = limits;
    if (options_.exact || options_.exact_overlap_test) {
      limits_.pairs_looked_at = std::numeric_limits<std::uint64_t>::max();
    }
    const bool plain = parts_lie_apart();
    closed_->filling.weight_within = [closed = closed_.get(), weights = weights_](auto around) {
      return weights[closed->substance_within(around)];
    };
    const RayTarget target{closed_->mesh.span(), closed_->filling, closed_->bounds};
    std::optional<Measurement> measured;
    if (uniform_.sampling_error == 0) measured = by_integral(plain);
    if (!measured) measured = by_rays(target);
    compare_with_whole(*measured);
    // Until here, it was the density at a weight of 1.
    const double reference =
        std::exchange(measured->density, measured->properties.mass() / measured->volume);
    return {*measured, target, reference, std::move(findings_), closed_};
  }

 private:
  /// Whether the mesh is past the size of the exact test, and rays see nothing to cut.
  bool parts_lie_apart() const {
    const auto& shells = closed_->shells;
    const auto is_stray = [&](const auto& shell) {
      return shell.cavity_of != no_index && shells[shell.cavity_of].substance != shell.substance;
    };
    return !solid_.tested_exactly() && std::none_of(shells.begin(), shells.end(), is_stray) &&
           !first_sample({closed_->mesh.span(), closed_->filling, closed_->bounds}, options_.seed)
                .miscounted_at;
  }

  /// The triangles of the shells that are `chosen`, and the rule that fills them.
  std::pair<TriangleMesh, Filling> subset(const std::vector<bool>& chosen) const {
    const Filling& all = closed_->filling;
    TriangleMesh mesh = closed_->mesh;
    Filling filling{{}, all.is_cavity, all.even_odd};
    mesh.keep_if([&](Index t) {
      if (chosen[all.shell_of[t]]) filling.shell_of.push_back(all.shell_of[t]);
      return chosen[all.shell_of[t]];
    });
    return {weld(mesh.span()), std::move(filling)};
  }

  Region shells_of(Index substance) const {
    std::vector<bool> chosen;
    Bounds bounds;
    for (const auto& shell : closed_->shells) {
      chosen.push_back(shell.substance == substance);
      if (chosen.back()) bounds.extend(shell.bounds);
    }
    return {subset(chosen).first, {}, bounds};
  }

  /// The points of the solid within the substance's shells whose `weight_within` is not 0. Empty if
  /// cutting takes too much work.
  std::optional<Region> cut_out(Index substance, Filling::Weight weight_within) const {
    const auto& shells = closed_->shells;
    std::vector<BoxTree::Item> own;
    for (Index s = 0; s < shells.size(); ++s) {
      if (shells[s].substance == substance) own.push_back({shells[s].bounds, s});
    }
    if (own.empty()) return Region();
    const BoxTree tree(std::move(own));
    std::vector<bool> is_near(shells.size());
    for (Index s = 0; s < shells.size(); ++s) {
      tree.for_each_meeting(shells[s].bounds, [&](Index /*other*/) { is_near[s] = true; });
    }
    auto [mesh, filling] = subset(is_near);
    filling.weight_within = std::move(weight_within);
    std::optional<Boundary> boundary = find_boundary(SearchableMesh(mesh), filling, limits_);
    if (!boundary) return std::nullopt;
    Region region{std::move(mesh), std::move(boundary->fragments)};
    for (Index t = 0; t < region.triangles.size(); ++t) {
      if (boundary->verdicts[t] < 0) region.triangles.flip(t);
      if (boundary->verdicts[t] != 0) region.bounds.extend(bounds_of(region.triangles[t]));
    }
    region.triangles.keep_if([&](Index t) { return boundary->verdicts[t] != 0; });
    for (const WideTriangle& fragment : region.fragments)
      region.bounds.extend(bounds_of(fragment.high));
    return region;
  }

  std::optional<Measurement> by_integral(bool plain) {
    std::vector<Region> regions;
    for (Index s = 0; s < substances_.size(); ++s) {
      const auto is_its = [&](auto around) { return closed_->substance_within(around) == s; };
      std::optional<Region> region = plain ? shells_of(s) : cut_out(s, is_its);
      if (!region) return std::nullopt;
      regions.push_back(std::move(*region));
    }
    std::vector<WeightedSurface> surfaces;
    std::size_t fragments = 0;
    for (Index s = 0; s < regions.size(); ++s) {
      if (!regions[s].bounds.isEmpty()) surfaces.push_back({regions[s].surface(), weights_[s]});
      fragments += regions[s].fragments.size();
      report_overlap(s, regions[s].volume());
    }
    const std::optional<Integral> mass = integrate(surfaces, integral_options_);
    for (WeightedSurface& surface : surfaces) surface.weight = 1;
    const std::optional<Integral> space = integrate(surfaces, integral_options_);
    if (!mass || !space) throw Error(ErrorCode::no_solid, "the parts enclose no volume");
    // Enough for the mass, and for the same relative error as the volume has.
    const double rounded =
        std::max(mass->rounding.volume(),
                 space->rounding.volume() / space->shape.volume * mass->shape.volume);
    const UncertainVolume rounding = UncertainVolume(rounded, closed_->bounds) +
                                     rounding_of_fragments(fragments, closed_->bounds);
    return Measurement{mass->properties, space->volume,   uniform_.surface_area,
                       mass->density,    uniform_.bounds, mass->shape,
                       rounding};
  }

  Measurement by_rays(const RayTarget& target) {
    Measurement measured = measure_by_rays(target, integral_options_, options_.seed);
    measured.surface_area = uniform_.surface_area;
    findings_.push_back(
        {"parts_sampled",
         fmt::format(
             "cutting the parts apart exactly takes too much work, so rays weighed them, to "
             "within {:.2g}%; where parts overlap, the smaller one counts",
             100 * measured.sampling_error)});
    return measured;
  }

  void report_overlap(Index substance, double kept) {
    const auto& shells = closed_->shells;
    double on_its_own = 0;
    for (const auto& shell : shells) {
      const bool is_part = shell.cavity_of == no_index;
      if ((is_part ? shell : shells[shell.cavity_of]).substance != substance) continue;
      on_its_own += is_part ? shell.volume : -shell.volume;
    }
    if (std::abs(on_its_own - kept) <= negligible_share * std::abs(on_its_own)) return;
    // The difference may as well come from parts of this one substance that overlap.
    const std::optional<Region> lost = cut_out(substance, [&](auto around) {
      return closed_->substance_within(around) != substance &&
             std::any_of(around.begin(), around.end(), [&](Index s) {
               return shells[s].substance == substance && closed_->claims(s, around);
             });
    });
    const std::string& title = substances_[substance].title;
    const double volume = lost ? lost->volume() : on_its_own - kept;
    if (volume > negligible_share * (kept + volume)) {
      findings_.push_back(
          {"parts_overlap",
           fmt::format("{:.3g}% of the volume of {} lies within parts of another density, and has "
                       "theirs: where parts overlap, the smaller one counts",
                       100 * volume / (kept + volume), title)});
    } else if (kept == 0) {
      findings_.push_back(
          {"part_empty", fmt::format("the fill rule leaves nothing solid of {}", title)});
    }
  }

  /// The repairs of the whole are told and allowed for elsewhere. Those of the parts should be the
  /// same.
  void compare_with_whole(Measurement& measured) {
    const UncertainVolume own = uncertainty_of(closed_->repairs);
    const UncertainVolume whole =
        uncertainty_of(solid_.repairs()) + solid_.repairs().unclear_cavities.uncertainty;
    const double limit = uniform_.error_with(own + whole) + measured.error_with({});
    const double gap = std::abs(measured.volume / uniform_.volume - 1);
    if (gap > 2 * limit + (solid_.tested_exactly() ? negligible_share : 1e-3)) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("closed one by one, the named parts and the rest fill a volume that "
                              "is {:.2g}% off that of the whole mesh, so the names do not divide "
                              "it into solids",
                              100 * gap));
    }
    const Repairs& repairs = closed_->repairs;
    const bool guessed = repairs.curved_holes.count > solid_.repairs().curved_holes.count;
    if (guessed || repairs.flat_holes.count > solid_.repairs().flat_holes.count) {
      findings_.push_back(
          {"part_capped", fmt::format("a part that is open where it meets another was capped {}",
                                      guessed ? "by a guess" : "in the plane of the rim")});
    }
    if (guessed) {
      measured.sampling_error += error_limit(own, measured.shape);
    } else if (own.volume() > whole.volume() * (1 + 1e-6)) {
      measured.rounding += own;
    }
  }

  const std::vector<Substance>& substances_;
  std::shared_ptr<SubstanceShells> closed_;
  const Solid& solid_;
  const Measurement& uniform_;
  const Options& options_;
  IntegralOptions integral_options_;
  WorkLimits limits_;
  std::vector<double> weights_;
  std::vector<Finding> findings_;
};

Distribution weigh_substances(const Mesh& mesh, const Substances& substances, const Solid& solid,
                              const Measurement& uniform, const Options& options,
                              IntegralOptions integral_options, const WorkLimits& limits) {
  if (substances.list.size() == 1) {
    if (!std::holds_alternative<Mass>(integral_options.material)) {
      integral_options.material = Density{substances.list.front().density};
    }
    const Measurement measured = measure_solid(solid, integral_options, options.seed);
    Distribution whole{measured, solid.ray_target(), measured.density};
    if (options.parts) whole.parts = solid.parts();
    whole.part_densities.assign(whole.parts.size(), measured.density);
    return whole;
  }
  const auto closed = std::make_shared<SubstanceShells>(
      close_substances(mesh, substances, solid.repairs(), options.fill_rule == FillRule::even_odd));
  Distribution result =
      PartWeigher(substances, closed, solid, uniform, options, integral_options).weigh(limits);
  if (!options.parts) return result;
  std::vector<Index> cavity_of;
  for (Index s = 0; s < closed->shells.size(); ++s) {
    cavity_of.push_back(closed->shells[s].cavity_of);
    if (cavity_of.back() != no_index) continue;
    result.part_densities.push_back(result.reference_density *
                                    closed->filling.weight_within(std::span(&s, 1)));
  }
  result.parts = parts_of(closed->mesh, closed->filling.shell_of, cavity_of);
  return result;
}

}  // namespace

Distribution weigh_named_parts(const Mesh& mesh, const Solid& solid, const Measurement& uniform,
                               const Options& options, const IntegralOptions& integral_options,
                               const WorkLimits& limits) {
  const auto* given = options.material ? std::get_if<Density>(&*options.material) : nullptr;
  const Substances substances = sort_into_substances(mesh, options.part_densities,
                                                     given != nullptr ? *given : default_density);
  Distribution result =
      weigh_substances(mesh, substances, solid, uniform, options, integral_options, limits);
  if (given == nullptr && substances.list.front().has_rest) {
    result.findings.push_back(
        {"rest_assumed",
         fmt::format("some faces have none of the given names; any solid of theirs was taken to "
                     "have {} kg/m³{}",
                     default_density.kg_per_m3,
                     options.material ? " before scaling to the mass"
                                      : ", which `material` or `density` changes")});
  }
  return result;
}

}  // namespace inertia
