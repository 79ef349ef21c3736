#include <inertia/analyze_file.hpp>

#include <algorithm>

#include <inertia/assembly.hpp>
#include <inertia/mesh_io.hpp>

#include "assembly/part_analyzer.hpp"
#include "assembly_io/any_input.hpp"
#include "assembly_io/json_document.hpp"
#include "assembly_io/part_reader.hpp"
#include "io/input_file.hpp"

namespace inertia {
namespace {

constexpr std::size_t telling_bytes = 4096;

bool mentions_key(std::string_view text, const std::string& key) {
  return text.find('"' + key + '"') != std::string_view::npos;
}

// The header of a binary STL can hold anything, but zero bytes follow it.
bool begins_as_assembly(std::string_view content) {
  content = content.substr(0, telling_bytes);
  const std::size_t first = content.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return first != std::string_view::npos && content[first] == '{' &&
         content.find('\0') == std::string_view::npos && !mentions_key(content, "asset") &&
         !mentions_key(content, "accessors") &&
         (mentions_key(content, "parts") || mentions_key(content, "bodies"));
}

bool could_be_part(const JsonValue& value) {
  const auto has = [&](const char* key) { return value.has(key); };
  const auto keys = {"mesh", "primitive", "parts", "assembly", "mass"};
  return value.is_object() && std::any_of(keys.begin(), keys.end(), has);
}

// `file` is empty unless the text is that of one.
Analysis analyze_assembly_text(std::string_view text, const std::string& source,
                               const std::filesystem::path& file,
                               const std::filesystem::path& folder, const Options& options,
                               Files& files) {
  check_assembly_options(options, source);
  Assembly assembly =
      PartReader(files, options.threads).assembly(JsonDocument(text, source).root(), file, folder);
  assembly.source = source;
  return analyze(assembly, options);
}

}  // namespace

bool is_assembly_among_files(const std::filesystem::path& file) {
  Files files;
  if (!has_json_extension(file) || files.type(file) != std::filesystem::file_type::regular)
    return false;
  std::string text;
  try {
    text = read_json_text(file, files);
    // Our own results have parts too.
    if (!mentions_key(text, "parts") || mentions_key(text, "relative_error")) return false;
    const JsonDocument document(text, {});
    const auto list = document.root().is_object() ? document.root().find("parts") : std::nullopt;
    if (!list || !list->is_array()) return false;
    const std::vector<JsonValue> parts = list->elements();
    return std::any_of(parts.begin(), parts.end(), could_be_part);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cannot_read) return true;
    return begins_as_assembly(text) && !mentions_key(text, "bodies") &&
           !mentions_key(text, "relative_error");
  }
}

Analysis analyze_content(std::string content, const std::string& source, const Options& options,
                         Files& files) {
  if (begins_as_assembly(content))
    return analyze_assembly_text(content, source, {}, {}, options, files);
  const Mesh mesh = parse_mesh(content, source, {.threads = options.threads});
  std::string().swap(content);
  return analyze(mesh, options);
}

Analysis analyze_file(const std::filesystem::path& file, const Options& options, Files& files) {
  const bool regular = files.type(file) == std::filesystem::file_type::regular;
  if (has_json_extension(file) ||
      (regular && begins_as_assembly(files.read(file, telling_bytes)))) {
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
  return analyze_file(file, options, files);
}

Analysis analyze_assembly(std::string_view json, const Options& options,
                          const std::filesystem::path& folder) {
  Files files;
  return analyze_assembly_text(json, {}, {}, folder, options, files);
}

}  // namespace inertia
