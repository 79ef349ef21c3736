#pragma once

#include "mesh_io/cad_model.hpp"
#include "mesh_io/graph.hpp"

namespace inertia {

/// A node for each use of a product. Its own solids are one mesh below it, with a `cad` that holds
/// only those, in the product's frame. The uses of a product share that mesh.
reading::NodePtr graph_of_cad(const CadModel& model);

}  // namespace inertia
