#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "io/wire.hpp"

// What the module for FBX makes of a file. Lengths are in the file's unit.
namespace inertia::fbx {

/// The polygons of one geometry that have one material.
struct Polygons {
  std::string material;
  /// One for each corner, polygon after polygon.
  std::vector<std::array<float, 3>> points;
  std::vector<std::uint32_t> sizes;
};

struct NodeValues {
  /// It comes earlier. The first node is the root, and has none.
  std::uint32_t parent = 0;
  /// 3 × 4, by columns.
  std::array<double, 12> placement{1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0};
  /// Whether the placement is a turn after `scale`.
  bool has_scale = false;
  std::array<double, 3> scale{1, 1, 1};
  /// How far the polygons right below it may be from where the file has them, in its own
  /// coordinates.
  double rounding = 0;
};

/// One with polygons is a geometry, and the node above it is the object that uses it.
struct Node {
  NodeValues values;
  std::string name;
  std::vector<std::uint32_t> polygons;
};

struct FileValues {
  double centimetres_per_unit = 1;
  /// From 0 to 2, or -1 where an axis points down.
  int up_axis = 1;
  /// How far any placed point may be from where the file has it.
  double rounding = 0;
  bool has_deformers = false;
  bool has_free_forms = false;
  bool has_smooth_meshes = false;
};

struct Answer {
  FileValues values;
  std::vector<Polygons> polygons;
  std::vector<Node> nodes;
};

inline void put_answer(const Answer& answer, wire::Writer& writer) {
  writer.put(answer.values);
  writer.put(std::uint64_t{answer.polygons.size()});
  for (const Polygons& polygons : answer.polygons) {
    writer.put_text(polygons.material);
    writer.put_list(polygons.points);
    writer.put_list(polygons.sizes);
  }
  writer.put(std::uint64_t{answer.nodes.size()});
  for (const Node& node : answer.nodes) {
    writer.put(node.values);
    writer.put_text(node.name);
    writer.put_list(node.polygons);
  }
}

inline Answer get_answer(wire::Reader reader) {
  Answer answer{.values = reader.get<FileValues>()};
  answer.polygons.resize(reader.get<std::uint64_t>());
  for (Polygons& polygons : answer.polygons) {
    polygons.material = reader.get_text();
    polygons.points = reader.get_list<std::array<float, 3>>();
    polygons.sizes = reader.get_list<std::uint32_t>();
  }
  answer.nodes.resize(reader.get<std::uint64_t>());
  for (Node& node : answer.nodes) {
    node.values = reader.get<NodeValues>();
    node.name = reader.get_text();
    node.polygons = reader.get_list<std::uint32_t>();
  }
  return answer;
}

}  // namespace inertia::fbx
