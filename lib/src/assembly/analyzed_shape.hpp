#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>

#include "analyze/preview.hpp"
#include "analyze/uncertain_body.hpp"
#include "assembly/location.hpp"

namespace inertia {

class Interior;
struct Extent;
struct AnalyzedShape;

/// A shape where its group puts it.
struct PlacedPart {
  std::shared_ptr<const AnalyzedShape> shape;
  Pose pose;
  /// Empty where it has none.
  std::string name;
  bool subtracted = false;
};

/// What is known of how a shape came about. That of a group covers all its members.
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
  /// Whether some part or group was scaled to a stated total.
  bool mass_stated = false;
  /// Whether some part has an inertia, but no shape that would tell its size.
  bool size_unknown = false;
};

/// A PartShape with its mass, in its own frame. Many parts may share one.
struct AnalyzedShape {
  MassProperties properties;
  double surface_area = 0;
  /// The volume and `properties`, with their error limits.
  UncertainBody result;
  /// The same as the cross-checks found them, with their standard errors.
  UncertainBody estimate;
  Provenance provenance;

  /// What to call a part that has no name.
  std::string description;
  /// The mesh or assembly file that it is, if any.
  std::string file;
  /// Of a mesh: where it stands among those that were analysed.
  std::optional<std::size_t> mesh_index;
  /// Null for a group.
  std::shared_ptr<const Extent> extent;
  /// Null for a group, and for what is not a solid: a shell, a thin primitive or stated values.
  std::shared_ptr<Interior> interior;
  /// Of a mesh or a primitive, if Options::preview asked for it.
  std::shared_ptr<const ShapePreview> preview;
  /// As Preview::Instance::material.
  std::string material;

  std::vector<PlacedPart> members;
  /// By how much a stated total multiplies the members' masses.
  double member_factor = 1;
  /// With every reference written out: the parts within it, the levels of them, and their balls.
  std::size_t descendants = 0;
  int height = 0;
  std::size_t contact_points = 0;
};

/// A shape that nothing cross-checks.
AnalyzedShape shape_of(const MassProperties& properties, double volume, double relative_error);
AnalyzedShape shape_of(const Analysis& analysis);

/// The signed sum of `members`, of which at least one is added. If it is no body, the Error names
/// the member at fault by its entry in `locations`, where those are given.
AnalyzedShape group_of(std::vector<PlacedPart> members, std::span<const Location> locations = {});

/// The same distribution, `factor` times as dense.
AnalyzedShape denser(AnalyzedShape shape, double factor);
/// The same distribution with this total.
AnalyzedShape with_total_mass(AnalyzedShape shape, double mass);

/// A shape that is no group, in the frame of a whole.
struct PlacedLeaf {
  const AnalyzedShape* shape;
  Pose pose;
  /// By how much stated totals multiply its mass; negative if it is subtracted.
  double factor;
};

/// Every use, in the order of the parts.
std::vector<PlacedLeaf> leaves_of(const AnalyzedShape& whole);
Preview preview_of(const AnalyzedShape& whole);

BodyNumbers body_numbers(double volume, const MassProperties& properties);

}  // namespace inertia
