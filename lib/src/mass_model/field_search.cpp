#include "mass_model/field_search.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <Eigen/LU>

#include "core/parallel.hpp"
#include "mass_model/solid_locator.hpp"

namespace inertia {
namespace {

void visit_surface_triangles(const Surface& surface,
                             const std::function<void(const Triangle&)>& visit) {
  const std::size_t whole = surface.triangles.size();
  for_blocks(whole + surface.fragments.size(), 8192, [&](std::size_t begin, std::size_t end) {
    for (std::size_t t = begin; t < end; ++t) {
      const Triangle p = t < whole ? surface.triangles[t] : surface.fragments[t - whole].high;
      // Such a triangle may lie anywhere.
      if (p[0] != p[1] && p[1] != p[2] && p[2] != p[0]) visit(p);
    }
  });
}

class FormulaSearch {
 public:
  FormulaSearch(FieldProbe& probe, const RayTarget& solid)
      : probe_(probe), solid_(solid), locator_(solid.triangles, solid.filling) {}

  /// Returns the highest finite value that the boxes which are still suspect may hold.
  double follow(const std::function<bool(const ValueRange&)>& suspect) {
    const std::deque<Cell> open = narrow_down(suspect);
    // Straight down from there, which finds layers and the places where they leave the solid.
    Random random(0);
    for (int dive = 0; dive < dives && !open.empty() && work_ < most_work; ++dive) {
      std::vector<Cell> cells{open[random.bits() % open.size()]};
      while (!cells.empty()) cells = suspect_halves(cells[random.bits() % cells.size()], suspect);
    }
    double highest = 0;
    for (const Cell& cell : open) {
      if (std::isfinite(cell.range.high)) highest = std::max(highest, cell.range.high);
    }
    return highest;
  }

  /// A box around all that is suspect, if that box is all solid.
  std::optional<Bounds> inner_box_around(const std::function<bool(const ValueRange&)>& suspect) {
    Bounds box;
    for (const Cell& cell : narrow_down(suspect)) box.extend(cell.box);
    if (box.isEmpty() || meets_surface(box) || !is_solid(point_in(box))) return std::nullopt;
    return box;
  }

 private:
  /// In boxes looked at and steps of the formula.
  static constexpr std::size_t most_work = 20'000'000;
  static constexpr std::size_t most_open_cells = 8192;
  static constexpr int dives = 512;

  struct Cell {
    Bounds box;
    ValueRange range;
    int depth = 0;
    bool all_solid = false;
  };

  /// Off the centre, where meshes tend to have their edges.
  static Vector3 point_in(const Bounds& box) {
    return box.min() + box.sizes().cwiseProduct(Vector3(0.48712, 0.52917, 0.46351));
  }

  /// Level by level, which finds spots. Returns the cells that are still suspect.
  std::deque<Cell> narrow_down(const std::function<bool(const ValueRange&)>& suspect) {
    const Bounds all(solid_.bounds.min() + probe_.slack(), solid_.bounds.max() - probe_.slack());
    std::deque<Cell> open{{all, probe_.range_between(all.min(), all.max())}};
    work_ = 0;
    while (!open.empty() && work_ < most_work / 2 && open.size() < most_open_cells) {
      for (const Cell& half : suspect_halves(open.front(), suspect)) open.push_back(half);
      open.pop_front();
    }
    return open;
  }

  bool is_solid(const Vector3& point) { return locator_.is_solid(point, work_); }
  bool meets_surface(const Bounds& box) { return locator_.meets_surface(box, work_); }

  bool is_smallest(const Cell& cell) const {
    return (cell.box.sizes().array() < 4 * probe_.slack().array()).all();
  }

  /// Reads the field in the cell. False if the cell is outside the solid.
  bool look_into(Cell& cell) {
    const Vector3 point = point_in(cell.box);
    if (!cell.all_solid && !meets_surface(cell.box)) {
      if (!is_solid(point)) return false;
      cell.all_solid = true;
    }
    const double value = probe_.peek(point);
    const bool at_pole = is_smallest(cell) && std::isinf(cell.range.high);
    const bool is_news = at_pole || !(value >= -probe_.noise() && value <= probe_.peak());
    if (!is_news || !(cell.all_solid || is_solid(point))) return true;
    probe_.read(point);
    probe_.check();
    // The range of sin(x)/x has no limit either, but its values do not grow.
    const Vector3 away = 1e5 * probe_.slack().cwiseProduct(Vector3(0.61, 1, 0.27));
    if (at_pole && value > 0 &&
        value > 30 * std::fmax(probe_.peek(point + away), probe_.peek(point - away))) {
      probe_.refuse(point, std::numeric_limits<double>::infinity());
    }
    return true;
  }

  std::vector<Cell> suspect_halves(const Cell& cell,
                                   const std::function<bool(const ValueRange&)>& suspect) {
    std::vector<Cell> halves;
    if (is_smallest(cell) || !suspect(cell.range)) return halves;
    const int axis = cell.depth % 3;
    for (const bool upper : {false, true}) {
      Cell half = cell;
      ++half.depth;
      (upper ? half.box.min() : half.box.max())[axis] = cell.box.center()[axis];
      half.range = probe_.range_between(half.box.min(), half.box.max());
      work_ += 4 * probe_.formula()->steps.size();
      if (suspect(half.range) && look_into(half)) halves.push_back(half);
    }
    return halves;
  }

  FieldProbe& probe_;
  const RayTarget& solid_;
  SolidLocator locator_;
  std::size_t work_ = 0;
};

}  // namespace

void visit_solid_corners(const Solid& solid, const std::function<void(const Vector3&)>& visit) {
  std::optional<Surface> surface = solid.surface();
  if (!surface) {
    // Where parts only add to each other, all of their corners are in the solid.
    const RayTarget all = solid.ray_target();
    const std::vector<bool>& cavities = all.filling.is_cavity;
    if (all.filling.even_odd || std::count(cavities.begin(), cavities.end(), true) > 0) return;
    surface = Surface{all.triangles, {}, all.bounds};
  }
  visit_surface_triangles(*surface, [&](const Triangle& p) { std::ranges::for_each(p, visit); });
}

void read_stationary_points(FieldProbe& probe, const Quadratic& quadratic, const Surface& surface,
                            const RayTarget& solid) {
  if (quadratic.degree < 2) return;
  const Vector3 origin = surface.bounds.center();
  const Vector3 slope = quadratic.gradient();
  const Matrix3 hessian = quadratic.hessian();
  visit_surface_triangles(surface, [&](const Triangle& p) {
    const auto gradient_at = [&](int i) -> Vector3 { return slope + hessian * (p[i] - origin); };
    for (int i = 0; i < 3; ++i) {
      const Vector3 edge = p[(i + 1) % 3] - p[i];
      const double t = -gradient_at(i).dot(edge) / edge.dot(hessian * edge);
      if (t > 0 && t < 1) probe.read(p[i] + t * edge);
    }
    Eigen::Matrix<double, 3, 2> edges;
    edges << p[1] - p[0], p[2] - p[0];
    const Eigen::Matrix2d in_plane = edges.transpose() * hessian * edges;
    const Eigen::Vector2d t = -in_plane.inverse() * (edges.transpose() * gradient_at(0));
    if (t[0] > 0 && t[1] > 0 && t.sum() < 1) probe.read(p[0] + edges * t);
  });
  // Where the Hessian is singular, an extreme reaches the surface. The shift avoids edges.
  const Vector3 point =
      origin - hessian.inverse() * slope + 1e3 * probe.slack().cwiseProduct(Vector3(0.61, 1, 0.27));
  if (!point.allFinite() || !surface.bounds.contains(point)) return;
  if (is_in_solid(point, solid.triangles, solid.filling)) probe.read(point);
}

double search_formula(FieldProbe& probe, const RayTarget& solid) {
  constexpr double margin = 1.25;
  FormulaSearch search(probe, solid);
  const double unresolved =
      search.follow([&](const ValueRange& range) { return range.high > margin * probe.peak(); });
  search.follow(
      [&](const ValueRange& range) { return range.may_be_nan || range.low < -probe.noise(); });
  if (probe.peak() == 0) return unresolved;
  // Bounds far above all that the dives found are loose, as those of sin(x)/x are near 0.
  return std::clamp(unresolved, margin * probe.peak(), 16 * probe.peak());
}

std::optional<Bounds> find_dense_core(FieldProbe& probe, const RayTarget& solid, double threshold) {
  return FormulaSearch(probe, solid).inner_box_around([&](const ValueRange& range) {
    return range.high > threshold;
  });
}

}  // namespace inertia
