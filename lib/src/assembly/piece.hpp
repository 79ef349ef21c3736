#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/simulation.hpp>

#include "analyze/preview.hpp"
#include "assembly/margins.hpp"

namespace inertia {

class Interior;
struct Outline;
struct Piece;

/// A piece where a file puts it.
struct PlacedPart {
  std::shared_ptr<const Piece> piece;
  Pose pose;
  /// Empty where the file gives none.
  std::string name;
  bool subtracted = false;
};

/// What is known of how a piece came about. That of a group covers all its members.
struct Provenance {
  Status status = Status::exact;
  OverlapTest overlap_test = OverlapTest::exact;
  bool units_assumed = false;
  std::size_t triangles = 0;
  /// Of the cross-checks; `agrees` means nothing unless `checked`.
  bool checked = false;
  std::uint64_t samples = 0;
  std::optional<bool> agrees = true;
  /// Whether some part has the default density, and whether some part has a stated material.
  bool density_assumed = false;
  bool density_stated = false;
  /// Whether some part has an inertia, but no shape that would tell its size.
  bool size_unknown = false;
};

/// A part in its own frame: a shape, stated values or a group. Many parts may share one.
struct Piece {
  MassProperties properties;
  double surface_area = 0;
  /// The volume and `properties`, with their error limits.
  Margined result;
  /// The same as the cross-checks found them, with their standard errors.
  Margined estimate;
  Provenance provenance;

  /// What to call a part that has no name.
  std::string description;
  /// The mesh or assembly file that it is, if any.
  std::string file;
  /// Null for a group.
  std::shared_ptr<const Outline> outline;
  /// Null for a group, and for what is not a solid: a sheet, a thin shape or stated values.
  std::shared_ptr<Interior> interior;
  /// Of a shape, if Options::preview asked for it.
  std::shared_ptr<const ShapePreview> preview;

  std::vector<PlacedPart> members;
  /// By how much a stated total multiplies the members' masses.
  double member_factor = 1;
  /// With every reference written out: the parts within it, the levels of them, and their balls.
  std::size_t descendants = 0;
  int height = 0;
  std::size_t contact_points = 0;
};

/// A piece that nothing cross-checks.
Piece piece_of(const MassProperties& properties, double volume, double relative_error);
Piece piece_of(const Analysis& analysis);

/// The signed sum of `members`, whose mass properties the caller has found to be `sum`.
Piece group_of(std::vector<PlacedPart> members, const MassProperties& sum);

/// The same distribution, `factor` times as dense.
Piece denser(Piece piece, double factor);
/// The same distribution with this total.
Piece with_total_mass(Piece piece, double mass);

/// All the shapes within it.
Preview preview_of(const Piece& piece);

BodyNumbers body_numbers(double volume, const MassProperties& properties);

}  // namespace inertia
