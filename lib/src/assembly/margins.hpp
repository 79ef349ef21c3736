#pragma once

#include <vector>

#include <inertia/types.hpp>

#include "core/error_measure.hpp"

namespace inertia {

/// A body's values, and for each of them how far it may be from the true one.
struct Margined {
  BodyNumbers value;
  BodyNumbers margin;

  /// For an error in the measure of error_of().
  static Margined from_relative(const BodyNumbers& value, double relative_error);
  /// The limit in that measure. Always finite.
  double relative_error() const;

  /// With every mass multiplied by `factor`, itself known to within `factor_error` of its value.
  Margined times(double factor, double factor_error = 0) const;
  /// The same distribution, with a mass that is known.
  Margined with_mass(double mass) const;
  /// With another value for the same body.
  Margined restated(const BodyNumbers& other) const;
};

struct MarginedTerm {
  Margined body;
  Pose pose;
  bool subtracted = false;
};

/// The signed sum. Margins always add, so whatever cancels makes them larger in proportion.
Margined sum_of_terms(const std::vector<MarginedTerm>& terms);

}  // namespace inertia
