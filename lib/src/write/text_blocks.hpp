#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>
#include <inertia/write.hpp>

#include "write/text_layout.hpp"

// The pieces that the reports for a person share.
namespace inertia {

inline constexpr std::size_t page_width = 80;
inline constexpr std::size_t block_indent = 4;

std::string field(std::string_view label, std::string_view value);
std::string block(std::string_view title, const TextRows& rows);

std::string joined(const Eigen::VectorXd& values, std::string_view separator,
                   int digits = shown_digits);
std::string point_text(const Eigen::VectorXd& point, int digits = shown_digits);

double unless_noise(double value, double noise);
/// `noise` is relative to the diagonal entries of an entry's row and column.
Matrix3 tensor_without_noise(const Matrix3& tensor, double noise);

/// A value in SI units as "54 g".
std::string with_unit(double value, const ShownUnit& unit);

std::string primitive_title(const Primitive& primitive, const ShownUnits& units = {});
std::string mass_matrix_title(const ShownUnits& units);
std::string density_field(double density, bool assumed, const Style& style);
std::string unit_field(Unit unit, bool assumed, OptionSpelling spelling);

std::string status_text(const Analysis& analysis);
std::string_view verdict_of(const CrossCheck& check);
std::string finding_fields(std::span<const Finding> findings, OptionSpelling spelling);
/// The status, the checks and the findings.
std::string trust_fields(const Analysis& analysis, const Style& style);

}  // namespace inertia
