#include <inertia/mesh_io.hpp>

#include "core/parallel.hpp"
#include "io/input_file.hpp"
#include "mesh_io/formats.hpp"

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
  Mesh mesh;
  reading::refusing_damage([&] {
    const reading::InputFile input(file);
    const auto release = [&](std::string_view part) { input.release(part); };
    mesh = read_named({.content = input.content(), .release = release, .file = file}, file.string(),
                      options);
  });
  return mesh;
}

Mesh parse_mesh(std::string_view content, const std::string& source, const ReadOptions& options) {
  return read_named({.content = content}, source, options);
}

}  // namespace inertia
