#pragma once

#include <span>
#include <string>
#include <vector>

#include <inertia/material.hpp>

#include <inertia/verify.hpp>
#include "write/motion.hpp"
#include "write/result.hpp"

// Reports for a person. The layout and the wording may change.
namespace inertia {

std::string to_text(const MeshResult& result);
std::string to_text(const Failure& failure);
std::string to_text(const PrimitiveResult& result);
std::string to_text(std::span<const ShapeVerification> shapes);
std::string to_text(std::span<const NamedMaterial> table);
std::string to_text(const BodyResult& result);

std::string text_snapshot_header();
std::string to_text(const Snapshot& snapshot);

/// A sentence for each check that failed: the cross-check and, if `strict`, an exact status.
std::vector<std::string> failed_checks(const Analysis& analysis, bool strict);

/// A sentence for a status that is not exact, and one for each finding.
std::vector<std::string> caveats(const Analysis& analysis);

}  // namespace inertia
