#pragma once

#include "support/cells.hpp"
#include "support/expect.hpp"

namespace inertia {

/// That `damaged`, made lopsided both exactly and with rounding, is repaired to the signed sum of
/// `truth`'s shells, with just these findings.
inline void expect_repair(const Mesh& damaged, const Mesh& truth, const Codes& codes,
                          const Options& options = {}) {
  const Analysis result = analyze(shapes::skewed(damaged), options);
  expect_body(result, shapes::skewed(truth), 1e-11);
  EXPECT_EQ(codes_of(result), codes);
  EXPECT_EQ(result.status, codes.empty() ? Status::exact : Status::repaired);

  Random first(7);
  Random second(7);
  const Analysis rounded = analyze(shapes::turned(damaged, first), options);
  EXPECT_LE(
      error_of(rational::numbers_of(rounded), rational::body_of(shapes::turned(truth, second))),
      1e-11);
  EXPECT_NE(rounded.status, Status::estimated);
}

}  // namespace inertia
