#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <inertia/option_table.hpp>
#include <inertia/types.hpp>

// Arrays are made and checked in inertia/_values.py. With none of NumPy's C interface in it, one
// build works with every version of NumPy.
namespace inertia::python {

namespace py = pybind11;

inline py::object values_module() { return py::module_::import("inertia._values"); }

/// Paths and messages may hold any bytes. These survive as os.fsdecode() would keep them.
inline py::str decoded(std::string_view text) {
  return py::bytes(text.data(), text.size()).attr("decode")("utf-8", "surrogateescape");
}

/// A message of the library, with keywords for the options that it names.
inline py::str message_of(std::string_view message) {
  return decoded(respell_options(message, OptionSpelling::python));
}

/// An argument whose numbers may be strings with a unit.
template <Quantity Measure, class Value = Vector3>
struct Typed {
  Value si;
};

template <class Item>
py::bytes bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

void bind_analysis(py::module_& module);
void bind_batch(py::module_& module);
void bind_bodies(py::module_& module);
void bind_joints(py::module_& module);
void bind_robot(py::module_& module);
void bind_settings(py::module_& module);
void bind_simulation(py::module_& module);
void bind_texts(py::module_& module);

}  // namespace inertia::python

namespace pybind11::detail {

template <int Rows, int Columns, int Layout>
struct type_caster<Eigen::Matrix<double, Rows, Columns, Layout, Rows, Columns>> {
  using Matrix = Eigen::Matrix<double, Rows, Columns, Layout, Rows, Columns>;
  PYBIND11_TYPE_CASTER(Matrix, const_name("numpy.ndarray"));

  bool load(handle source, bool /*convert*/) {
    const object by_rows = inertia::python::values_module().attr("entries")(source, Rows, Columns);
    const auto entries = by_rows.cast<std::vector<double>>();
    for (int i = 0; i < Rows * Columns; ++i) value(i / Columns, i % Columns) = entries[i];
    return true;
  }

  static handle cast(const Matrix& matrix, return_value_policy /*policy*/, handle /*parent*/) {
    std::vector<double> entries(Rows * Columns);
    for (int i = 0; i < Rows * Columns; ++i) entries[i] = matrix(i / Columns, i % Columns);
    return inertia::python::values_module().attr("array_of")(entries, Columns).release();
  }
};

template <inertia::Quantity Measure, class Value>
struct type_caster<inertia::python::Typed<Measure, Value>> {
  using Argument = inertia::python::Typed<Measure, Value>;
  PYBIND11_TYPE_CASTER(Argument, make_caster<Value>::name);

  bool load(handle source, bool convert) {
    const cpp_function parse(
        [](const std::string& text) { return inertia::parse_quantity(text, Measure); });
    const object in_si = inertia::python::values_module().attr("parsed")(source, parse);
    make_caster<Value> plain;
    if (!plain.load(in_si, convert)) return false;
    value.si = cast_op<Value>(plain);
    return true;
  }
};

}  // namespace pybind11::detail
