#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "io/wire.hpp"

// What the module inertia-step tells the library of a file. Lengths are in millimetres.
namespace inertia::step {

using Point = std::array<double, 3>;
/// ∫ h hᵀ for h = (x - origin, 1), over a volume or an area.
using Moments = std::array<double, 16>;

enum class BodyKind : std::uint8_t {
  solid,   ///< Closed as given.
  sewn,    ///< Closed once its faces were joined.
  broken,  ///< Meant as a solid, but only its triangles are of use.
  sheets,  ///< Faces that bound nothing.
};

struct BodyValues {
  BodyKind kind = BodyKind::solid;
  Point origin{};
  /// Of the true faces. `volume` holds only for a closed body.
  Moments volume{};
  Moments area{};
  Point low{};
  Point high{};
  /// The volume that quadrature, and the gaps between faces, leave in doubt.
  double doubt = 0;
  /// What lies between the triangles and the true faces: with its sign, and in all.
  Moments beyond_chords{};
  double between_chords = 0;
  /// A limit on the volume under faces that got no triangles.
  double untessellated = 0;
};

struct Body {
  BodyValues values;
  std::vector<Point> vertices;
  std::vector<std::uint32_t> corners;
  /// For each triangle, how far the true face is from it.
  std::vector<float> sags;
};

/// A product or a body, where a product puts it.
struct Use {
  std::uint32_t index = 0;
  bool is_body = false;
  /// Three rows of rotation and position.
  std::array<double, 12> placement{};
};

/// What a file says of a product. Zero stands for nothing.
struct Stated {
  /// In kg/m³.
  double density = 0;
  double volume = 0;
  bool has_centroid = false;
  Point centroid{};
};

struct Product {
  std::string name;
  /// The other file that holds its shape, if any.
  std::string file;
  Stated stated;
  std::vector<Use> uses;
  /// For each use, the name of the body, if it has one.
  std::vector<std::string> body_names;
};

struct Answer {
  std::vector<Body> bodies;
  /// Each comes after those that it uses. The last is the whole file, and has no name.
  std::vector<Product> products;
  /// The file's unit in metres; 0 if it states none.
  double unit = 0;
  /// How many of the file's solids, faces of solids and uses of parts could not be read.
  std::uint64_t lost = 0;
};

inline void put_answer(const Answer& answer, wire::Writer& out) {
  out.put(answer.unit);
  out.put(answer.lost);
  out.put(answer.bodies.size());
  for (const Body& body : answer.bodies) {
    out.put(body.values);
    out.put_list(body.vertices);
    out.put_list(body.corners);
    out.put_list(body.sags);
  }
  out.put(answer.products.size());
  for (const Product& product : answer.products) {
    out.put_text(product.name);
    out.put_text(product.file);
    out.put(product.stated);
    out.put_list(product.uses);
    for (const std::string& name : product.body_names) out.put_text(name);
  }
}

inline Answer get_answer(wire::Reader in) {
  Answer answer;
  answer.unit = in.get<double>();
  answer.lost = in.get<std::uint64_t>();
  answer.bodies.resize(in.get<std::size_t>());
  for (Body& body : answer.bodies) {
    body = {in.get<BodyValues>(), in.get_list<Point>(), in.get_list<std::uint32_t>(),
            in.get_list<float>()};
  }
  answer.products.resize(in.get<std::size_t>());
  for (Product& product : answer.products) {
    product = {std::string(in.get_text()), std::string(in.get_text()), in.get<Stated>(),
               in.get_list<Use>()};
    product.body_names.resize(product.uses.size());
    for (std::string& name : product.body_names) name = in.get_text();
  }
  return answer;
}

}  // namespace inertia::step
