#pragma once

#include <inertia/inertia.h>
#include <inertia/mass_properties.hpp>

namespace inertia::c_api {

inertia_body plain_body(const MassProperties& body);
inertia_principal plain_principal(const MassProperties& body);

}  // namespace inertia::c_api
