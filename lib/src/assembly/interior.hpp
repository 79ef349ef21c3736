#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>

#include "mass_model/solid_locator.hpp"
#include "solid/solid.hpp"

namespace inertia {

/// Which points a part fills. Nothing is read or built before the first is asked about.
class Interior {
 public:
  /// For a mesh in `unit`, with the options that it was analysed with.
  Interior(std::function<Mesh()> read, const Options& options, Unit unit);
  /// A curved one counts as its mesh of 64 segments.
  Interior(const Primitive& primitive, const Options& options);

  /// Whether the density is the same throughout.
  bool is_uniform() const { return is_uniform_; }
  /// For a point in metres, in the part's own frame. Adds what it costs to `work`. Throws Error if
  /// the mesh cannot be had.
  bool contains(const Vector3& point, std::size_t& work);

 private:
  void prepare();

  std::function<Mesh()> read_;
  /// Empty where the mesh is known to be sound.
  std::optional<SolidOptions> repair_;
  Vector3 metres_;
  bool is_uniform_;
  Mesh mesh_;
  std::optional<Solid> solid_;
  Filling single_component_;
  std::optional<SolidLocator> locator_;
};

}  // namespace inertia
