#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include <inertia/material.hpp>

#include "mass_model/formula.hpp"

namespace inertia {

/// The largest value that any thread has given it, or 0.
class SharedMaximum {
 public:
  void raise_to(double value) {
    double known = value_.load(std::memory_order_relaxed);
    while (value > known && !value_.compare_exchange_weak(known, value)) {
    }
  }
  double value() const { return value_.load(); }

 private:
  std::atomic<double> value_ = 0;
};

/// Reads a field at points of a solid, in the mesh's units, and remembers the extremes. Several
/// threads may read at once.
class FieldProbe {
 public:
  /// `scale` is metres_per_unit().
  FieldProbe(DensityField field, const Bounds& bounds, Vector3 scale);

  /// The density, with 0 in the place of a value that no density can have.
  double read(const Vector3& point);
  /// Throws Error for the worst such value so far. Called between parallel loops, it names the same
  /// place for any number of threads.
  void check();
  double peak() const { return peak_.value(); }
  /// How far below zero a value may be by rounding alone.
  double noise() const;

  /// Null for any other callable.
  const Formula* formula() const { return formula_; }
  /// For a formula, which unlike a callable may be asked about points outside the solid.
  double peek(const Vector3& point) const { return (*formula_)(in_metres(point)); }
  ValueRange range_between(const Vector3& a, const Vector3& b) const;

  Vector3 in_metres(const Vector3& point) const { return point.cwiseProduct(scale_); }
  /// How far rounding may have carried a point out of the solid.
  const Vector3& slack() const { return slack_; }

  [[noreturn]] void refuse(const Vector3& point, double value) const;

 private:
  struct Fault {
    Vector3 point;
    double value;
  };

  void note_fault(const Fault& fault);

  DensityField field_;
  const Formula* formula_;
  Vector3 scale_;
  Vector3 slack_;
  SharedMaximum peak_;
  std::mutex mutex_;
  std::optional<Fault> worst_;
  std::atomic<bool> has_fault_ = false;
};

}  // namespace inertia
