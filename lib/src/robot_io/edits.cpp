#include "robot_io/edits.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/invariant.hpp"

namespace inertia::robot {
namespace {

// As patch sees them: only LF ends a line.
std::vector<std::string_view> patch_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

// The old lines from `first` to just before `last` become `text`.
struct ChangedLines {
  std::size_t first;
  std::size_t last;
  std::string text;
};

std::vector<ChangedLines> changed_lines(std::string_view text,
                                        const std::vector<std::string_view>& lines,
                                        const std::vector<Edit>& edits) {
  const auto start = [&](std::size_t line) {
    return line < lines.size() ? static_cast<std::size_t>(lines[line].data() - text.data())
                               : text.size();
  };
  std::vector<ChangedLines> changes;
  std::size_t line = 0;
  for (auto edit = edits.begin(); edit != edits.end();) {
    while (start(line + 1) <= edit->span.begin) ++line;
    ChangedLines change{line, line + 1, {}};
    std::size_t at = start(line);
    for (; edit != edits.end() && edit->span.begin < start(change.last + 1); ++edit) {
      while (start(change.last) <= edit->span.end) ++change.last;
      change.text.append(text.substr(at, edit->span.begin - at)).append(edit->text);
      at = edit->span.end;
    }
    change.text += text.substr(at, start(change.last) - at);
    if (change.text.starts_with(lines[line])) change.text.erase(0, lines[change.first++].size());
    changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

std::string edited(std::string_view text, const std::vector<Edit>& edits) {
  std::string result;
  std::size_t at = 0;
  for (const Edit& edit : edits) {
    invariant(at <= edit.span.begin && edit.span.end <= text.size(),
              "edits are in order and within the text");
    result.append(text.substr(at, edit.span.begin - at)).append(edit.text);
    at = edit.span.end;
  }
  return result.append(text.substr(at));
}

std::string diff_hunks(std::string_view text, const std::vector<Edit>& edits) {
  constexpr std::size_t context = 3;
  if (edits.empty()) return {};
  const std::vector<std::string_view> lines = patch_lines(text);
  const std::vector<ChangedLines> changes = changed_lines(text, lines, edits);
  std::string diff;
  std::size_t added = 0;
  std::size_t removed = 0;
  for (auto change = changes.begin(); change != changes.end();) {
    const std::size_t first = change->first - std::min(change->first, context);
    const std::size_t new_first = first + added - removed;
    std::string hunk;
    const auto put = [&](char sign, std::string_view line) {
      hunk.append(1, sign).append(line);
      if (!line.ends_with('\n')) hunk += "\n\\ No newline at end of file\n";
    };
    std::size_t line = first;
    for (; change != changes.end() && change->first <= line + 2 * context; ++change) {
      while (line < change->first) put(' ', lines[line++]);
      for (; line < change->last; ++removed) put('-', lines[line++]);
      for (const std::string_view fresh : patch_lines(change->text)) {
        put('+', fresh);
        ++added;
      }
    }
    for (const std::size_t end = std::min(line + context, lines.size()); line < end;)
      put(' ', lines[line++]);
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", first + 1, line - first, new_first + 1,
                        line + added - removed - new_first, hunk);
  }
  return diff;
}

}  // namespace inertia::robot
