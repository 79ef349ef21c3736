#include "write/text_blocks.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace inertia {
namespace {

constexpr std::size_t value_column = 18;

std::string overlap_text(const Analysis& analysis) {
  if (analysis.true_surfaces) {
    return fmt::format(
        "sampled: the true surfaces were integrated, and rays checked them on {} "
        "triangles",
        analysis.triangles);
  }
  return fmt::format("{}, {} triangles{}", to_string(analysis.overlap_test), analysis.triangles,
                     analysis.overlap_test == OverlapTest::sampled
                         ? ": rays could have missed a very small overlap, and the error limit "
                           "assumes that they did not (`strict` tests every pair)"
                         : "");
}

std::string cross_check_text(const std::optional<CrossCheck>& check) {
  if (!check) return "not run";
  if (!check->agrees) return fmt::format("{} ({})", verdict_of(*check), check->samples);
  return fmt::format("{} (Monte Carlo, {} samples, standard error {})", verdict_of(*check),
                     check->samples, rounded_up(check->standard_error));
}

}  // namespace

std::string field(std::string_view label, std::string_view value) {
  return fmt::format("  {:<{}}{}\n", label, value_column - 2,
                     wrapped(value, value_column, page_width));
}

std::string block(std::string_view title, const TextRows& rows) {
  return fmt::format("\n  {}\n{}", title, aligned_table(rows, block_indent));
}

std::string joined(const Eigen::VectorXd& values, std::string_view separator, int digits) {
  std::string text;
  for (const double value : values)
    text.append(text.empty() ? "" : separator).append(rounded(value, digits));
  return text;
}

std::string point_text(const Eigen::VectorXd& point, int digits) {
  return '(' + joined(point, ", ", digits) + ')';
}

double unless_noise(double value, double noise) { return std::abs(value) <= noise ? 0 : value; }

Matrix3 tensor_without_noise(const Matrix3& tensor, double noise) {
  const Vector3 root = tensor.diagonal().cwiseSqrt();
  return Matrix3::NullaryExpr([&](Eigen::Index i, Eigen::Index j) {
    return unless_noise(tensor(i, j), noise * root[i] * root[j]);
  });
}

std::string with_unit(double value, const ShownUnit& unit) {
  return rounded(value / unit.size) + ' ' + unit.symbol;
}

std::string mass_matrix_title(const ShownUnits& units) {
  return fmt::format("Mass matrix ({} and {}, linear part first)", units.mass.symbol,
                     units.inertia().symbol);
}

std::string primitive_title(const Primitive& primitive, const ShownUnits& units) {
  std::string title = primitive.shape();
  for (const auto& [name, values] : primitive.dimensions()) {
    const auto count = static_cast<Eigen::Index>(values.size());
    title +=
        fmt::format(", {} {} {}", name,
                    joined(Eigen::VectorXd::Map(values.data(), count) / units.length.size, " × "),
                    units.length.symbol);
  }
  std::replace(title.begin(), title.end(), '_', ' ');
  return title;
}

std::string density_field(double density, bool assumed, const Style& style) {
  return field("Density", with_unit(density, style.units.density) +
                              respell_options(
                                  assumed ? " (assumed: give `material`, `density` or `mass`)" : "",
                                  style.spelling));
}

std::string unit_field(Unit unit, bool assumed, OptionSpelling spelling) {
  return field("Input unit",
               fmt::format("{}{}", to_string(unit),
                           respell_options(assumed ? " (assumed: give `units`)" : "", spelling)));
}

std::string status_text(const Analysis& analysis) {
  const bool is_estimate = analysis.status == Status::estimated;
  const double limit = analysis.relative_error;
  // A limit that is only rounding reads better as a power of ten.
  return fmt::format("{}, relative error {}at most {}", to_string(analysis.status),
                     is_estimate || analysis.true_surfaces ? "probably " : "",
                     is_estimate || limit >= 1e-4 ? percent_rounded_up(limit) : rounded_up(limit));
}

std::string_view verdict_of(const CrossCheck& check) {
  if (!check.agrees) return "too few samples to tell";
  return *check.agrees ? "agrees" : "DISAGREES";
}

std::string finding_fields(std::span<const Finding> findings, OptionSpelling spelling) {
  std::string text;
  for (const Finding& finding : findings)
    text += field("Finding",
                  printable(finding.code + ": " + respell_options(finding.message, spelling)));
  return text;
}

std::string trust_fields(const Analysis& analysis, const Style& style) {
  std::string text = field("Status", status_text(analysis));
  if (const auto& range = analysis.mass_range)
    text +=
        field("Mass range", fmt::format("{} to {}", rounded((*range)[0] / style.units.mass.size),
                                        with_unit((*range)[1], style.units.mass)));
  if (analysis.triangles > 0)
    text += field("Overlap test", respell_options(overlap_text(analysis), style.spelling));
  text += field("Cross-check", cross_check_text(analysis.cross_check));
  return text + finding_fields(analysis.findings, style.spelling);
}

}  // namespace inertia
