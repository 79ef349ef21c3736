#pragma once

#include <span>
#include <string>

#include <inertia/material.hpp>

#include <inertia/verify.hpp>
#include "write/motion.hpp"
#include "write/result.hpp"

// Each function gives one JSON object on one line. docs/command-line.md lists the keys.
namespace inertia {

std::string to_json(const MeshResult& result);
std::string to_json(const Failure& failure);
std::string to_json(const PrimitiveResult& result);
std::string to_json(std::span<const ShapeVerification> shapes);
std::string to_json(std::span<const NamedMaterial> table);
std::string to_json(const BodyResult& result);
std::string to_json(const Snapshot& snapshot);

/// Only a string, with no line break after it.
std::string to_json_string(std::string_view text);

}  // namespace inertia
