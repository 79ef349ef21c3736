#include <optional>
#include <string>
#include <vector>

#include <inertia/batch.hpp>
#include <inertia/messages.hpp>
#include <inertia/output_file.hpp>
#include <inertia/output_guard.hpp>

#include "settings.hpp"
#include "values.hpp"

// The steps of a run over many files, for inertia.cluster.
namespace inertia::python {
namespace {

using namespace pybind11::literals;

const Style json_lines{Format::json, OptionSpelling::command_line};

// The fields of Answer in inertia/cluster/_answer.py.
py::tuple answer_tuple(const batch::Record& record) {
  py::list shown;
  for (const std::string& message : record.messages) shown.append(decoded(printable(message)));
  py::list consulted;
  for (const std::string& file : record.consulted) consulted.append(py::bytes(file));
  const auto code = record.error_code.empty() ? std::nullopt : std::optional(record.error_code);
  return py::make_tuple(py::bytes(record.text), shown, code, consulted);
}

py::tuple answer_file(const std::string& file, const py::dict& given) {
  const auto [options, about, axis] = read_settings(given);
  batch::Job job{options, {about, axis}, options.exact_overlap_test, json_lines};
  job.bodies = given.contains("bodies") && given["bodies"].cast<bool>();
  return answer_tuple(without_gil([&] { return batch::record_of({file}, job); }));
}

py::tuple internal_error(const std::string& file, const std::string& cause) {
  const Failure failure{file, "internal_error", file + ": internal error: " + cause};
  return answer_tuple({.error_code = failure.code,
                       .text = render(failure, json_lines),
                       .messages = {failure.message}});
}

// A file's name, the answer for what is known to fail, or None at the end.
py::object next_input(batch::InputQueue& inputs) {
  const std::optional<batch::Input> input = without_gil([&] { return inputs.next(); });
  if (!input) return py::none();
  if (input->error) return answer_tuple(batch::record_of(*input, {.style = json_lines}));
  return py::bytes(input->name);
}

}  // namespace

void bind_batch(py::module_& module) {
  module.def("answer_file", answer_file);
  module.def("internal_error", internal_error);
  py::class_<batch::InputQueue>(module, "InputQueue")
      .def(py::init<std::vector<std::string>, std::optional<std::string>>(), "operands"_a, "list"_a)
      .def("next", next_input)
      .def("passed_over", [](const batch::InputQueue& inputs) {
        py::list shown;
        for (const std::string& sentence : inputs.passed_over()) shown.append(printable(sentence));
        return shown;
      });
  module.def("protect_model", [](const std::string& file, bool writes_robot) {
    protect_model(file, writes_robot ? OutputKind::robot : OutputKind::result);
  });
  py::class_<OutputFile>(module, "OutputFile")
      .def(py::init<std::string>(), "file"_a)
      .def("write", &OutputFile::write, "content"_a)
      .def("commit", &OutputFile::commit)
      .def_property_readonly(
          "temporary", [](const OutputFile& file) { return py::bytes(file.temporary().string()); });
}

}  // namespace inertia::python
