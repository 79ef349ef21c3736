#include "mesh_io/meshopt.hpp"

#include <meshoptimizer.h>

#include "io/text.hpp"
#include "mesh_io/loaded_library.hpp"

namespace inertia::reading {
namespace {

struct Meshoptimizer {
  using Decoder = decltype(&meshopt_decodeVertexBuffer);
  using Filter = decltype(&meshopt_decodeFilterExp);

  Decoder attributes;
  Decoder triangles;
  Decoder indices;
  Filter octahedral;
  Filter quaternion;
  Filter exponential;

  Meshoptimizer() {
    const LoadedLibrary library(INERTIA_MESHOPTIMIZER, "reading a glTF with meshopt compression",
                                "meshoptimizer");
    library.find(attributes, "meshopt_decodeVertexBuffer");
    library.find(triangles, "meshopt_decodeIndexBuffer");
    library.find(indices, "meshopt_decodeIndexSequence");
    library.find(octahedral, "meshopt_decodeFilterOct");
    library.find(quaternion, "meshopt_decodeFilterQuat");
    library.find(exponential, "meshopt_decodeFilterExp");
  }
};

/// The extension's own rules, which the library asserts rather than checks.
bool is_valid_layout(const MeshoptLayout& layout) {
  const auto& [count, stride, mode, filter] = layout;
  if (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0))
    return filter == "NONE" && (stride == 2 || stride == 4);
  if (mode != "ATTRIBUTES" || stride == 0 || stride % 4 != 0 || stride > 256) return false;
  return filter == "NONE" || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
         (filter == "QUATERNION" && stride == 8);
}

}  // namespace

std::string meshopt_decoded(std::string_view packed, const MeshoptLayout& layout) {
  const auto& [count, stride, mode, filter] = layout;
  if (!is_valid_layout(layout)) {
    throw Error(ErrorCode::malformed, "no view with meshopt compression has the mode " +
                                          quote(mode) + " and the filter " + quote(filter) +
                                          " with this count and stride");
  }
  static const Meshoptimizer library;
  const auto decode = mode == "ATTRIBUTES"  ? library.attributes
                      : mode == "TRIANGLES" ? library.triangles
                                            : library.indices;
  std::string bytes(count * stride, '\0');
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()),
             packed.size()) != 0) {
    throw Error(ErrorCode::malformed,
                "a view with meshopt compression is damaged, or is of a later version than the "
                "installed meshoptimizer reads");
  }
  if (filter == "OCTAHEDRAL") library.octahedral(bytes.data(), count, stride);
  if (filter == "QUATERNION") library.quaternion(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") library.exponential(bytes.data(), count, stride);
  return bytes;
}

}  // namespace inertia::reading
