#include "assembly/any_input.hpp"

#include <algorithm>
#include <fstream>
#include <system_error>

#include <inertia/analyze_file.hpp>
#include <inertia/mesh_io.hpp>

#include "assembly/assembly.hpp"
#include "assembly/json_document.hpp"
#include "core/suggest.hpp"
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

std::string beginning_of(const std::filesystem::path& file) {
  std::string text(telling_bytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  return text;
}

bool could_be_part(const JsonValue& value) {
  const auto has = [&](const char* key) { return value.has(key); };
  const auto keys = {"mesh", "primitive", "parts", "assembly", "mass"};
  return value.is_object() && std::any_of(keys.begin(), keys.end(), has);
}

}  // namespace

bool has_json_extension(const std::filesystem::path& file) {
  return table_spelling(file.extension().string()) == ".json";
}

bool is_assembly_among_files(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!has_json_extension(file) || !std::filesystem::is_regular_file(file, ignored)) return false;
  std::string text;
  try {
    text = read_json_text(file.string());
    // Our own results have parts too.
    if (!mentions_key(text, "parts") || mentions_key(text, "relative_error")) return false;
    const JsonDocument document(text, {});
    const auto list = document.root().is_object() ? document.root().find("parts") : std::nullopt;
    if (!list || !list->is_array()) return false;
    const std::vector<JsonValue> parts = list->elements();
    return std::any_of(parts.begin(), parts.end(), could_be_part);
  } catch (const Error& error) {
    if (error.code() == ErrorCode::cannot_read) return true;
    if (text.empty()) text = beginning_of(file);
    return begins_as_assembly(text) && !mentions_key(text, "bodies") &&
           !mentions_key(text, "relative_error");
  }
}

Analysis analyze_content(std::string content, const std::string& source, const Options& options) {
  if (begins_as_assembly(content)) return analyze_assembly_text(content, {source}, options);
  const Mesh mesh = parse_mesh(content, source, {.threads = options.threads});
  std::string().swap(content);
  return analyze(mesh, options);
}

Analysis analyze_file(const std::filesystem::path& file, const Options& options) {
  std::error_code ignored;
  const bool regular = std::filesystem::is_regular_file(file, ignored);
  if (has_json_extension(file) || (regular && begins_as_assembly(beginning_of(file)))) {
    return analyze_assembly_text(read_json_text(file.string()),
                                 {file.string(), file, file.parent_path()}, options);
  }
  if (regular) return analyze(read_mesh(file, {.threads = options.threads}), options);
  // A pipe can be read only once.
  Files files;
  std::string content(reading::InputFile(files, file).content());
  return analyze_content(std::move(content), file.string(), options);
}

Analysis analyze_assembly(std::string_view json, const Options& options,
                          const std::filesystem::path& folder) {
  return analyze_assembly_text(json, {.folder = folder}, options);
}

}  // namespace inertia
