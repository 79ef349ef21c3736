#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <inertia/inertial_block.hpp>
#include <inertia/material.hpp>

#include <inertia/verify.hpp>
#include "write/motion.hpp"
#include "write/result.hpp"

namespace inertia {

/// The writers of one value of --format. Each returns whole lines.
struct OutputFormat {
  std::string_view name;
  /// Comes once before the results and failures of a run.
  std::string (*header)();
  /// Comes between any two of them.
  std::string_view separator;
  /// Whether the reader is a person, who also sees the messages.
  bool for_people;
  std::string (*result)(const MeshResult&);
  std::string (*failure)(const Failure&);
  std::string (*primitive)(const PrimitiveResult&);
  std::string (*verification)(std::span<const ShapeVerification>);
  std::string (*materials)(std::span<const NamedMaterial>);
  std::string (*body)(const BodyResult&);
  /// Comes once before the frames of a simulation.
  std::string (*snapshot_header)();
  std::string (*snapshot)(const Snapshot&);
  /// Set for a simulator's block, which has no writers after `primitive`.
  std::optional<BlockFormat> block;
};

/// The first is the default.
std::span<const OutputFormat> output_formats();

}  // namespace inertia
