#include "assembly_io/json_text.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include <fmt/core.h>

#include <inertia/messages.hpp>

#include "core/utf8.hpp"
#include "io/text.hpp"

namespace inertia {
namespace {

constexpr std::string_view json_space = " \t\r\n";
constexpr std::string_view no_break_space = "\u00a0";

// The length of the comment or no-break space that `text` begins with, or 0.
std::size_t ignored_length(std::string_view text) {
  if (text.starts_with("//") || text.starts_with('#'))
    return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with(no_break_space)) return no_break_space.size();
  const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
  return end == std::string_view::npos ? 0 : end + 2;
}

// For what follows a backslash.
bool begins_escape(std::string_view text) {
  if (!text.starts_with('u')) return text.find_first_of("\"\\/bfnrt") == 0;
  return text.size() > 4 && std::ranges::all_of(text.substr(1, 4), [](unsigned char digit) {
           return std::isxdigit(digit) != 0;
         });
}

// Returns where the string that opens at `start` ends, after its quote.
std::size_t pass_string(std::string& text, std::size_t start, bool is_path) {
  std::size_t i = start + 1;
  for (; i < text.size() && text[i] != '"'; ++i) {
    if (text[i] != '\\') continue;
    if (is_path && !begins_escape(std::string_view(text).substr(i + 1))) {
      text[i] = '/';
    } else {
      ++i;
    }
  }
  return std::min(i + 1, text.size());
}

// The mistakes that people make most. `rest` begins where the parser stopped.
std::string usual_mistake(std::string_view before, std::string_view rest, std::string_view cause) {
  const auto says = [&](std::string_view part) { return cause.find(part) != std::string::npos; };
  if (rest.empty()) return "";
  if (says("ill-formed UTF-8")) return "save the file as UTF-8 or UTF-16";
  if (says("after backslash")) return R"(write a backslash as \\)";
  if (says("control character")) return "is a closing quote missing?";
  if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”"))
    return R"(text stands in straight double quotes, as in "mass")";
  if (rest.starts_with("/*")) return "the comment has no end";
  if (rest.starts_with('.') || before.ends_with('.')) return "a point needs digits on both sides";
  const std::size_t last = before.find_last_not_of(' ');
  const char previous = last == std::string_view::npos ? ' ' : before[last];
  if (says("invalid literal") && (reading::is_letter(rest.front()) || rest.front() == '%')) {
    return reading::is_digit(previous)
               ? R"(a number with a unit stands in quotes, as in "30 mm")"
               : "keys and words stand in double quotes, and true and false are in lower case";
  }
  if (says("expected string literal") && says("unexpected number"))
    return "the decimal mark is a point";
  if ((says("expected '}'") || says("expected ']'")) && rest.find_first_of("]}") != 0)
    return "is a comma missing before it?";
  return "";
}

std::size_t characters_in(std::string_view text) {
  return text.size() - std::ranges::count_if(text, is_continuation_byte);
}

}  // namespace

std::string as_strict_json(std::string_view text) {
  std::string strict(text);
  std::string_view last_string;
  // The last two bytes that are not white space, and where the last one is.
  char last = ' ';
  char before_last = ' ';
  std::size_t last_at = 0;
  for (std::size_t i = 0; i < text.size();) {
    if (const std::size_t length = ignored_length(text.substr(i)); length > 0) {
      strict.replace(i, length, length, ' ');
      i += length;
      continue;
    }
    // A comment without an end is for the parser to report.
    if (text.substr(i).starts_with("/*")) break;
    const std::size_t start = i++;
    const char byte = text[start];
    if (json_space.find(byte) != std::string_view::npos) continue;
    if (byte == '"') {
      i = pass_string(strict, start,
                      last == ':' && (last_string == "\"mesh\"" || last_string == "\"assembly\""));
      last_string = text.substr(start, i - start);
    }
    if ((byte == ']' || byte == '}') && last == ',' && before_last != '[' && before_last != '{')
      strict[last_at] = ' ';
    before_last = std::exchange(last, byte);
    last_at = start;
  }
  return strict;
}

std::string with_forward_slashes(std::string_view path) {
  constexpr std::string_view controls = "\b\f\n\r\t";
  constexpr std::string_view letters = "bfnrt";
  std::string meant;
  for (const char c : path) {
    if (const std::size_t at = controls.find(c); at != std::string_view::npos) {
      meant += {'/', letters[at]};
    } else {
      meant += c == '\\' ? '/' : c;
    }
  }
  return meant;
}

bool begins_as_json_object(std::string_view text) {
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(json_space), text.size()));
    const std::size_t length = ignored_length(text);
    if (length == 0) return text.starts_with('{');
    text.remove_prefix(length);
  }
}

bool mentions_key(std::string_view text, std::string_view key) {
  while (true) {
    const auto alike = [](char a, char b) { return reading::to_lower(a) == b; };
    const std::size_t at =
        std::search(text.begin(), text.end(), key.begin(), key.end(), alike) - text.begin();
    if (at == text.size()) return false;
    const bool begins_word = at == 0 || !(reading::is_letter(text[at - 1]) || text[at - 1] == '_');
    text.remove_prefix(at + key.size());
    const std::size_t next = text.find_first_not_of("\"'”’ \t\r\n");
    if (begins_word && next != std::string_view::npos && text[next] == ':') return true;
  }
}

Error json_syntax_error(std::string_view text, std::size_t offset, const std::string& cause,
                        const std::string& source) {
  constexpr std::size_t shown_before = 50;
  constexpr std::size_t shown_after = 24;
  const std::string hint = usual_mistake(text.substr(0, offset), text.substr(offset), cause);
  // A text that ends too soon does so after its last word.
  if (offset >= text.size()) offset = text.find_last_not_of(json_space) + 1;
  const std::size_t line_start = text.substr(0, offset).find_last_of("\r\n") + 1;
  const std::size_t line_end = std::min(text.find_first_of("\r\n", offset), text.size());
  std::size_t from = std::max(line_start + shown_before, offset) - shown_before;
  while (from < offset && is_continuation_byte(text[from])) ++from;
  std::size_t to = std::min(offset + shown_after, line_end);
  while (to > offset && to < line_end && is_continuation_byte(text[to])) --to;
  const auto shown = [&](std::size_t begin, std::size_t end) {
    std::string part(text.substr(begin, end - begin));
    std::ranges::replace(part, '\t', ' ');
    return printable(part);
  };
  const std::string before = (from > line_start ? "..." : "") + shown(from, offset);
  return {ErrorCode::malformed,
          fmt::format("not valid JSON at column {}: {}{}{}\n  {}{}{}\n  {}^",
                      characters_in(text.substr(line_start, offset - line_start)) + 1, cause,
                      hint.empty() ? "" : "; ", hint, before, shown(offset, to),
                      to < line_end ? "..." : "", std::string(characters_in(before), ' ')),
          source, reading::line_at(text, text.data() + offset)};
}

}  // namespace inertia
