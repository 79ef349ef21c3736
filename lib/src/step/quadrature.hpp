#pragma once

#include <cstddef>
#include <math.hxx>
#include <math_Vector.hxx>
#include <vector>

namespace inertia::step {

/// A Gauss rule on [-1, 1] with Kronrod's extension, whose difference estimates the error.
class KronrodRule {
 public:
  struct Node {
    double place;
    double weight;
    /// Less that of the Gauss rule.
    double excess;
  };

  explicit KronrodRule(int gauss_points) {
    const int points = 2 * gauss_points + 1;
    math_Vector places(1, points);
    math_Vector weights(1, points);
    math_Vector gauss_places(1, gauss_points);
    math_Vector gauss_weights(1, gauss_points);
    math::KronrodPointsAndWeights(points, places, weights);
    math::OrderedGaussPointsAndWeights(gauss_points, gauss_places, gauss_weights);
    for (int i = 1; i <= points; ++i)
      nodes_.push_back(
          {places(i), weights(i), weights(i) - (i % 2 == 0 ? gauss_weights(i / 2) : 0)});
  }

  const std::vector<Node>& nodes() const { return nodes_; }

  static const KronrodRule& of_7() {
    static const KronrodRule rule(3);
    return rule;
  }
  static const KronrodRule& of_15() {
    static const KronrodRule rule(7);
    return rule;
  }

 private:
  std::vector<Node> nodes_;
};

}  // namespace inertia::step
