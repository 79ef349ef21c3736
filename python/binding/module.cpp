#include <exception>
#include <utility>

#include <inertia/error.hpp>

#include "values.hpp"

namespace inertia::python {
namespace {

void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object type = py::module_::import("inertia._errors").attr("Error");
    const py::object file = error.file().empty() ? py::object(py::none()) : decoded(error.file());
    const py::object line = error.line() == 0 ? py::object(py::none()) : py::int_(error.line());
    PyErr_SetObject(type.ptr(),
                    type(message_of(error.what()), to_string(error.code()), file, line).ptr());
  }
}

void bind_all(py::module_& module) {
  py::register_local_exception_translator(translate_error);
  module.attr("version") = INERTIA_VERSION;
  bind_bodies(module);
  bind_settings(module);
  bind_texts(module);
  bind_analysis(module);
  bind_robot(module);
  bind_joints(module);
  bind_simulation(module);
  bind_batch(module);
}

}  // namespace
}  // namespace inertia::python

PYBIND11_MODULE(_core, module) { inertia::python::bind_all(module); }
