#include "write/text_layout.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace inertia {
namespace {

std::size_t whole_part_length(const std::string& number) {
  return std::min(number.find_first_of(".e"), number.size());
}

}  // namespace

std::string rounded_up(double limit) {
  if (limit <= 0 || !std::isfinite(limit)) return rounded(limit);
  // "d.dddddddddddddde±xx": in decimal, because scaling by a power of ten would round.
  const std::string digits = fmt::format("{:.14e}", limit);
  const bool has_rest = digits[digits.find_first_not_of('0', 3)] != 'e';
  const int leading = (digits[0] - '0') * 10 + (digits[2] - '0') + (has_rest ? 1 : 0);
  const int exponent = std::stoi(digits.substr(digits.find('e') + 1));
  return rounded(leading * std::pow(10.0, exponent - 1), 2);
}

std::string percent_rounded_up(double limit) {
  const std::string digits = rounded_up(100 * limit);
  return (limit > 0.9 && limit < 1e7 ? fmt::format("{:.0f}", std::stod(digits)) : digits) + '%';
}

std::size_t text_width(std::string_view text) {
  const auto is_continuation = [](unsigned char byte) { return (byte & 0xc0) == 0x80; };
  return text.size() - std::count_if(text.begin(), text.end(), is_continuation);
}

std::string aligned_table(const TextRows& rows, std::size_t indent) {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], text_width(row[i]));
  }
  std::string table;
  for (const auto& row : rows) {
    std::string line(indent, ' ');
    for (std::size_t i = 0; i < row.size(); ++i)
      line.append(row[i]).append(widths[i] + gap - text_width(row[i]), ' ');
    table.append(line, 0, line.find_last_not_of(' ') + 1).push_back('\n');
  }
  return table;
}

TextRows number_rows(const Eigen::MatrixXd& matrix) {
  TextRows rows(matrix.rows());
  for (Eigen::Index j = 0; j < matrix.cols(); ++j) {
    std::size_t longest = 0;
    for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
      rows[i].push_back(rounded(matrix(i, j)));
      longest = std::max(longest, whole_part_length(rows[i].back()));
    }
    for (auto& row : rows) row.back().insert(0, longest - whole_part_length(row.back()), ' ');
  }
  return rows;
}

std::string wrapped(std::string_view text, std::size_t indent, std::size_t line_width) {
  std::string result;
  std::size_t column = indent;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (column > indent && column + 1 + text_width(word) > line_width) {
      result.append("\n").append(indent, ' ');
      column = indent;
    } else if (column > indent) {
      result += ' ';
      ++column;
    }
    result += word;
    column += text_width(word);
  }
  return result;
}

}  // namespace inertia
