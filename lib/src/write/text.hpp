#pragma once

#include <span>
#include <string>

#include <inertia/write.hpp>

// Reports for a person. The layout and the wording may change.
namespace inertia {

std::string to_text(const MeshResult& result, const Style& style);
std::string to_text(const Failure& failure);
std::string to_text(const PrimitiveResult& result, const Style& style);
std::string to_text(std::span<const ShapeVerification> shapes);
std::string to_text(std::span<const NamedMaterial> table, const ShownUnits& units);
std::string to_text(const BodyResult& result, const Style& style);

std::string text_snapshot_header(const ShownUnits& units);
std::string to_text(const Snapshot& snapshot, const ShownUnits& units);

}  // namespace inertia
