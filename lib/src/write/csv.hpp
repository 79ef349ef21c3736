#pragma once

#include <span>
#include <string>
#include <string_view>

#include <inertia/write.hpp>

// docs/command-line.md lists the columns.
namespace inertia {

/// The header for the rows of a MeshResult and a Failure. Everything else brings its own.
std::string csv_header();

std::string to_csv(const MeshResult& result);
std::string to_csv(const Failure& failure);
std::string to_csv(const PrimitiveResult& result);
std::string to_csv(std::span<const ShapeVerification> shapes);
std::string to_csv(std::span<const NamedMaterial> table);
std::string to_csv(const BodyResult& result);

/// A user's text as one cell, which no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);

std::string csv_snapshot_header();
std::string to_csv(const Snapshot& snapshot);

}  // namespace inertia
