#include "texts.hpp"

#include <map>

#include "values.hpp"

namespace inertia::python {
namespace {

// What is meant for other programs is as the command line prints it, byte for byte.
std::map<std::string, Style> styles_of(const Texts& texts) {
  std::map<std::string, Style> styles{{"fields", {Format::json, OptionSpelling::python}},
                                      {"text", {Format::text, OptionSpelling::python}}};
  for (const Format format : formats()) {
    if (format == Format::json || (texts.has_blocks && block_format(format)))
      styles.emplace(to_string(format), Style{format, OptionSpelling::command_line});
  }
  return styles;
}

py::str text_named(const Texts& texts, const std::string& name) {
  return decoded(texts.render(styles_of(texts).at(name)));
}

py::tuple reduce_to_dict(const Texts& texts) {
  py::dict all;
  for (const auto& [name, style] : styles_of(texts))
    all[name.c_str()] = decoded(texts.render(style));
  return py::make_tuple(py::type::of(all), py::make_tuple(all));
}

}  // namespace

void bind_texts(py::module_& module) {
  py::class_<Texts>(module, "Texts")
      .def("__getitem__", text_named)
      .def("__reduce__", reduce_to_dict);
}

}  // namespace inertia::python
