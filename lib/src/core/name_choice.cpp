#include "core/name_choice.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/format.h>

#include <inertia/error.hpp>
#include <inertia/messages.hpp>

namespace inertia {
namespace {

/// Takes a character of UTF-8 off the front. Such texts sort as their code points do.
std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && (text[size] & 0xC0) == 0x80) ++size;
  const std::string_view first = text.substr(0, size);
  text.remove_prefix(first.size());
  return first;
}

/// Takes what stands for one character off `pattern`, and tells whether `character` is such.
bool take_fitting(std::string_view& pattern, std::string_view character) {
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const std::size_t first = negated ? 2 : 1;
  const std::size_t close =
      pattern.starts_with('[') ? pattern.find(']', first + 1) : std::string_view::npos;
  if (close == std::string_view::npos) {
    const std::string_view wanted = take_character(pattern);
    return wanted == "?" || wanted == character;
  }
  std::string_view listed = pattern.substr(first, close - first);
  pattern.remove_prefix(close + 1);
  while (!listed.empty()) {
    const std::string_view low = take_character(listed);
    std::string_view high = low;
    if (listed.size() > 1 && listed.front() == '-') {
      listed.remove_prefix(1);
      high = take_character(listed);
    }
    if (low <= character && character <= high) return !negated;
  }
  return negated;
}

}  // namespace

// Not fnmatch(), whose idea of a character changes with the process's locale.
bool fits_pattern(std::string_view name, std::string_view pattern) {
  // Only the last star need ever take more.
  std::optional<std::string_view> after_star;
  std::string_view not_taken;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      not_taken = name;
    } else if (pattern.empty() || !take_fitting(pattern, take_character(name))) {
      if (!after_star) return false;
      take_character(not_taken);
      name = not_taken;
      pattern = *after_star;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

NameSet names_meant(std::string_view typed, const NameSet& names) {
  if (names.contains(typed)) return {std::string(typed)};
  NameSet meant;
  for (const std::string& name : names) {
    if (fits_pattern(name, typed)) meant.insert(meant.end(), name);
  }
  return meant;
}

std::string quoted_name(std::string_view name) {
  constexpr std::size_t longest = 80;
  std::string text(name.substr(0, longest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return fmt::format("'{}{}'", text, name.size() > longest ? "..." : "");
}

std::string quoted_names(const NameSet& names, std::size_t most) {
  std::vector<std::string> listed;
  for (auto name = names.begin(); name != names.end() && listed.size() < most; ++name)
    listed.push_back(quoted_name(*name));
  return fmt::format("{}{}", fmt::join(listed, ", "),
                     names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

void refuse_unknown_name(std::string_view typed, const NameSet& names, std::string_view kinds) {
  std::string message = fmt::format("no {} is named {}", kinds, quoted_name(typed));
  if (const auto nearest = nearest_name(typed, {names.begin(), names.end()}))
    message += fmt::format(" (did you mean {}?)", quoted_name(*nearest));
  message += names.empty() ? "; the mesh has no names at all"
                           : "; the names are " + quoted_names(names, 30);
  throw Error(ErrorCode::invalid_argument, message);
}

NameChoice::NameChoice(std::span<const std::string> only, std::span<const std::string> exclude,
                       const NameSet& names, const NameSet& shared)
    : has_only_(!only.empty()) {
  const auto add = [&](const std::string& typed, Names& to, std::span<const std::string> spared) {
    NameSet meant = names_meant(typed, names);
    const bool is_own = !meant.empty() && (meant.contains(typed) || !shared.contains(typed));
    if (!is_own) meant = names_meant(typed, shared);
    const bool fits_any = !meant.empty();
    // An exact name wins over a pattern.
    for (const std::string& name : spared) {
      if (name != typed) meant.erase(name);
    }
    (is_own ? to.own : to.shared).merge(meant);
    return fits_any;
  };
  for (const std::string& typed : only) {
    if (!add(typed, kept_, {})) refuse_unknown_name(typed, names, "object, group or node");
  }
  for (const std::string& typed : exclude) add(typed, dropped_, only);
}

}  // namespace inertia
