// A plug-in, which should not export what it links of the library.

#include <inertia/buffers.hpp>

extern "C" double weigh_in_plug_in(const inertia::VertexBuffer* vertices,
                                   const inertia::IndexBuffer* indices) {
  return inertia::analyze_buffers(*vertices, *indices, {.repair = true}).properties.mass();
}
