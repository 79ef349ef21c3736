#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace draco {
class Mesh;
}

namespace inertia::reading {

/// Triangles that were compressed with Draco.
class DracoMesh {
 public:
  explicit DracoMesh(std::string_view bytes);

  const std::vector<std::uint32_t>& corners() const { return corners_; }
  /// `width` numbers for each vertex.
  std::vector<double> attribute(std::uint64_t id, std::size_t width, bool normalized) const;

 private:
  std::shared_ptr<draco::Mesh> mesh_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace inertia::reading
