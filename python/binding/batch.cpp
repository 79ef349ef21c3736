#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <inertia/error.hpp>

#include "batch/input_queue.hpp"
#include "batch/outcome.hpp"
#include "io/output_file.hpp"
#include "settings.hpp"
#include "values.hpp"
#include "write/json.hpp"
#include "write/text.hpp"
#include "write/text_layout.hpp"

// The steps of a run over many files, for inertia.cluster.
namespace inertia::python {
namespace {

using namespace pybind11::literals;

// The fields of Answer in inertia/cluster/_answer.py.
py::tuple answer_tuple(const std::string& line, const std::vector<std::string>& messages,
                       const std::optional<std::string>& error_code, const batch::Stamps& stamps) {
  py::list shown;
  for (const std::string& message : messages) shown.append(decoded(printable(message)));
  py::list consulted;
  for (const reading::FileStamp& stamp : stamps) consulted.append(py::bytes(stamp.path));
  return py::make_tuple(py::bytes(line), shown, error_code, consulted);
}

py::tuple failed_answer(const Failure& failure, const batch::Stamps& stamps = {}) {
  return answer_tuple(to_json(failure), {failure.message}, failure.code, stamps);
}

py::tuple answer_file(const std::string& file, const py::dict& given) {
  const Settings settings = read_settings(given);
  batch::Stamps stamps;
  const batch::Outcome outcome = without_gil(
      [&] { return batch::try_input({file}, settings.options, settings.query, stamps); });
  if (const auto* failure = std::get_if<Failure>(&outcome)) return failed_answer(*failure, stamps);
  const auto& result = std::get<MeshResult>(outcome);
  std::vector<std::string> messages = failed_checks(result.analysis, settings.strict);
  for (std::string& message : messages) message.insert(0, file + ": ");
  return answer_tuple(to_json(result), messages, std::nullopt, stamps);
}

// A file's name, the answer for what is known to fail, or None at the end.
py::object next_input(batch::InputQueue& inputs) {
  const std::optional<batch::Input> input = without_gil([&] { return inputs.next(); });
  if (!input) return py::none();
  if (input->error) return failed_answer(failure_of(input->name, *input->error));
  return py::bytes(input->name);
}

}  // namespace

void bind_batch(py::module_& module) {
  module.def("check_settings", [](const py::dict& given) { read_settings(given); });
  module.def("answer_file", answer_file);
  module.def("internal_error", [](const std::string& file, const std::string& cause) {
    return failed_answer({file, "internal_error", file + ": internal error: " + cause});
  });
  py::class_<batch::InputQueue>(module, "InputQueue")
      .def(py::init<std::vector<std::string>, std::optional<std::string>>(), "operands"_a, "list"_a)
      .def("next", next_input);
  py::class_<OutputFile>(module, "OutputFile")
      .def(py::init<std::string>(), "file"_a)
      .def("write", &OutputFile::write, "content"_a)
      .def("commit", &OutputFile::commit)
      .def_property_readonly(
          "temporary", [](const OutputFile& file) { return py::bytes(file.temporary().string()); });
}

}  // namespace inertia::python
