// Any JSON is taken apart and edited in place, and must come out as nlohmann-json has it.

#include <string>

#include <nlohmann/json.hpp>

#include "promise.hpp"
#include "write/json_edit.hpp"

namespace inertia::fuzzing {
namespace {

using Tree = nlohmann::ordered_json;

void check_edits(std::string_view text, const Tree& tree, int depth) {
  if (tree.is_string())
    promise(json_edit::text_in(text) == tree.get<std::string>(), "a string's text", text);
  if (!tree.is_structured() || depth == 0) return;
  Tree rebuilt = tree.is_array() ? Tree::array() : Tree::object();
  for (const auto& [key, value] : json_edit::entries_of(text)) {
    Tree& entry = tree.is_array() ? rebuilt.emplace_back() : rebuilt[key];
    entry = Tree::parse(value);
    check_edits(value, entry, depth - 1);
  }
  promise(rebuilt == tree, "the entries make the whole", text);
  if (tree.is_array()) {
    rebuilt.push_back(7);
    promise(Tree::parse(json_edit::with_entry(text, "7")) == rebuilt, "one more element", text);
    return;
  }
  const std::string key = tree.empty() || depth % 2 == 0 ? "new" : tree.begin().key();
  rebuilt[key] = 7;
  const std::string edited = json_edit::with_member(text, key, "7");
  promise(Tree::parse(edited) == rebuilt, "only that member changes", text);
  promise(json_edit::with_member(edited, key, "7") == edited, "twice changes nothing", text);
}

}  // namespace
}  // namespace inertia::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace inertia::fuzzing;
  const std::string text = '[' + std::string(text_of(data, size)) + ']';
  if (text.find('\0') == std::string::npos && Tree::accept(text))
    check_edits(text, Tree::parse(text), 6);
  return 0;
}
