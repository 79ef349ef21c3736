#include "mesh_io/gltf_primitive.hpp"

#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "mesh_io/draco.hpp"
#include "mesh_io/faces.hpp"

namespace inertia::reading {
namespace {

enum PrimitiveMode { triangle_list = 4, triangle_strip = 5, triangle_fan = 6 };

std::uint32_t whole_below(double value, std::size_t limit, const char* what) {
  if (!(value >= 0 && value < static_cast<double>(limit))) {
    throw Error(
        ErrorCode::malformed,
        fmt::format("{} {} is used, but there are only {}, counted from 0", what, value, limit));
  }
  return static_cast<std::uint32_t>(value);
}

class PrimitiveReader {
 public:
  PrimitiveReader(GltfData& data, const Json& primitive)
      : data_(data),
        primitive_(primitive),
        compression_(member(member(primitive, "extensions"), "KHR_draco_mesh_compression")) {
    if (compression_.is_null()) return;
    draco_.emplace(data.view(member(compression_, "bufferView")));
    data.allowance.spend(draco_->corners().size() / 8);
  }

  NodePtr read(std::uint64_t mode, const GltfPose& pose) {
    const std::vector<double> values = attribute("POSITION", 3);
    for (std::size_t i = 0; i < values.size(); i += 3) points_.emplace_back(&values[i]);
    morph(pose.weights);
    if (!pose.joints.empty()) skin(pose.joints);
    std::vector<std::uint32_t> corners = read_corners();
    Mesh faces;
    if (mode == triangle_list || draco_) {
      if (corners.size() % 3 != 0) {
        throw Error(ErrorCode::malformed,
                    fmt::format("{} corners do not make whole triangles", corners.size()));
      }
      faces.corners = std::move(corners);
    } else {
      (mode == triangle_strip ? add_strip : add_fan)(faces, corners);
    }
    for (std::size_t i = 0; mirrored_ && i < faces.corners.size(); i += 3) {
      std::swap(faces.corners[i + 1], faces.corners[i + 2]);
    }
    return share_faces(points_, std::move(faces));
  }

 private:
  std::vector<double> attribute(const std::string& name, std::size_t width) {
    const Json& reference = member(member(primitive_, "attributes"), name.c_str());
    const Json& packed = member(compression_, "attributes");
    if (!draco_ || !packed.contains(name)) return data_.numbers(reference, width);
    return draco_->attribute(count_member(packed, name.c_str()), width,
                             member(data_.item("accessors", reference), "normalized") == true);
  }

  void check_length(const std::vector<double>& values, std::size_t width) const {
    if (values.size() == width * points_.size()) return;
    throw Error(ErrorCode::malformed, "the attributes of a primitive differ in length");
  }

  /// glTF 2.0, "Morph Targets": p + Σ weight × shift.
  void morph(const Json& weights) {
    const Json& targets = array_member(primitive_, "targets");
    for (std::size_t t = 0; t < std::min(weights.size(), targets.size()); ++t) {
      if (!weights[t].is_number()) throw Error(ErrorCode::malformed, "a weight is not a number");
      const auto weight = weights[t].get<double>();
      if (weight == 0 || !targets[t].contains("POSITION")) continue;
      const std::vector<double> shifts = data_.numbers(member(targets[t], "POSITION"), 3);
      check_length(shifts, 3);
      for (std::size_t i = 0; i < points_.size(); ++i)
        points_[i] += weight * Vector3(&shifts[3 * i]);
    }
  }

  /// Linear blend skinning (glTF 2.0, "Skins"): Σ weight × joint × p. It is divided by Σ weight,
  /// which should be 1 but is rounded in files.
  void skin(const std::vector<Placement>& joints) {
    std::vector<Vector3> posed(points_.size(), Vector3::Zero());
    std::vector<double> totals(points_.size());
    double handedness = 0;
    for (int set = 0; member(primitive_, "attributes").contains(fmt::format("JOINTS_{}", set));
         ++set) {
      const std::vector<double> which = attribute(fmt::format("JOINTS_{}", set), 4);
      const std::vector<double> weights = attribute(fmt::format("WEIGHTS_{}", set), 4);
      check_length(which, 4);
      check_length(weights, 4);
      for (std::size_t k = 0; k < which.size(); ++k) {
        if (weights[k] == 0) continue;
        const Placement& joint = joints[whole_below(which[k], joints.size(), "joint")];
        posed[k / 4] += weights[k] * (joint * points_[k / 4]);
        totals[k / 4] += weights[k];
        handedness += joint.linear().determinant() < 0 ? -weights[k] : weights[k];
      }
    }
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (totals[i] != 0) points_[i] = posed[i] / totals[i];
    }
    mirrored_ = handedness < 0;
  }

  std::vector<std::uint32_t> read_corners() {
    if (draco_) return draco_->corners();
    check_size(points_.size(), 0);
    std::vector<std::uint32_t> corners;
    if (primitive_.contains("indices")) {
      for (const double index : data_.numbers(member(primitive_, "indices"), 1)) {
        corners.push_back(whole_below(index, points_.size(), "vertex"));
      }
    } else {
      corners.resize(points_.size());
      std::iota(corners.begin(), corners.end(), 0U);
    }
    return corners;
  }

  GltfData& data_;
  const Json& primitive_;
  const Json& compression_;
  std::optional<DracoMesh> draco_;
  std::vector<Vector3> points_;
  bool mirrored_ = false;
};

}  // namespace

NodePtr read_gltf_primitive(GltfData& data, const Json& primitive, const GltfPose& pose) {
  if (!member(primitive, "attributes").is_object()) {
    throw Error(ErrorCode::malformed, "a primitive has no attributes");
  }
  const std::uint64_t mode = count_member(primitive, "mode", triangle_list);
  if (mode > triangle_fan) throw Error(ErrorCode::malformed, fmt::format("unknown mode {}", mode));
  if (mode < triangle_list || !member(primitive, "attributes").contains("POSITION")) return nullptr;
  return PrimitiveReader(data, primitive).read(mode, pose);
}

}  // namespace inertia::reading
