#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <inertia/mesh.hpp>

#include "mesh_io/input.hpp"

namespace inertia::reading {

/// What the keyword [ST][C][N][4][n]OFF says.
struct OffKeyword {
  bool texture = false;
  bool color = false;
  bool normal = false;
  bool homogeneous = false;
  bool states_dimension = false;
  bool binary = false;
  /// Where the numbers begin.
  std::size_t end = 0;

  /// How many numbers a vertex has, if a colour has four.
  std::size_t vertex_width() const {
    return (homogeneous ? 4 : 3) + (normal ? 3 : 0) + (color ? 4 : 0) + (texture ? 2 : 0);
  }
};

/// The keyword that the content begins with, comments aside.
std::optional<OffKeyword> find_off_keyword(std::string_view content);

/// Whether the first line is the counts of an OFF file that has no keyword.
bool begins_with_off_counts(std::string_view text);

Mesh read_text_off(const Input& input);
Mesh read_binary_off(const Input& input, const OffKeyword& keyword);

/// Causes of errors that text and binary OFF have in common.
std::string off_index_fault(std::int64_t index, std::size_t vertex_count);
std::string off_dimension_fault(std::int64_t dimension);
std::string off_early_end_fault(std::size_t found, std::size_t count, std::string_view things);

}  // namespace inertia::reading
