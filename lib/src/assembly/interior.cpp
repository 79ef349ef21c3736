#include "assembly/interior.hpp"

#include <utility>

#include "analyze/cad_tessellated.hpp"
#include "analyze/negative_volumes.hpp"
#include "core/validate.hpp"
#include "overlaps/boundary.hpp"

namespace inertia {

Interior::Interior(std::function<Mesh()> read, const Options& options, Unit unit)
    : read_(std::move(read)),
      repair_(
          SolidOptions{.even_odd = options.fill_rule == FillRule::even_odd, .seed = options.seed}),
      metres_(options.scale * metres_per(unit)),
      is_uniform_(!options.wall && !options.print_settings && !options.density_field &&
                  options.part_densities.empty()) {}

Interior::Interior(const Primitive& primitive, const Options& options)
    : Interior([primitive] { return primitive.mesh(); }, options, Unit::metre) {
  repair_.reset();
}

bool Interior::contains(const Vector3& point, std::size_t& work) {
  constexpr std::size_t work_of_corner = 20;
  if (!locator_) {
    prepare();
    // A file has been analysed already, at a like cost. A primitive is a few words of JSON.
    if (!repair_) work += work_of_corner * mesh_.corners.size();
  }
  return locator_->is_solid(point.cwiseQuotient(metres_), work);
}

void Interior::prepare() {
  mesh_ = read_();
  if (!repair_) {
    locator_.emplace(TriangleSpan{mesh_.vertices, mesh_.corners}, single_component_);
    return;
  }
  validate(mesh_);
  if (mesh_.cad) mesh_ = finely_tessellated(mesh_, false);
  if (CutMesh cut = cut_negative_volumes(mesh_, *repair_); cut.mesh) mesh_ = std::move(*cut.mesh);
  const RayTarget closed = solid_.emplace(mesh_, *repair_, find_boundary).ray_target();
  locator_.emplace(closed.triangles, closed.filling);
}

}  // namespace inertia
