#include <inertia/mesh_io.hpp>

#include "core/parallel.hpp"
#include "mesh_io/formats.hpp"
#include "mesh_io/model_files.hpp"

namespace inertia {
namespace {

enum class Graph { kept, flattened };

reading::Model read_named(const reading::Input& input, const std::string& source,
                          const ReadOptions& options, Graph graph) {
  reading::Model model;
  try {
    with_threads(input.is_large() ? options.threads : 0, [&] {
      model = reading::read_model(input);
      if (!model.root || graph == Graph::flattened) model = {whole_mesh(std::move(model))};
    });
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), source, error.line());
  }
  model.mesh.source = source;
  return model;
}

reading::Model read_from_files(const std::filesystem::path& file, const ReadOptions& options,
                               Graph graph) {
  Files file_system;
  reading::ModelFiles files(options.files != nullptr ? *options.files : file_system, file);
  reading::Model model;
  try {
    model = read_named({.content = files.model().content(),
                        .release = [&](std::string_view part) { files.model().release(part); },
                        .open = [&](const std::string& uri) { return files.buffer(uri); }},
                       file.string(), options, graph);
  } catch (...) {
    // A change to the file explains whatever seemed wrong with it.
    files.check_steady();
    throw;
  }
  files.check_steady();
  return model;
}

}  // namespace

Mesh read_mesh(const std::filesystem::path& file, const ReadOptions& options) {
  return read_from_files(file, options, Graph::flattened).mesh;
}

Mesh parse_mesh(std::string_view content, const std::string& source, const ReadOptions& options) {
  return read_named({.content = content}, source, options, Graph::flattened).mesh;
}

reading::Model reading::read_model_file(const std::filesystem::path& file,
                                        const ReadOptions& options) {
  return read_from_files(file, options, Graph::kept);
}

reading::Model reading::parse_model(std::string_view content, const std::string& source,
                                    const ReadOptions& options) {
  return read_named({.content = content}, source, options, Graph::kept);
}

}  // namespace inertia
