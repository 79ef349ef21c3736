#pragma once

#include <inertia/option_table.hpp>

#include "values.hpp"

namespace inertia::python {

/// From what inertia/_options.py has converted; the result can be used without the GIL. `given`
/// must outlive it, because it borrows a callable from there.
Settings read_settings(const py::dict& given);

ShownUnits read_shown_units(const py::dict& given);

}  // namespace inertia::python
