#include "analyze/negative_volumes.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "core/validate.hpp"
#include "integrate/signed_volume.hpp"
#include "overlaps/boundary.hpp"

namespace inertia {
namespace {

using OperandPtr = std::shared_ptr<const CutMesh::Operand>;

/// Null for faces that enclose nothing.
OperandPtr operand_of(Mesh faces, const SolidOptions& options) {
  try {
    validate(faces);
    return std::make_shared<const CutMesh::Operand>(std::move(faces), options);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::no_solid) throw;
    return nullptr;
  }
}

/// Adds the faces from `begin` to before `end`, with the vertices that they use.
void copy_faces(const Mesh& from, Index begin, Index end, Mesh& to) {
  std::map<Index, Index> numbers;
  std::vector<Index> face;
  for (Index f = begin; f < end; ++f) {
    face.clear();
    for (const Index corner : from.face(f)) {
      const auto [number, is_new] = numbers.try_emplace(corner, to.vertices.size());
      if (is_new) to.vertices.push_back(from.vertices[corner]);
      face.push_back(number->second);
    }
    to.add_face(face);
  }
}

/// The closed shells of several solids, and the rule for the first of them less the others.
class Difference {
 public:
  Difference(const std::vector<OperandPtr>& operands, bool even_odd) : even_odd_(even_odd) {
    for (Index i = 0; i < operands.size(); ++i) add(i, operands[i]->solid.ray_target());
  }

  std::vector<Triangle> surface(WorkLimits limits) const {
    const TriangleMesh mesh = weld(loose_mesh(triangles_).span());
    const Filling filling{.shell_of = shell_of_,
                          .is_cavity = std::vector<bool>(shells_.size()),
                          .weight_within = [this](auto around) { return is_left(around) ? 1 : 0; }};
    limits.pairs_looked_at = std::numeric_limits<std::uint64_t>::max();
    const std::optional<Boundary> boundary = find_boundary(SearchableMesh(mesh), filling, limits);
    if (!boundary) {
      throw Error(ErrorCode::out_of_range,
                  "cutting out the negative volumes is past the limit on work; have the slicer "
                  "export the objects as STL");
    }
    std::vector<Triangle> faces;
    for (Index t = 0; t < mesh.size(); ++t) {
      if (boundary->verdicts[t] != 0) faces.push_back(mesh[t]);
      if (boundary->verdicts[t] < 0) std::swap(faces.back()[1], faces.back()[2]);
    }
    for (const WideTriangle& fragment : boundary->fragments) faces.push_back(fragment.high);
    return faces;
  }

 private:
  struct Shell {
    Index operand;
    /// -1 for one that bounds air.
    int sign;
  };

  void add(Index operand, const RayTarget& closed) {
    const std::vector<Index>& labels = closed.filling.shell_of;
    const Groups members(closed.triangles.size(), closed.filling.is_cavity.size(),
                         [&](Index t) { return labels.empty() ? 0 : labels[t]; });
    for (Index s = 0; s < members.size(); ++s) {
      std::vector<Triangle> shell;
      for (const Index t : members[s]) {
        const Triangle p = closed.triangles[t];
        // Welding would drop it, and shift the labels.
        if (p[0] != p[1] && p[1] != p[2] && p[2] != p[0]) shell.push_back(p);
      }
      triangles_.insert(triangles_.end(), shell.begin(), shell.end());
      shell_of_.resize(triangles_.size(), shells_.size());
      const bool inward = signed_volume(loose_mesh(shell).span(), closed.bounds) < 0;
      shells_.push_back({operand, inward ? -1 : 1});
    }
  }

  bool is_left(std::span<const Index> around) const {
    std::map<Index, int> depths;
    for (const Index s : around) depths[shells_[s].operand] += shells_[s].sign;
    std::erase_if(depths, [&](const auto& entry) {
      return even_odd_ ? entry.second % 2 == 0 : entry.second <= 0;
    });
    return depths.size() == 1 && depths.contains(0);
  }

  bool even_odd_;
  std::vector<Triangle> triangles_;
  std::vector<Index> shell_of_;
  std::vector<Shell> shells_;
};

/// Faces that the same negative volumes apply to. Each named object is cut on its own, so that it
/// stays a solid that a density can be given to.
struct Piece {
  Index end = 0;
  std::vector<OperandPtr> negatives;
  bool was_cut = false;
  /// Where its faces begin in the result.
  Index new_begin = 0;
};

/// By their first faces. The last one is empty.
std::map<Index, Piece> pieces_of(const Mesh& mesh, const SolidOptions& options) {
  const auto count = static_cast<Index>(mesh.face_count());
  std::set<Index> borders{0, count};
  for (const NamedFaces& faces : mesh.names) {
    if (faces.kind == NamedFaces::Kind::object) borders.insert({faces.begin, faces.end});
  }
  for (const NegativeVolume& negative : mesh.negative_volumes) {
    if (negative.begin > negative.end || negative.end > count)
      throw Error(ErrorCode::malformed, "a negative volume is for faces that the mesh lacks");
    borders.insert({negative.begin, negative.end});
  }
  std::map<Index, Piece> pieces;
  for (const Index begin : borders)
    pieces[begin].end = begin == count ? count : *borders.upper_bound(begin);
  Budget pairs(10'000'000);
  for (const NegativeVolume& negative : mesh.negative_volumes) {
    const OperandPtr operand = operand_of({negative.vertices, negative.corners}, options);
    for (auto at = pieces.find(negative.begin); operand && at->first < negative.end; ++at) {
      at->second.negatives.push_back(operand);
      pairs.spend(1);
    }
    if (pairs.exhausted()) {
      throw Error(ErrorCode::out_of_range,
                  "parts and negative volumes are past the limit of 10 million pairs");
    }
  }
  return pieces;
}

/// The piece and the negative volumes that may meet it. Empty if there are none.
std::vector<OperandPtr> operands_of(const Mesh& mesh, Index begin, const Piece& piece,
                                    const SolidOptions& options) {
  if (piece.negatives.empty()) return {};
  Mesh faces;
  copy_faces(mesh, begin, piece.end, faces);
  Bounds bounds;
  for (const Vector3& vertex : faces.vertices) bounds.extend(vertex);
  std::vector<OperandPtr> operands{nullptr};
  for (const OperandPtr& negative : piece.negatives) {
    if (negative->solid.ray_target().bounds.intersects(bounds)) operands.push_back(negative);
  }
  if (operands.size() > 1) operands.front() = operand_of(std::move(faces), options);
  if (!operands.front()) operands.clear();
  return operands;
}

/// Each coordinate is off by half a unit in the last place at most.
UncertainVolume rounding_of_corners(const std::vector<Triangle>& faces) {
  if (faces.empty()) return {};
  Bounds bounds;
  double area = 0;
  for (const Triangle& face : faces) {
    bounds.extend(bounds_of(face));
    area += area_of(face);
  }
  const double farthest = bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).norm();
  return {area * farthest * std::numeric_limits<double>::epsilon(), bounds};
}

/// A name for only some faces of a piece that was cut is lost there.
std::vector<NamedFaces> moved_names(std::vector<NamedFaces> names,
                                    const std::map<Index, Piece>& pieces) {
  const auto moved = [&](Index face, bool is_begin) {
    const auto next = pieces.upper_bound(face);
    const auto& [begin, piece] = *std::prev(next);
    if (!piece.was_cut || face == begin) return piece.new_begin + (face - begin);
    return is_begin ? next->second.new_begin : piece.new_begin;
  };
  for (NamedFaces& faces : names) {
    faces.begin = moved(faces.begin, true);
    faces.end = moved(faces.end, false);
  }
  std::erase_if(names, [](const NamedFaces& faces) { return faces.begin >= faces.end; });
  return names;
}

}  // namespace

CutMesh::Operand::Operand(Mesh given, const SolidOptions& options)
    : faces(std::move(given)), solid(faces, options, find_boundary) {}

CutMesh cut_negative_volumes(const Mesh& mesh, const SolidOptions& options) {
  CutMesh cut;
  if (mesh.negative_volumes.empty()) return cut;
  SolidOptions into_shells = options;
  into_shells.with_parts = true;
  Mesh& result = cut.mesh.emplace(mesh);
  result.vertices.clear();
  result.corners.clear();
  result.face_ends.clear();
  result.negative_volumes.clear();
  std::map<Index, Piece> pieces = pieces_of(mesh, into_shells);
  std::set<OperandPtr> listed_already;
  for (auto& [begin, piece] : pieces) {
    piece.new_begin = static_cast<Index>(result.face_count());
    const std::vector<OperandPtr> operands = operands_of(mesh, begin, piece, into_shells);
    piece.was_cut = !operands.empty();
    if (!piece.was_cut) {
      copy_faces(mesh, begin, piece.end, result);
      continue;
    }
    const std::vector<Triangle> faces =
        Difference(operands, options.even_odd).surface(options.limits);
    TriangleMesh left = weld(loose_mesh(faces).span());
    const Index count = left.size();
    copy_faces({std::move(left.vertices), std::move(left.corners)}, 0, count, result);
    cut.rounding += rounding_of_corners(faces);
    for (const OperandPtr& operand : operands) {
      if (listed_already.insert(operand).second) cut.operands.push_back(operand);
    }
  }
  if (result.corners.empty())
    throw Error(ErrorCode::no_solid, "the negative volumes leave nothing to print");
  result.names = moved_names(std::move(result.names), pieces);
  return cut;
}

}  // namespace inertia
