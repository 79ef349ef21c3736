#include <inertia/mesh_io.hpp>

#include "core/parallel.hpp"
#include "mesh_io/formats.hpp"
#include "mesh_io/model_files.hpp"

namespace inertia {
namespace {

Mesh read_named(const reading::Input& input, const std::string& source,
                const ReadOptions& options) {
  Mesh mesh;
  try {
    with_threads(input.is_large() ? options.threads : 0,
                 [&] { mesh = reading::read_any_format(input); });
  } catch (const Error& error) {
    throw Error(error.code(), error.cause(), source, error.line());
  }
  mesh.source = source;
  return mesh;
}

}  // namespace

Mesh read_mesh(const std::filesystem::path& file, const ReadOptions& options) {
  Files file_system;
  reading::ModelFiles files(options.files != nullptr ? *options.files : file_system, file);
  Mesh mesh;
  try {
    mesh = read_named({.content = files.model().content(),
                       .release = [&](std::string_view part) { files.model().release(part); },
                       .open = [&](const std::string& uri) { return files.buffer(uri); }},
                      file.string(), options);
  } catch (...) {
    // A change to the file explains whatever seemed wrong with it.
    files.check_steady();
    throw;
  }
  files.check_steady();
  return mesh;
}

Mesh parse_mesh(std::string_view content, const std::string& source, const ReadOptions& options) {
  return read_named({.content = content}, source, options);
}

}  // namespace inertia
