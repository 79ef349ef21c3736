#pragma once

#include <span>
#include <string>

#include <inertia/write.hpp>

// Reports for a person. The layout and the wording may change.
namespace inertia {

std::string to_text(const MeshResult& result, OptionSpelling spelling);
std::string to_text(const Failure& failure);
std::string to_text(const PrimitiveResult& result, OptionSpelling spelling);
std::string to_text(std::span<const ShapeVerification> shapes);
std::string to_text(std::span<const NamedMaterial> table);
std::string to_text(const BodyResult& result, OptionSpelling spelling);

std::string text_snapshot_header();
std::string to_text(const Snapshot& snapshot);

}  // namespace inertia
