#include "assembly/subtraction_check.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <fmt/core.h>

#include "assembly/interior.hpp"
#include "core/random.hpp"

namespace inertia {
namespace {

// A cut is a part that is subtracted.

/// Of the group's size. Enough for a round cut that ends at the surface of a faceted part.
constexpr double cut_allowance = 1e-3;
/// Tables of materials differ by about this factor.
constexpr double density_allowance = 1.05;
constexpr std::size_t most_cut_findings = 20;
constexpr int points_per_cut = 128;
constexpr int tries_per_cut = 2048;
/// In boxes looked at: about a second.
constexpr std::size_t most_cut_work = 100'000'000;
constexpr std::size_t work_of_part = 8;

enum class Limit { lower, upper };

Limit opposite(Limit limit) { return limit == Limit::lower ? Limit::upper : Limit::lower; }

/// A limit on a part's density at a point in the frame of its group. Where the density varies, the
/// lower one is only known to be positive, and the upper one is infinite.
double density_limit(const PlacedPart& part, const Vector3& in_group, Limit limit,
                     std::size_t& work) {
  constexpr double unbounded = std::numeric_limits<double>::infinity();
  const AnalyzedShape& shape = *part.shape;
  const Vector3 point = part.pose.inverse() * in_group;
  work += work_of_part;
  if (!shape.extent) {
    double sum = 0;
    for (const PlacedPart& member : shape.members) {
      sum += member.subtracted ? -density_limit(member, point, opposite(limit), work)
                               : density_limit(member, point, limit, work);
    }
    return std::max(sum, 0.0) * shape.member_factor;
  }
  if (!shape.extent->bounds.contains(point)) return 0;
  if (!shape.interior) return limit == Limit::upper ? unbounded : 0;
  if (!shape.interior->contains(point, work)) return 0;
  const double mean = shape.properties.mass() / shape.result.value.volume;
  if (shape.interior->is_uniform()) return mean;
  return limit == Limit::upper ? unbounded : 1e-9 * mean;
}

/// The members of a group that come near one of its cuts.
class Surroundings {
 public:
  Surroundings(std::span<const PlacedPart> members, std::span<const Bounds> boxes,
               const Bounds& near, std::size_t& work)
      : work_(work) {
    work_ += members.size();
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (boxes[i].intersects(near))
        (members[i].subtracted ? cuts_ : added_).push_back(&members[i]);
    }
  }

  /// At most this density is added at the point.
  double added_at(const Vector3& point) { return sum_at(added_, point, Limit::upper); }

  /// Whether more is taken at the point than is added there, or a step from there along any axis.
  bool is_overdrawn(const Vector3& point, double added, const Vector3& step) {
    const double needed = sum_at(cuts_, point, Limit::lower) / density_allowance;
    for (int n = 0; n < 6 && added < needed; ++n)
      added = added_at(point + (n < 3 ? 1 : -1) * step[n % 3] * Vector3::Unit(n % 3));
    return added < needed;
  }

 private:
  double sum_at(const std::vector<const PlacedPart*>& parts, const Vector3& point, Limit limit) {
    double sum = 0;
    for (const PlacedPart* part : parts) sum += density_limit(*part, point, limit, work_);
    return sum;
  }

  std::vector<const PlacedPart*> added_;
  std::vector<const PlacedPart*> cuts_;
  std::size_t& work_;
};

Bounds grown_by(const Bounds& box, const Vector3& margin) {
  return {Vector3(box.min() - margin), Vector3(box.max() + margin)};
}

Finding unchecked_subtraction(const std::string& cause) {
  return {"subtraction_unchecked",
          "nothing checks that it takes away only what is there, since " + cause};
}

}  // namespace

void SubtractionCheck::check(const AnalyzedShape& group, const std::vector<Location>& locations,
                             const std::string& lead, const Pose& whole_from_group,
                             std::vector<Finding>& findings) {
  std::vector<Bounds> boxes;
  Bounds room;
  std::size_t last = 0;
  for (const PlacedPart& member : group.members) {
    if (member.subtracted) last = boxes.size();
    boxes.push_back(bounds_.of(*member.shape, member.pose));
    if (!member.subtracted) room.extend(boxes.back());
  }
  if (group.result.margin.mass >= group.result.value.mass) {
    locations[last].refuse(
        fmt::format("the mass that is left, {:.3g} kg, is within the parts' error "
                    "limit of {:.3g} kg, so there may be none",
                    group.result.value.mass, group.result.margin.mass),
        ErrorCode::impossible_body);
  }
  const Vector3 margin = cut_allowance * room.sizes().array() + 1e-12 * room.diagonal().norm();
  for (std::size_t i = 0; i <= last && findings.size() < most_cut_findings; ++i) {
    if (!group.members[i].subtracted) continue;
    std::optional<Finding> finding;
    if (!group.provenance.size_unknown && !grown_by(room, margin).contains(boxes[i])) {
      finding = {"subtracted_outside",
                 "it reaches outside the parts that it is subtracted from, and all of it is taken "
                 "away, also where there was nothing; cut it to size"};
    } else if (!gave_up_) {
      try {
        finding = look_within(group, i, boxes, margin);
      } catch (const Error& error) {
        finding = unchecked_subtraction(error.what());
      }
    }
    if (!finding) continue;
    const PlacedPart& cut = group.members[i];
    findings.push_back({.code = finding->code,
                        .message = lead + locations[i].path() + ": " + finding->message,
                        .count = 1,
                        .size = bounds_.of(*cut.shape, {}).diagonal().stableNorm(),
                        .places = {box_around(boxes[i], whole_from_group)}});
  }
}

std::optional<Finding> SubtractionCheck::look_within(const AnalyzedShape& group, std::size_t cut,
                                                     const std::vector<Bounds>& boxes,
                                                     const Vector3& margin) {
  const PlacedPart& part = group.members[cut];
  const Bounds own = bounds_.of(*part.shape, {});
  // The mesh of a sphere lies twice as deep within it as that of a cylinder.
  const Vector3 step = 2.5 * margin;
  Surroundings around(group.members, boxes, grown_by(boxes[cut], step), work_);
  Random random(cut);
  int points = 0;
  int overdrawn = 0;
  bool density_varies = false;
  for (int n = 0; n < tries_per_cut && points < points_per_cut; ++n) {
    if (work_ > most_cut_work) {
      gave_up_ = true;
      return unchecked_subtraction(
          "the limit on that work is reached; so it is for later holes too");
    }
    Vector3 point = own.min();
    for (int axis = 0; axis < 3; ++axis) point[axis] += random.uniform() * own.sizes()[axis];
    point = part.pose * point;
    if (!(density_limit(part, point, Limit::lower, work_) > 0)) continue;
    ++points;
    const double added = around.added_at(point);
    density_varies = density_varies || std::isinf(added);
    if (around.is_overdrawn(point, added, step)) ++overdrawn;
  }
  if (overdrawn > 0 && group.provenance.size_unknown)
    return unchecked_subtraction("a part with a stated inertia has no shape");
  if (overdrawn > 0) {
    return Finding{"subtracted_outside",
                   fmt::format("at {} of {} points within it, more is taken away than is there: it "
                               "lies in empty space, in another hole or in a lighter material",
                               overdrawn, points)};
  }
  if (density_varies) return unchecked_subtraction("it lies in a part that is not uniform");
  return std::nullopt;
}

}  // namespace inertia
