#include "write/json_edit.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

namespace inertia::json_edit {
namespace {

constexpr std::string_view white_space = " \t\r\n";

/// Takes a value off the front, with the white space and the punctuation before it.
std::string_view take_value(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,:"), text.size()));
  std::size_t end = 0;
  for (std::size_t depth = 0; end < text.size(); ++end) {
    const char c = text[end];
    if (c == '"') {
      for (++end; end < text.size() && text[end] != '"'; ++end) end += text[end] == '\\' ? 1 : 0;
    } else if (c == '{' || c == '[') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == '}' || c == ']' ? 1 : 0;
    } else if (c == ',' || c == ':' || white_space.find(c) != std::string_view::npos) {
      break;
    }
  }
  const std::string_view value = text.substr(0, end);
  text.remove_prefix(value.size());
  return value;
}

}  // namespace

std::vector<Entry> entries_of(std::string_view json) {
  std::vector<Entry> entries;
  const bool has_keys = json.starts_with('{');
  if (!has_keys && !json.starts_with('[')) return entries;
  std::string_view rest = json.substr(1, json.size() - 2);
  for (std::string_view first = take_value(rest); !first.empty(); first = take_value(rest))
    entries.push_back(has_keys ? Entry{text_in(first), take_value(rest)} : Entry{"", first});
  return entries;
}

std::string_view member_of(std::string_view json, std::string_view key) {
  std::string_view found;
  for (const Entry& entry : entries_of(json)) {
    if (entry.key == key) found = entry.value;
  }
  return found;
}

std::string text_in(std::string_view json) {
  if (!json.starts_with('"')) return "";
  if (json.find('\\') == std::string_view::npos)
    return std::string(json.substr(1, json.size() - 2));
  return nlohmann::ordered_json::parse(json).get<std::string>();
}

std::string with_member(std::string_view object, std::string_view key, std::string_view value) {
  if (object.empty() || object == "null") object = "{}";
  if (const std::string_view old = member_of(object, key); !old.empty())
    return replaced(object, {{old, std::string(value)}});
  return with_entry(object, nlohmann::ordered_json(key).dump() + ':' + std::string(value));
}

std::string with_entry(std::string_view json, std::string_view entry) {
  const std::size_t end = json.find_last_not_of(white_space, json.size() - 2) + 1;
  return replaced(json, {{json.substr(end, 0), (end > 1 ? "," : "") + std::string(entry)}});
}

std::string replaced(std::string_view json, std::vector<Replacement> replacements) {
  std::sort(replacements.begin(), replacements.end(),
            [](const Replacement& a, const Replacement& b) { return a.old.data() < b.old.data(); });
  std::string text;
  const char* done = json.data();
  for (const auto& [old, replacement] : replacements) {
    text.append(done, old.data()).append(replacement);
    done = old.data() + old.size();
  }
  return text.append(done, json.data() + json.size());
}

}  // namespace inertia::json_edit
