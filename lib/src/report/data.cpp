#include "report/data.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include <Eigen/Eigenvalues>

#include <inertia/error.hpp>

namespace inertia::report {
namespace {

static_assert(std::endian::native == std::endian::little, "the page reads packed numbers so");

Json box_on_axes(double mass, const Vector3& center, const PrincipalInertia& principal) {
  const Vector3 squares = 12 * (principal.moments.sum() / 2 - principal.moments.array()) / mass;
  if (!(mass > 0) || !squares.allFinite() || !principal.axes.allFinite()) return nullptr;
  return {{"pose", placement({center, Quaternion(principal.axes).normalized()})},
          {"size", numbers(squares.cwiseMax(0).cwiseSqrt())},
          {"exists", squares.minCoeff() >= -1e-9 * squares.cwiseAbs().sum()}};
}

}  // namespace

Json packed(std::span<const std::byte> bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    std::uint32_t group = 0;
    for (std::size_t i = 0; i < count; ++i)
      group |= std::to_integer<std::uint32_t>(bytes[at + i]) << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? digits[group >> (18 - 6 * i) & 63U] : '=';
  }
  return text;
}

Json geometry(const TriangleMesh& mesh) {
  if (mesh.size() == 0) return nullptr;
  Bounds bounds;
  for (const Vector3& vertex : mesh.vertices) bounds.extend(vertex);
  const double size = bounds.sizes().maxCoeff();
  if (!(size > 0) || !std::isfinite(size)) return nullptr;
  std::vector<float> points;
  for (const Vector3& vertex : mesh.vertices) {
    const Vector3 point = (vertex - bounds.center()) / size;
    for (const double value : point) points.push_back(static_cast<float>(value));
  }
  return {{"center", numbers(bounds.center())},
          {"size", number(size)},
          {"points", packed(std::as_bytes(std::span(points)))},
          {"corners", packed(std::as_bytes(std::span(mesh.corners)))}};
}

Json placement(const Pose& pose) {
  const Quaternion& q = pose.rotation;
  return Json::array({number(pose.position.x()), number(pose.position.y()),
                      number(pose.position.z()), number(q.w()), number(q.x()), number(q.y()),
                      number(q.z())});
}

Json inertia_box(const MassProperties& properties) {
  return box_on_axes(properties.mass(), properties.center_of_mass(), properties.principal());
}

Json inertia_box(double mass, const Vector3& center, const Matrix3& inertia) {
  try {
    return inertia_box({mass, center, inertia});
  } catch (const Error&) {
    Eigen::SelfAdjointEigenSolver<Matrix3> solver;
    solver.computeDirect(inertia);
    Matrix3 axes = solver.eigenvectors();
    axes.col(2) = axes.col(0).cross(axes.col(1));
    return box_on_axes(mass, center, {solver.eigenvalues(), axes});
  }
}

}  // namespace inertia::report
