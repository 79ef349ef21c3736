#include <inertia/catalog.hpp>

#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <inertia/error.hpp>

#include "core/suggest.hpp"
#include "primitives/closed_forms.hpp"
#include "primitives/meshers.hpp"
#include "primitives/shape.hpp"

namespace inertia {
namespace {

const std::vector<Shape>& shape_table() {
  constexpr DimensionInfo size{"size", 3};
  constexpr DimensionInfo flat_size{"size", 2};
  constexpr DimensionInfo radii{"radii", 3};
  constexpr DimensionInfo radius{"radius", 1};
  constexpr DimensionInfo tube_radius{"tube_radius", 1};
  constexpr DimensionInfo height{"height", 1};
  constexpr DimensionInfo length{"length", 1};
  constexpr DimensionInfo edge{"edge", 1};
  constexpr DimensionInfo top_radius{.name = "top_radius", .count = 1, .may_be_zero = true};
  constexpr DimensionInfo inner_radius{.name = "inner_radius", .count = 1, .may_be_zero = true};
  constexpr DimensionInfo barrel_height{.name = "height", .count = 1, .may_be_zero = true};
  constexpr bool solid = false;
  constexpr bool thin = true;
  constexpr bool flat = false;
  constexpr bool curved = true;

  static const std::vector<Shape> table{
      {{"box", "A rectangular block", {size}, solid, flat}, closed_form::box, mesher::box},
      {{"ellipsoid", "An ellipsoid with its radii along x, y and z", {radii}, solid, curved},
       closed_form::ellipsoid,
       mesher::ellipsoid},
      {{"sphere", "A solid ball", {radius}, solid, curved}, closed_form::sphere, mesher::sphere},
      {{"hemisphere", "Half a ball, dome up", {radius}, solid, curved},
       closed_form::hemisphere,
       mesher::hemisphere},
      {{"cylinder", "A solid cylinder", {radius, height}, solid, curved},
       closed_form::cylinder,
       mesher::cylinder},
      {{"cone", "A cone, tip up", {radius, height}, solid, curved},
       closed_form::cone,
       mesher::cone},
      {{"frustum", "A cone that is cut short", {radius, top_radius, height}, solid, curved},
       closed_form::frustum,
       mesher::frustum},
      {{"capsule",
        "A cylinder with round caps, which the height leaves out",
        {radius, barrel_height},
        solid,
        curved},
       closed_form::capsule,
       mesher::capsule},
      {{"tube", "A hollow cylinder with open ends", {radius, inner_radius, height}, solid, curved},
       closed_form::tube,
       mesher::tube},
      {{"torus",
        "A ring, with the radius taken to the middle of its tube",
        {radius, tube_radius},
        solid,
        curved},
       closed_form::torus,
       mesher::torus},
      {{"pyramid", "A pyramid on a rectangular base, tip up", {size}, solid, flat},
       closed_form::pyramid,
       mesher::pyramid},
      {{"tetrahedron", "A regular tetrahedron, tip up", {edge}, solid, flat},
       closed_form::tetrahedron,
       mesher::tetrahedron},
      {{"cube", "A cube", {edge}, solid, flat}, closed_form::cube, mesher::cube},
      {{"octahedron", "A regular octahedron", {edge}, solid, flat},
       closed_form::octahedron,
       mesher::octahedron},
      {{"dodecahedron", "A regular dodecahedron", {edge}, solid, flat},
       closed_form::dodecahedron,
       mesher::dodecahedron},
      {{"icosahedron", "A regular icosahedron", {edge}, solid, flat},
       closed_form::icosahedron,
       mesher::icosahedron},
      {{"rod", "A thin rod along z", {length}, thin, curved}, closed_form::rod, mesher::rod},
      {{"disc", "A thin disc in the xy plane", {radius}, thin, curved},
       closed_form::disc,
       mesher::disc},
      {{"plate", "A thin rectangle in the xy plane", {flat_size}, thin, flat},
       closed_form::plate,
       mesher::plate},
      {{"spherical-shell", "A thin hollow ball", {radius}, thin, curved},
       closed_form::spherical_shell,
       mesher::spherical_shell},
  };
  return table;
}

}  // namespace

const std::vector<ShapeInfo>& shape_catalog() {
  static const std::vector<ShapeInfo> catalog = [] {
    std::vector<ShapeInfo> infos;
    for (const Shape& shape : shape_table()) infos.push_back(shape.info);
    return infos;
  }();
  return catalog;
}

const Shape& find_shape(std::string_view name) {
  const std::string spelling = table_spelling(name);
  for (const Shape& shape : shape_table()) {
    if (shape.info.name == spelling) return shape;
  }
  std::vector<std::string> names;
  for (const Shape& shape : shape_table()) names.emplace_back(shape.info.name);
  throw Error(ErrorCode::invalid_argument,
              fmt::format("unknown shape '{}'{}: the shapes are {}", name,
                          did_you_mean(name, names), fmt::join(names, ", ")));
}

}  // namespace inertia
