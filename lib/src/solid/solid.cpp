#include "solid/solid.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "core/invariant.hpp"
#include "core/validate.hpp"
#include "mesh/survey.hpp"
#include "rays/cross_check.hpp"
#include "repair/close.hpp"
#include "repair/nesting.hpp"
#include "repair/open_shells.hpp"
#include "repair/rim.hpp"
#include "repair/triangulate.hpp"
#include "solid/soundness.hpp"

namespace inertia {
namespace {

/// On a coarser mesh, the quick proof leaves most triangles to be tested anyway.
constexpr std::size_t fewest_for_quick_proof = 10'000;

}  // namespace

Solid::Solid(const Mesh& mesh, const SolidOptions& options, BoundaryFinder finder)
    : options_(options), finder_(finder) {
  closed_ = {mesh.vertices, mesh.corners};
  if (!mesh.face_ends.empty()) {
    Triangulation split = triangulate(mesh);
    split_corners_ = std::move(split.corners);
    repairs_.warped_faces = split.warped;
    closed_.corners = split_corners_;
  }
  given_triangles_ = closed_.size();
  const Survey seen = survey(closed_);
  bounds_ = seen.bounds;
  if (bounds_.isEmpty()) throw Error(ErrorCode::no_solid, "the mesh has no faces with an area");
  if (bounds_.sizes().maxCoeff() < smallest_size) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("the mesh is too small: the limit is {} across", smallest_size));
  }
  filling_.even_odd = options.even_odd;
  if (options.exact_overlap_test)
    options_.limits.pairs_looked_at = std::numeric_limits<std::uint64_t>::max();
  if (seen.edges_cancel && !options.with_parts) {
    if (given_triangles_ > options.limits.triangles && !options.exact_overlap_test) {
      if (looks_sound(options.seed)) return;
    } else if (given_triangles_ >= fewest_for_quick_proof) {
      Budget searching(options_.limits.pairs_looked_at);
      is_proved_sound_ = is_provably_sound(closed_, bounds_, searching);
      if (is_proved_sound_) return;
    }
  }
  sample_.reset();
  repair(mesh, options_);
}

bool Solid::looks_sound(std::uint64_t seed) {
  if (!sample_) sample_ = first_sample(ray_target(), seed);
  return sample_->chords > 0 && !sample_->miscounted_at &&
         sample_->on_boundary == sample_->crossings;
}

void Solid::repair(const Mesh& mesh, const SolidOptions& options) {
  ClosedShells closed = close_shells(closed_, bounds_, repairs_);
  Shells& shells = closed.shells;
  const std::vector<ShellMeasures>& measures = closed.measures;
  if (measures.empty()) {
    throw Error(ErrorCode::no_solid,
                "the mesh encloses no solid: it has only sheets, which need a thickness (`shell`)");
  }
  if (repairs_.warped_faces.count > 0 && !closed.sheet_vertices.empty())
    repairs_.warped_faces = warp_without(mesh, positions_of(shells.mesh, closed.sheet_vertices));
  bounds_.setEmpty();
  for (const ShellMeasures& shell : measures) bounds_.extend(shell.bounds);

  filling_.is_signed = keep_facing_of_open_shells(closed, repairs_);
  // Turning triangles over does not outdate it.
  std::optional<SearchableMesh> searchable;
  const auto search = [&]() -> const SearchableMesh& {
    return searchable ? *searchable : searchable.emplace(shells.mesh);
  };
  cavity_of_ = orient_shells(
      shells, measures, [&]() -> const TriangleTree& { return search().tree; }, repairs_,
      filling_.is_signed);
  filling_.shell_of = shells.labels.of;
  filling_.is_cavity.clear();
  for (const Index part : cavity_of_) filling_.is_cavity.push_back(part != no_index);
  closed_ = shells.mesh.span();
  first_cap_ = closed.first_cap();
  other_readings_ = find_other_readings(closed, filling_);

  const bool small = std::min(given_triangles_, closed_.size()) <= options.limits.triangles;
  if (small || options.exact_overlap_test || !looks_sound(options.seed)) {
    boundary_ = finder_(search(), filling_, options.limits, closed.is_manifold);
  }
  repaired_ = std::move(shells.mesh);
  senses_ = std::move(shells.sense);
  closed_ = repaired_.span();
  if (boundary_) {
    gather_boundary();
  } else {
    looks_sound(options.seed);
  }
}

void Solid::gather_boundary() {
  if (std::ranges::all_of(boundary_->verdicts, [](int verdict) { return verdict > 0; })) {
    boundary_corners_ = repaired_.corners;
    boundary_bounds_ = bounds_;
    return;
  }
  boundary_corners_.reserve(repaired_.corners.size());
  for (Index t = 0; t < repaired_.size(); ++t) {
    const int verdict = boundary_->verdicts[t];
    if (verdict == 0) continue;
    for (const Index i : {0, verdict > 0 ? 1 : 2, verdict > 0 ? 2 : 1}) {
      boundary_corners_.push_back(repaired_.corners[3 * t + i]);
    }
    boundary_bounds_.extend(bounds_of(repaired_[t]));
  }
  for (const WideTriangle& fragment : boundary_->fragments)
    boundary_bounds_.extend(bounds_of(fragment.high));
  if (boundary_bounds_.isEmpty()) {
    throw Error(ErrorCode::no_solid, "the mesh encloses no solid: its shells cancel each other");
  }
}

std::optional<Surface> Solid::surface() const {
  if (boundary_) {
    return Surface{{repaired_.vertices, boundary_corners_}, boundary_->fragments, boundary_bounds_};
  }
  invariant(is_proved_sound_ || sample_, "what was not tested exactly was sampled");
  if (overlap_at()) return std::nullopt;
  return Surface{closed_, {}, bounds_};
}

UncertainVolume Solid::fragment_rounding() const {
  return rounding_of_fragments(boundary_ ? boundary_->fragments.size() : 0, bounds_);
}

std::optional<Vector3> Solid::overlap_at() const {
  if (boundary_) return boundary_->overlap_at;
  return sample_ ? sample_->miscounted_at : std::nullopt;
}

std::array<std::vector<Triangle>, 2> Solid::faces_and_caps() const {
  std::array<std::vector<Triangle>, 2> groups;
  const auto group_of = [&](Index t) -> auto& { return groups[t < first_cap_ ? 0 : 1]; };
  for (Index t = 0; t < closed_.size(); ++t) {
    const int verdict = boundary_ ? boundary_->verdicts[t] : 1;
    Triangle triangle = closed_[t];
    if (verdict < 0) std::swap(triangle[1], triangle[2]);
    if (verdict != 0) group_of(t).push_back(triangle);
  }
  for (std::size_t i = 0; boundary_ && i < boundary_->fragments.size(); ++i)
    group_of(boundary_->fragment_of[i]).push_back(boundary_->fragments[i].high);
  return groups;
}

std::vector<Mesh> Solid::parts() const {
  if (repairs_.hollows.count > 0 && boundary_) {
    // A hollow belongs to no one part, so the parts are those of what it leaves.
    auto [faces, caps] = faces_and_caps();
    faces.insert(faces.end(), caps.begin(), caps.end());
    TriangleMesh all = loose_mesh(faces);
    const Mesh left{std::move(all.vertices), std::move(all.corners)};
    const Solid solid(left, options_, finder_);
    return parts_of(solid.repaired_, solid.filling_.shell_of, solid.cavity_of_);
  }
  return parts_of(repaired_, filling_.shell_of, cavity_of_);
}

UncertainVolume rounding_of_fragments(std::size_t count, const Bounds& bounds) {
  if (count == 0) return {};
  // Each fragment's tetrahedron lies within the bounds, and three of its corners may be off.
  const double farthest = bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).norm();
  return {
      static_cast<double>(count) * fragment_precision * farthest * bounds.diagonal().squaredNorm(),
      bounds};
}

std::vector<Mesh> parts_of(const TriangleMesh& closed, std::span<const Index> shell_of,
                           std::span<const Index> cavity_of) {
  const Groups members(closed.size(), cavity_of.size(), [&](Index t) {
    const Index shell = shell_of[t];
    return cavity_of[shell] == no_index ? shell : cavity_of[shell];
  });
  std::vector<Mesh> parts;
  for (Index s = 0; s < members.size(); ++s) {
    if (members[s].empty()) continue;
    Mesh& part = parts.emplace_back();
    for (const Index corner : corners_of(closed, members[s])) {
      part.corners.push_back(static_cast<Index>(part.vertices.size()));
      part.vertices.push_back(closed.vertices[corner]);
    }
  }
  return parts;
}

}  // namespace inertia
