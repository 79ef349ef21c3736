#include "analyze/bodies.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>
#include <variant>

#include <fmt/core.h>

#include "analyze/choice.hpp"
#include "analyze/pipeline.hpp"
#include "analyze/placed_bodies.hpp"
#include "analyze/up_axis.hpp"
#include "core/jobs.hpp"
#include "core/parallel.hpp"
#include "core/tensor.hpp"
#include "mass_model/options.hpp"
#include "mesh_io/rounding.hpp"

namespace inertia {
namespace {

/// Less shear than this is the rounding of a matrix that was printed with six digits.
constexpr double rounded_shear = 1e-5;

/// One mesh at many scales. It is repaired once, and if it is uniform, cross-checked once.
class ScaledAnalyses {
 public:
  ScaledAnalyses(Mesh mesh, Options options)
      : mesh_(std::move(mesh)), options_(std::move(options)) {}

  /// Throws as analyze() does.
  const Analysis& at(const Vector3& scale) {
    const std::array key{scale.x(), scale.y(), scale.z()};
    if (const auto known = results_.find(key); known != results_.end()) return known->second;
    if (no_solid_) throw Error(*no_solid_);
    Options options = options_;
    options.scale = scale;
    const bool reuses_check = options.cross_check && !results_.empty() && !options.shell &&
                              !options.wall && !options.print_settings && !options.density_field &&
                              options.part_densities.empty();
    if (reuses_check) options.cross_check = false;
    try {
      Analysis result = analyze_within(mesh_, options, {}, &solid_);
      if (reuses_check) result.cross_check = check_for(result, scale);
      return results_.emplace(key, std::move(result)).first->second;
    } catch (const Error& error) {
      if (error.code() == ErrorCode::no_solid) no_solid_ = error;
      throw;
    }
  }

 private:
  /// The chords of a solid are those of any stretched copy of it.
  CrossCheck check_for(const Analysis& result, const Vector3& scale) const {
    const auto& [known_scale, known] = *results_.begin();
    const Vector3 ratio = scale.cwiseQuotient(Vector3(known_scale.data()));
    CrossCheck check = known.cross_check.value();
    check.volume *= std::abs(ratio.prod());
    check.center_of_mass = check.center_of_mass.cwiseProduct(ratio);
    Matrix3& tensor = check.inertia_about_center;
    const Matrix3 spread = tensor.trace() / 2 * Matrix3::Identity() - tensor;
    tensor = inertia_of_spread(ratio.asDiagonal() * spread * ratio.asDiagonal()) *
             (result.properties.mass() / known.properties.mass());
    return check;
  }

  Mesh mesh_;
  Options options_;
  std::shared_ptr<const Solid> solid_;
  std::map<std::array<double, 3>, Analysis> results_;
  std::optional<Error> no_solid_;
};

/// What the options say of a body by the names of its node and of those above it.
struct Inherited {
  bool kept = false;
  bool dropped = false;
  std::optional<double> density;
  /// The entries of Options::part_densities that fit one of those names.
  NameSet settled;
};

class BodyAnalyzer {
 public:
  BodyAnalyzer(const reading::Model& model, const Options& options)
      : whole_(model.mesh),
        options_(with_tolerance_for_limit(options)),
        turn_(options.up ? up_turn(whole_.up, *options.up) : Matrix3::Identity()),
        // Options::scale is along the axes of the result.
        placed_(placed_bodies(model, turn_.transpose().cwiseAbs() * options.scale)),
        choice_(options.only, options.exclude, placed_.names.own, placed_.names.shared),
        meant_(names_for_densities(options.part_densities, placed_.names.all())),
        results_(placed_.bodies.size()) {}

  std::vector<ModelBody> run(const std::string& fallback_name) && {
    if (placed_.bodies.empty()) throw Error(ErrorCode::no_solid, "the file has no faces");
    for (const NodeLabel& label : placed_.labels) inherited_.push_back(inherited_at(label));
    std::map<std::tuple<Index, bool, std::optional<double>, NameSet>, std::size_t> numbers;
    std::vector<std::vector<std::size_t>> alike;
    for (std::size_t i = 0; i < placed_.bodies.size(); ++i) {
      PlacedBody& body = placed_.bodies[i];
      if (body.name.empty())
        body.name = body.number ? fmt::format("node {}", *body.number) : fallback_name;
      const Inherited above = inherited_by(body.label);
      if (above.dropped) continue;
      const auto [entry, is_new] =
          numbers.try_emplace({body.shape, above.kept, above.density, above.settled}, alike.size());
      if (is_new) alike.emplace_back();
      alike[entry->second].push_back(i);
    }
    parallel_jobs(alike.size(), [&](std::size_t i) { analyze_alike(alike[i]); });
    std::erase_if(results_, [](const ModelBody& body) { return !body.analysis && !body.error; });
    if (results_.empty()) refuse_empty_choice();
    return std::move(results_);
  }

 private:
  Inherited inherited_by(Index label) const {
    return label == no_index ? Inherited() : inherited_[label];
  }

  Inherited inherited_at(const NodeLabel& label) const {
    Inherited state = inherited_by(label.above);
    state.kept = state.kept || choice_.keeps(label.name, label.is_shared);
    state.dropped = state.dropped || choice_.drops(label.name, label.is_shared);
    // An exact name wins over a pattern, and a pattern that fits fewer names over a wider one.
    std::optional<std::pair<bool, std::size_t>> best;
    for (std::size_t p = 0; p < meant_.size(); ++p) {
      const PartDensity& part = options_.part_densities[p];
      const std::pair rank(part.name != label.name, meant_[p].size());
      if (!meant_[p].contains(label.name)) continue;
      state.settled.insert(part.name);
      if (best && *best < rank) continue;
      best = rank;
      state.density = part.density.kg_per_m3;
    }
    return state;
  }

  /// The density from above is for the faces that have no other.
  Options options_for(const Mesh& faces, const Inherited& above) const {
    Options options = options_;
    options.part_densities = densities_in(faces, options_.part_densities, meant_);
    // What fits a node's name has had its say, though it may fit that of the node's mesh too.
    std::erase_if(options.part_densities,
                  [&](const PartDensity& part) { return above.settled.contains(part.name); });
    const std::optional<double> density = above.density;
    if (!density) return options;
    if (!options.material || std::holds_alternative<Density>(*options.material)) {
      options.material = Density{*density};
      return options;
    }
    // With a mass, only the ratios count, and the rest has the default density.
    for (PartDensity& part : options.part_densities)
      part.density.kg_per_m3 *= default_density.kg_per_m3 / *density;
    return options;
  }

  Mesh upright(Mesh faces) const {
    return options_.up ? turned_up(std::move(faces), *options_.up) : faces;
  }

  void analyze_alike(const std::vector<std::size_t>& bodies) {
    const PlacedBody& first = placed_.bodies[bodies.front()];
    const Inherited above = inherited_by(first.label);
    Mesh all;
    reading::flatten(placed_.shapes[first.shape], all);
    Mesh faces = described_as(chosen_faces(all, choice_, above.kept), whole_);
    faces.cad = placed_.shapes[first.shape]->mesh.cad;
    all = {};
    if (faces.corners.empty()) return;
    double rounding = 0;
    for (const std::size_t i : bodies) rounding = std::max(rounding, placed_.bodies[i].rounding);
    reading::set_rounding(faces, rounding);
    const Options options = options_for(faces, above);
    const NameSet proxies = proxy_names(faces);
    ScaledAnalyses scaled(upright(faces), options);
    for (const std::size_t i : bodies) {
      const PlacedBody& body = placed_.bodies[i];
      ModelBody& result = results_[i] = outline_of(body);
      try {
        result.analysis = analysis_of(body, faces, options, scaled);
      } catch (const Error& error) {
        result.error =
            Error(error.code(), quoted_name(body.name) + ": " + error.cause(), whole_.source);
        continue;
      }
      result.analysis->body = body.name;
      NameSet names = proxies;
      for (Index at = body.label; at != no_index; at = placed_.labels[at].above)
        names.insert(placed_.labels[at].name);
      if (auto finding = proxy_finding(names)) result.analysis->findings.push_back(*finding);
    }
  }

  ModelBody outline_of(const PlacedBody& body) const {
    const double metres = metres_per(options_.units.value_or(whole_.units.value_or(Unit::metre)));
    const Matrix3 rotation = turn_ * body.pose.rotation.toRotationMatrix() * turn_.transpose();
    return {.name = body.name,
            .pose = {metres * (turn_ * body.pose.position), Quaternion(rotation)},
            .node = body.number,
            .scale = metres * turn_ * body.scale};
  }

  Analysis analysis_of(const PlacedBody& body, const Mesh& faces, Options options,
                       ScaledAnalyses& scaled) const {
    const reading::Placement& placement = body.frame_from_shape;
    if (!placement.matrix().allFinite() || !body.pose.position.allFinite())
      throw Error(ErrorCode::malformed, "the transform that places it is not finite");
    const Matrix3 map = turn_ * placement.linear() * turn_.transpose();
    const Vector3 scale = map.diagonal();
    const Matrix3 off = map * scale.cwiseInverse().asDiagonal() - Matrix3::Identity();
    const double shear = (scale.array() == 0).any() ? 1 : off.cwiseAbs().sum();
    if (shear <= rounded_shear && placement.translation().isZero(0)) {
      Analysis result = scaled.at(scale);
      result.relative_error += 2 * shear;
      return result;
    }
    Mesh moved = described_as({}, faces);
    reading::place_faces(faces, placement, moved);
    reading::set_rounding(moved, placement.linear().norm() * reading::rounding_of(faces));
    moved.negative_volumes = faces.negative_volumes;
    for (NegativeVolume& volume : moved.negative_volumes) {
      Mesh placed;
      reading::place_faces({volume.vertices, volume.corners}, placement, placed);
      volume.vertices = std::move(placed.vertices);
      volume.corners = std::move(placed.corners);
    }
    options.scale.setOnes();
    return analyze_within(upright(std::move(moved)), options, {});
  }

  const Mesh& whole_;
  Options options_;
  /// From the file's axes to those of the results.
  Matrix3 turn_;
  PlacedBodies placed_;
  NameChoice choice_;
  /// For each of Options::part_densities.
  std::vector<NameSet> meant_;
  /// For each label.
  std::vector<Inherited> inherited_;
  std::vector<ModelBody> results_;
};

}  // namespace

std::vector<ModelBody> bodies_of_model(const reading::Model& model, const Options& options,
                                       const std::string& fallback_name) {
  check_options(options);
  std::vector<ModelBody> bodies;
  try {
    with_threads(options.threads,
                 [&] { bodies = BodyAnalyzer(model, options).run(fallback_name); });
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), model.mesh.source);
  }
  return bodies;
}

}  // namespace inertia
