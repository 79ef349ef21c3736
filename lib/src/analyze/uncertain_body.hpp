#pragma once

#include <optional>
#include <vector>

#include <inertia/mass_properties.hpp>
#include <inertia/types.hpp>

#include "core/error_measure.hpp"

namespace inertia {

/// A body's values, and for each of them a margin: how far it may be from the true one.
struct UncertainBody {
  BodyNumbers value;
  BodyNumbers margin;

  /// For an error in the measure of error_of().
  static UncertainBody from_relative(const BodyNumbers& value, double relative_error);
  /// The limit in that measure. Always finite.
  double relative_error() const;

  /// With every mass multiplied by `factor`, itself known to within `factor_error` of its value.
  UncertainBody times(double factor, double factor_error = 0) const;
  /// The same distribution, with a mass that is known.
  UncertainBody with_mass(double mass) const;
  /// With another value for the same body.
  UncertainBody restated(const BodyNumbers& other) const;
};

struct SumTerm {
  UncertainBody body;
  Pose pose;
  bool subtracted = false;
  /// Of the body's tensor, where it is known. It holds a needle's smallest moment at any angle.
  const PrincipalInertia* principal = nullptr;
};

struct TermSum {
  UncertainBody body;
  /// Where every term is added and has its own, and the sum is finite.
  std::optional<PrincipalInertia> principal;
};

/// The signed sum of at least one term. Margins always add, so whatever cancels makes them larger
/// in proportion.
TermSum sum_of_terms(const std::vector<SumTerm>& terms);

}  // namespace inertia
