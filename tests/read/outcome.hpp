#pragma once

#include <string>
#include <string_view>

#include "mesh_io/formats.hpp"

namespace inertia::samples {

/// All that a reader gave, in a form that compares.
struct Outcome {
  Mesh mesh;
  /// The findings, or else the error.
  std::string messages;

  bool operator==(const Outcome& other) const {
    return mesh.vertices == other.mesh.vertices && mesh.corners == other.mesh.corners &&
           mesh.face_ends == other.mesh.face_ends && mesh.names == other.mesh.names &&
           messages == other.messages;
  }
};

inline Outcome outcome_of(std::string_view content, std::size_t chunk_bytes) {
  Outcome outcome;
  try {
    outcome.mesh = reading::read_any_format({.content = content, .chunk_bytes = chunk_bytes});
    for (const Finding& finding : outcome.mesh.findings) outcome.messages += finding.message + '\n';
  } catch (const Error& error) {
    outcome.messages = error.what();
  }
  return outcome;
}

}  // namespace inertia::samples
