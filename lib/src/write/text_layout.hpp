#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <Eigen/Core>

#include <inertia/messages.hpp>

#include "core/rounded.hpp"

namespace inertia {

/// Two significant digits, rounded up, so that a limit stays a limit.
std::string rounded_up(double limit);

/// The same as a percentage: "2900%" for 29.
std::string percent_rounded_up(double limit);

/// How many characters UTF-8 `text` has.
std::size_t text_width(std::string_view text);

using TextRows = std::vector<std::vector<std::string>>;

/// One line for each row, with the columns left-aligned.
std::string aligned_table(const TextRows& rows, std::size_t indent = 0);

/// The rounded entries, padded so that the decimal points in each column line up.
TextRows number_rows(const Eigen::MatrixXd& matrix);

/// `text` broken between words, for a line that already holds `indent` characters.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t line_width);

}  // namespace inertia
