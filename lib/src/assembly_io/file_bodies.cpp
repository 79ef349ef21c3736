#include <inertia/bodies.hpp>

#include <utility>

#include <inertia/analyze_file.hpp>

#include "analyze/bodies.hpp"
#include "assembly_io/any_input.hpp"
#include "io/input_file.hpp"
#include "mesh_io/formats.hpp"

namespace inertia {
namespace {

std::string name_of_file(const std::filesystem::path& file) { return file.stem().string(); }

std::vector<ModelBody> as_one_body(Analysis analysis, const std::string& name) {
  analysis.body = name;
  return {{.name = name, .analysis = std::move(analysis)}};
}

}  // namespace

std::vector<ModelBody> bodies_in_content(std::string content, const std::string& source,
                                         const Options& options, Files& files) {
  const std::string name = name_of_file(source);
  if (begins_as_assembly(content))
    return as_one_body(analyze_content(std::move(content), source, options, files), name);
  const reading::Model model = reading::parse_model(content, source, {.threads = options.threads});
  std::string().swap(content);
  return bodies_of_model(model, options, name);
}

std::vector<ModelBody> analyze_bodies_in(const std::filesystem::path& file, const Options& options,
                                         Files& files) {
  if (is_assembly_file(file, files))
    return as_one_body(analyze_file_in(file, options, files), name_of_file(file));
  if (files.type(file) == std::filesystem::file_type::regular) {
    return bodies_of_model(reading::read_model_file(file, {options.threads, &files}), options,
                           name_of_file(file));
  }
  // A pipe can be read only once.
  std::string content(reading::InputFile(files, file).content());
  return bodies_in_content(std::move(content), file.string(), options, files);
}

std::vector<ModelBody> analyze_bodies(const std::filesystem::path& file, const Options& options) {
  Files files;
  return analyze_bodies_in(file, options, files);
}

}  // namespace inertia
