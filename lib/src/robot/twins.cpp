#include "robot/twins.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "core/tensor.hpp"
#include "core/triangles.hpp"
#include "robot/nearest.hpp"

namespace inertia::robot {
namespace {

// The two sides are often meshed apart.
constexpr double twin_tolerance = 0.03;

DeclaredInertial mapped(const Matrix3& map, const DeclaredInertial& body) {
  return {body.mass, map * body.center_of_mass,
          symmetric_part(map * body.inertia_about_center * map.transpose())};
}

// A lone letter covers FL_hip, l_wrist and LShoulder.
std::vector<std::string> right_hand_names(const std::string& name) {
  constexpr std::size_t longest = 200;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> sides{
      {{"left", "right"}, {"Left", "Right"}, {"LEFT", "RIGHT"}, {"l", "r"}, {"L", "R"}}};
  std::vector<std::string> names;
  if (name.size() > longest) return names;
  for (const auto& [left, right] : sides) {
    for (auto at = name.find(left); at != std::string::npos; at = name.find(left, at + 1))
      names.push_back(std::string(name).replace(at, left.size(), right));
  }
  return names;
}

DeclaredInertial values_of_solid(const Analysis& solid) {
  const MassProperties& body = solid.properties;
  return {body.mass(), body.center_of_mass(), body.inertia_about_center()};
}

// `from` as the twin of `to`. It has no maps if the shapes differ.
Twin twin_by_shape(const KinematicTree& tree, std::size_t from, const DeclaredInertial& source,
                   std::size_t to, const DeclaredInertial& target) {
  Twin twin{from};
  const auto admit = [&](const Matrix3& map) {
    if (change_between(target, mapped(map, source)) < twin_tolerance) twin.maps.push_back(map);
  };
  const Pose& here = tree.root_from_link[to];
  const Pose& there = tree.root_from_link[from];
  Vector3 mirror = Vector3::Ones();
  mirror[main_axis(here * target.center_of_mass - there * source.center_of_mass)] = -1;
  admit(here.rotation.toRotationMatrix().transpose() * mirror.asDiagonal() *
        there.rotation.toRotationMatrix());
  twin.placed = !twin.maps.empty();
  for (const double x : {1, -1}) {
    for (const double y : {1, -1}) {
      for (const double z : {1, -1}) admit(Vector3(x, y, z).asDiagonal());
    }
  }
  return twin;
}

}  // namespace

std::vector<std::optional<Twin>> find_twins(const Robot& robot, const KinematicTree& tree,
                                            const std::vector<LinkShape>& shapes) {
  std::map<std::string, std::pair<std::size_t, DeclaredInertial>> solids;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    if (const auto& solid = shapes[i].solid)
      solids.try_emplace(robot.links[i].name, i, values_of_solid(*solid));
  }
  std::vector<std::optional<Twin>> twins(shapes.size());
  for (const auto& [name, entry] : solids) {
    const auto& [left, of_left] = entry;
    for (const std::string& other : right_hand_names(name)) {
      const auto found = solids.find(other);
      if (found == solids.end()) continue;
      const auto& [right, of_right] = found->second;
      if (twins[left] || twins[right]) continue;
      Twin twin = twin_by_shape(tree, right, of_right, left, of_left);
      if (twin.maps.empty()) continue;
      twins[left] = twin;
      twin.link = left;
      for (Matrix3& map : twin.maps) map.transposeInPlace();
      twins[right] = std::move(twin);
    }
  }
  return twins;
}

std::optional<DeclaredInertial> mirrored(const Twin& twin, const DeclaredInertial& of_twin) {
  DeclaredInertial first = mapped(twin.maps.front(), of_twin);
  const auto agrees = [&](const Matrix3& map) {
    return change_between(first, mapped(map, of_twin)) < twin_tolerance;
  };
  if (twin.placed || std::ranges::all_of(twin.maps, agrees)) return first;
  return std::nullopt;
}

double difference_from(const Twin& twin, const DeclaredInertial& of_twin,
                       const DeclaredInertial& own) {
  double least = std::numeric_limits<double>::infinity();
  for (const Matrix3& map : twin.maps)
    least = std::min(least, change_between(mapped(map, of_twin), own));
  return least;
}

}  // namespace inertia::robot
