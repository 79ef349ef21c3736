#include "mesh_io/draco.hpp"

#include <stdexcept>

#include <draco/compression/decode.h>

#include <inertia/error.hpp>

namespace inertia::reading {
namespace {

[[noreturn]] void fail_for_draco() {
  throw Error(ErrorCode::malformed, "the Draco data of a primitive is damaged");
}

}  // namespace

DracoMesh::DracoMesh(std::string_view bytes) : mesh_(std::make_shared<draco::Mesh>()) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  try {
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, mesh_.get()).ok()) fail_for_draco();
  } catch (const std::exception&) {
    fail_for_draco();
  }
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& corner : mesh_->face(face)) corners_.push_back(corner.value());
  }
}

std::vector<double> DracoMesh::attribute(std::uint64_t id, std::size_t width,
                                         bool normalized) const {
  const int index = mesh_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id));
  if (index < 0) fail_for_draco();
  draco::PointAttribute& source = *mesh_->attribute(index);
  if (source.num_components() != width) fail_for_draco();
  source.set_normalized(normalized);
  std::vector<double> values(width * mesh_->num_points());
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const draco::AttributeValueIndex at = source.mapped_index(point);
    if (at.value() >= source.size() || !source.ConvertValue(at, &values[width * point.value()])) {
      fail_for_draco();
    }
  }
  return values;
}

}  // namespace inertia::reading
