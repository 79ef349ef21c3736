#pragma once

// The whole of inertia::inertia.
#include <inertia/analyze.hpp>
#include <inertia/analyze_file.hpp>
#include <inertia/buffers.hpp>
#include <inertia/contact.hpp>
#include <inertia/cross_check.hpp>
#include <inertia/density_field.hpp>
#include <inertia/error.hpp>
#include <inertia/inertial_block.hpp>
#include <inertia/mass_properties.hpp>
#include <inertia/material.hpp>
#include <inertia/mesh.hpp>
#include <inertia/mesh_io.hpp>
#include <inertia/options.hpp>
#include <inertia/orientation.hpp>
#include <inertia/primitive.hpp>
#include <inertia/rigid_body.hpp>
#include <inertia/robot.hpp>
#include <inertia/robot_audit.hpp>
#include <inertia/robot_model.hpp>
#include <inertia/robot_output.hpp>
#include <inertia/simulation.hpp>
#include <inertia/spatial_inertia.hpp>
#include <inertia/types.hpp>
#include <inertia/units.hpp>
