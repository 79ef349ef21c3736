#pragma once

#include <string>
#include <string_view>
#include <vector>

// Edits of JSON that leave every other byte alone, which parsing and printing it would not. All
// texts here are valid JSON values without white space around them.
namespace inertia::json_edit {

/// A member of an object, or with no key, an element of an array.
struct Entry {
  std::string key;
  std::string_view value;
};

/// None unless it is an object or an array.
std::vector<Entry> entries_of(std::string_view json);

/// Empty if there is none. Of two with one key, the last counts.
std::string_view member_of(std::string_view json, std::string_view key);

/// What a string stands for; empty for another value.
std::string text_in(std::string_view json);

/// The object with this member changed, or added at the end. An empty text or null counts as {}.
std::string with_member(std::string_view object, std::string_view key, std::string_view value);

/// The object or array with one more entry, given as text.
std::string with_entry(std::string_view json, std::string_view entry);

struct Replacement {
  /// Lies within the text to be changed.
  std::string_view old;
  std::string text;
};

/// The replacements do not overlap.
std::string replaced(std::string_view json, std::vector<Replacement> replacements);

}  // namespace inertia::json_edit
