#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <inertia/analyze.hpp>

#include "support/rational.hpp"
#include "support/shapes.hpp"

namespace inertia {

using Codes = std::vector<std::string>;

/// The findings' codes, but for the one about the unit.
inline Codes codes_of(const Analysis& result) {
  Codes codes;
  for (const Finding& finding : result.findings) {
    if (finding.code != "unit_suspect") codes.push_back(finding.code);
  }
  return codes;
}

/// That the result is the signed sum of `truth`'s shells, within its own limit, and that this limit
/// is at most `widest`.
inline void expect_body(const Analysis& result, const Mesh& truth, double widest = 1e-12) {
  EXPECT_LE(error_of(rational::numbers_of(result), rational::body_of(truth)),
            result.relative_error);
  EXPECT_LE(result.relative_error, widest);
  if (result.cross_check) {
    EXPECT_EQ(result.cross_check->agrees, std::optional(true));
  }
}

/// The code and the message of the Error that analyze() throws.
inline std::string refusal_of(const Mesh& mesh, const Options& options = {}) {
  try {
    analyze(mesh, options);
  } catch (const Error& error) {
    return std::string(to_string(error.code())) + ": " + error.what();
  }
  return "no error";
}

}  // namespace inertia
