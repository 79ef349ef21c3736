#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <inertia/mesh.hpp>

namespace inertia::reading {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, int64, uint64, float32, float64 };

struct PlyProperty {
  std::string_view name;
  PlyType type;
  /// For a list, the type of its length.
  std::optional<PlyType> length;
};

struct PlyElement {
  std::string_view name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;
};

struct PlyHeader {
  enum class Encoding { text, little_endian, big_endian };

  Encoding encoding = Encoding::text;
  std::vector<PlyElement> elements;
  /// In bytes.
  std::size_t size = 0;
};

bool begins_as_ply(std::string_view content);
PlyHeader read_ply_header(std::string_view content);
Mesh read_ply(std::string_view content);

}  // namespace inertia::reading
