#include "solid/reading_error.hpp"

#include <algorithm>

#include "core/error_measure.hpp"
#include "core/tensor.hpp"

namespace inertia {

double error_of_readings(const OtherReadings& readings, const BodyShape& body) {
  if (!readings.any()) return 0;
  const auto numbers = [&](double more, double less) -> BodyNumbers {
    // About the body's centre, after scaling.
    const Vector3 center = body.center - readings.origin;
    const double volume = body.volume + more * readings.more.weight - less * readings.less.weight;
    const Vector3 shift = (more * readings.more.weight * (readings.more.mean - center) -
                           less * readings.less.weight * (readings.less.mean - center))
                              .cwiseProduct(body.scale) /
                          volume;
    const Matrix3 spread = Matrix3(body.volume * body.variance.asDiagonal()) +
                           body.scale.asDiagonal() *
                               (more * readings.more.scatter_about(center) -
                                less * readings.less.scatter_about(center)) *
                               body.scale.asDiagonal() -
                           volume * shift * shift.transpose();
    const double density = body.mass_is_given ? 1 / volume : 1;
    return {volume, density * volume, shift, density * inertia_of_spread(spread)};
  };
  // What may be lost is an estimate, and can come to more than there is.
  double less = 1;
  const auto is_body = [](const BodyNumbers& b) {
    return b.volume > 0 && b.inertia_about_center.diagonal().minCoeff() > 0;
  };
  while (less > 1e-3 && !is_body(numbers(0, 1.1 * less))) less *= 0.9;
  const BodyNumbers ours = numbers(0, 0);
  return std::max({error_of(ours, numbers(1, 0)), error_of(ours, numbers(0, less)),
                   error_of(ours, numbers(1, less))});
}

}  // namespace inertia
