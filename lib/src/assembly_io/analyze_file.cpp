#include <inertia/analyze_file.hpp>

#include <inertia/assembly.hpp>
#include <inertia/mesh_io.hpp>

#include "assembly/part_analyzer.hpp"
#include "assembly_io/any_input.hpp"
#include "assembly_io/json_document.hpp"
#include "assembly_io/json_text.hpp"
#include "assembly_io/part_reader.hpp"
#include "io/encoding.hpp"
#include "io/input_file.hpp"

namespace inertia {
namespace {

constexpr std::size_t telling_bytes = 4096;

// `file` is empty unless the text is that of one.
Analysis analyze_assembly_text(std::string_view text, const std::string& source,
                               const std::filesystem::path& file,
                               const std::filesystem::path& folder, const Options& options,
                               Files& files) {
  check_assembly_options(options, source);
  Assembly assembly = PartReader(files, options.threads, options.materials)
                          .assembly(JsonDocument(text, source).root(), file, folder);
  assembly.source = source;
  return analyze_parts(assembly, options);
}

}  // namespace

// The header of a binary STL can hold anything, but zero bytes follow it.
bool begins_as_assembly(std::string_view content) {
  std::string storage;
  const std::string_view text = reading::decode_text(content.substr(0, telling_bytes), storage);
  const bool has_zero =
      (storage.empty() ? content.substr(0, telling_bytes) : text).find('\0') != std::string::npos;
  return !has_zero && begins_as_json_object(text) && !mentions_key(text, "asset") &&
         !mentions_key(text, "accessors") &&
         (mentions_key(text, "parts") || mentions_key(text, "bodies"));
}

bool is_assembly_file(const std::filesystem::path& file, Files& files) {
  return has_json_extension(file) || (files.type(file) == std::filesystem::file_type::regular &&
                                      begins_as_assembly(files.read(file, telling_bytes)));
}

Analysis analyze_content(std::string content, const std::string& source, const Options& options,
                         Files& files) {
  if (begins_as_assembly(content))
    return analyze_assembly_text(content, source, {}, {}, options, files);
  const Mesh mesh = parse_mesh(content, source, {.threads = options.threads});
  std::string().swap(content);
  return analyze(mesh, options);
}

Analysis analyze_file_in(const std::filesystem::path& file, const Options& options, Files& files) {
  const bool regular = files.type(file) == std::filesystem::file_type::regular;
  if (is_assembly_file(file, files)) {
    return analyze_assembly_text(read_json_text(file, files), file.string(), file,
                                 file.parent_path(), options, files);
  }
  if (regular) return analyze(read_mesh(file, {options.threads, &files}), options);
  // A pipe can be read only once.
  std::string content(reading::InputFile(files, file).content());
  return analyze_content(std::move(content), file.string(), options, files);
}

Analysis analyze_file(const std::filesystem::path& file, const Options& options) {
  Files files;
  return analyze_file_in(file, options, files);
}

Analysis analyze_assembly(std::string_view json, const Options& options,
                          const std::filesystem::path& folder) {
  Files files;
  return analyze_assembly_text(json, {}, {}, folder, options, files);
}

}  // namespace inertia
