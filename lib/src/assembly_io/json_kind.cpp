#include <algorithm>
#include <vector>

#include "assembly_io/any_input.hpp"
#include "assembly_io/json_document.hpp"
#include "assembly_io/json_text.hpp"
#include "assembly_io/part_reader.hpp"
#include "io/encoding.hpp"

namespace inertia {
namespace {

bool could_be_part(const JsonValue& value) {
  const auto has = [&](const char* key) { return value.has(key); };
  const auto keys = {"mesh", "primitive", "parts", "assembly", "mass"};
  return value.is_object() && std::any_of(keys.begin(), keys.end(), has);
}

// Results have "parts" and frames have "bodies", and a failure's message may quote either.
bool is_own_output(std::string_view text) {
  const bool is_gltf_node =
      text.starts_with(R"({"name":")") && text.find(R"("extras":{"notes":[)") < text.find('\n');
  return is_gltf_node || text.starts_with(R"({"schema":1,"file":)") ||
         text.starts_with(R"({"time":)") || mentions_key(text, "relative_error");
}

JsonKind kind_of_valid(const JsonValue& root) {
  if (!root.is_object()) {
    const bool lists_parts = root.is_array() && std::ranges::any_of(root.elements(), could_be_part);
    return lists_parts ? JsonKind::unclear : JsonKind::other;
  }
  const auto list = root.find("parts");
  if (list && list->is_array() && std::ranges::any_of(list->elements(), could_be_part))
    return JsonKind::assembly;
  if (root.has("bodies")) return JsonKind::scene;
  const auto holds_parts = [&](const std::string& key) {
    const JsonValue value = root.at(key);
    return value.is_array() && std::ranges::any_of(value.elements(), could_be_part);
  };
  return !root.has("asset") &&
                 (list || could_be_part(root) || std::ranges::any_of(root.keys(), holds_parts))
             ? JsonKind::unclear
             : JsonKind::other;
}

}  // namespace

JsonKind json_kind_of(std::string_view bytes) {
  std::string storage;
  const std::string_view text = reading::decode_text(bytes, storage);
  const auto mentions = [&](std::string_view key) { return mentions_key(text, key); };
  const bool has_parts = mentions("parts") || text.find("\"parts\"") != std::string_view::npos;
  if (is_own_output(text)) return JsonKind::result;
  if (!has_parts && !mentions("bodies") && !mentions("mesh") && !mentions("primitive"))
    return JsonKind::other;
  try {
    return kind_of_valid(JsonDocument(text, {}).root());
  } catch (const Error&) {
    if (mentions("asset") || mentions("accessors")) return JsonKind::other;
    if (mentions("bodies")) return JsonKind::scene;
    return has_parts ? JsonKind::assembly : JsonKind::unclear;
  }
}

JsonKind kind_among_files(const std::filesystem::path& file) try {
  if (!has_json_extension(file)) return JsonKind::other;
  Files files;
  const std::filesystem::file_type type = files.type(file);
  if (type == std::filesystem::file_type::not_found) return JsonKind::assembly;
  if (type != std::filesystem::file_type::regular) return JsonKind::other;
  return json_kind_of(read_json_text(file, files));
} catch (const Error&) {
  return JsonKind::assembly;
}

}  // namespace inertia
