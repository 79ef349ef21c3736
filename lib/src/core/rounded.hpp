#pragma once

#include <string>

#include <fmt/core.h>

namespace inertia {

inline constexpr int shown_digits = 7;

/// `digits` significant digits, without trailing zeros, and never "-0".
inline std::string rounded(double value, int digits = shown_digits) {
  return fmt::format("{:.{}g}", value + 0.0, digits);
}

}  // namespace inertia
