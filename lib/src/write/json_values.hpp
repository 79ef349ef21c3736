#pragma once

#include <optional>
#include <span>
#include <string>

#include <nlohmann/json.hpp>

#include <inertia/write.hpp>

// Whatever is written as JSON is a tree of these, and json_text() turns it into text.
namespace inertia {

using Json = nlohmann::ordered_json;

inline constexpr int json_schema = 1;

/// Results have always had 1.0, and pages and a robot's declared values 1.
enum class Wholes { with_point, bare };

/// Never -0, and null unless it is finite.
Json json_number(double value, Wholes wholes = Wholes::with_point);
Json json_vector(const Eigen::VectorXd& vector, Wholes wholes = Wholes::with_point);
/// By rows.
Json json_matrix(const Eigen::MatrixXd& matrix, Wholes wholes = Wholes::with_point);
Json json_bounds(const Bounds& bounds);
Json json_findings(std::span<const Finding> findings, OptionSpelling spelling);

Json json_of(const MeshResult& result, OptionSpelling spelling);
Json json_of(const Failure& failure);
Json json_of(const PrimitiveResult& result);
Json json_of(const BodyResult& result, OptionSpelling spelling);
Json json_of(std::span<const ShapeVerification> shapes);
Json json_of(std::span<const NamedMaterial> table);
Json gltf_node(const MassProperties& body);

/// On one line, with no line break after it. A byte that is not UTF-8 becomes \xNN.
std::string json_text(const Json& value);

/// A whole line.
std::string json_line(const Snapshot& snapshot);

}  // namespace inertia
