#include "mesh_io/scanner.hpp"

#include <charconv>
#include <cstring>
#include <optional>

#include <fmt/core.h>

namespace inertia::reading {
namespace {

/// Leaves room for sums and small multiples.
constexpr std::int64_t integer_limit = 1'000'000'000'000'000'000;

/// A number in any spelling: with a plus sign, a typeset minus, a decimal comma or Fortran's D.
std::optional<double> spelled_number(std::string_view word) {
  constexpr std::string_view typeset_minus = "\xE2\x88\x92";
  std::string plain;
  if (word.starts_with(typeset_minus)) {
    plain = "-";
    word.remove_prefix(typeset_minus.size());
  } else if (word.starts_with('+') && !word.starts_with("+-")) {
    word.remove_prefix(1);
  }
  // "1, 2, 3" and "1 ,2 ,3" are lists.
  if (word.starts_with(',') || word.ends_with(',')) return std::nullopt;
  for (const char c : word) {
    if (c == ',') {
      plain += '.';
    } else {
      plain += to_lower(c) == 'd' ? 'e' : c;
    }
  }
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto parsed = fast_float::from_chars(plain.data(), end, value);
  if (parsed.ec == std::errc::invalid_argument || parsed.ptr != end) return std::nullopt;
  return value;
}

/// "1.#INF" and "-nan(ind)" are how Microsoft's C library prints them.
bool spells_non_finite(std::string_view word) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  return word.starts_with("1.#") || word.starts_with("1,#") ||
         is_keyword(word.substr(0, 3), "nan") || is_keyword(word, "inf") ||
         is_keyword(word, "infinity");
}

bool could_group_thousands(std::string_view word, char mark) {
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::size_t at = word.find(mark);
  return at >= 1 && at <= 3 && word.size() == at + 4 && word.front() != '0' &&
         std::all_of(word.begin() + at + 1, word.end(), is_digit);
}

std::string not_a(std::string_view kind, std::string_view word) {
  const bool comma = word.find(',') != std::string_view::npos;
  return fmt::format("{} is not a {}{}", quote(word), kind,
                     comma ? ": part numbers with spaces, and write them without commas" : "");
}

/// Whether any of eight bytes is CR or below, as every line end is.
bool may_hold_line_end(const char* bytes) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t block = 0;
  std::memcpy(&block, bytes, sizeof block);
  return ((block - ones * ('\r' + 1)) & ~block & (ones * 0x80)) != 0;
}

}  // namespace

void Defects::report(Mesh& mesh, std::string_view text, const char* code,
                     std::string_view what) const {
  if (count == 0) return;
  const std::string others = count > 1 ? fmt::format(" and {} more", count - 1) : "";
  mesh.findings.push_back(
      {code, fmt::format("{} (line {}{})", what, line_at(text, first), others)});
}

void report_short_faces(const Defects& faces, Mesh& mesh, std::string_view text) {
  faces.report(mesh, text, "short_faces", "faces of fewer than 3 corners were left out");
}

void DecimalMarks::operator+=(const DecimalMarks& later) {
  commas += later.commas;
  point = point || later.point;
  surely_decimal_comma = surely_decimal_comma || later.surely_decimal_comma;
}

void DecimalMarks::report(Mesh& mesh, std::string_view text) const {
  if (commas.count > 0 && (point || !surely_decimal_comma)) {
    const std::string word = quote(Scanner(text.substr(commas.first - text.data())).word());
    throw Error(
        ErrorCode::malformed,
        fmt::format("the comma in {} is ambiguous, as {}; write numbers without commas", word,
                    point ? "other coordinates have a decimal point"
                          : "it could mark decimals or thousands"),
        {}, line_at(text, commas.first));
  }
  commas.report(mesh, text, "decimal_commas", "commas in coordinates were read as decimal points");
}

bool Scanner::skip_line() {
  const char* start = at_;
  const char* p = at_;
  while (end_ - p >= 8 && !may_hold_line_end(p)) p += 8;
  while (p != end_ && !is_line_end(*p)) ++p;
  at_ = p;
  while (p != start && is_blank(p[-1])) --p;
  return p != start && p[-1] == '\\';
}

std::size_t Scanner::skip_numbers() {
  std::size_t count = 0;
  for (; more_on_line(); ++count) {
    const std::string_view extra = word();
    if (!starts_like_number(extra) && !spells_non_finite(extra)) fail(not_a("number", extra));
  }
  return count;
}

void Scanner::fail(const std::string& cause, ErrorCode code) const {
  // At the end of the text, the last line that holds anything is at fault.
  const char* position = at_ == end_ ? begin_ + without_padding(text()).size() : at_;
  throw Error(code, cause, {}, line_at(text(), position));
}

bool Scanner::is_word_end_mark(const char* p) const {
  if (*p == '\\') return after_continuation(p) != nullptr;
  // "1.#INF" must not pass as 1 and a comment.
  return p == begin_ || (p[-1] != '.' && p[-1] != ',') || p + 1 == end_ || !is_letter(p[1]);
}

const char* Scanner::after_continuation(const char* backslash) const {
  const char* p = std::find_if_not(backslash + 1, end_, is_blank);
  if (p == end_) return p;
  if (!is_line_end(*p)) return nullptr;
  return p + (std::string_view(p, end_).starts_with("\r\n") ? 2 : 1);
}

bool Scanner::more_after_any_blanks() {
  while (true) {
    at_ = std::find_if_not(at_, end_, [](char c) { return is_blank(c); });
    if (at_ == end_) return false;
    const char* next_line = *at_ == '\\' ? after_continuation(at_) : nullptr;
    if (next_line == nullptr) return !is_line_end(*at_) && *at_ != '#';
    at_ = next_line;
  }
}

std::int64_t Scanner::long_integer() {
  std::int64_t value = 0;
  const auto parsed = std::from_chars(at_, end_, value);
  const bool too_long = value <= -integer_limit || value >= integer_limit;
  if (parsed.ec != std::errc() || too_long || !ends_integer(parsed.ptr)) {
    return unusual_integer();
  }
  at_ = parsed.ptr;
  return value;
}

double Scanner::unusual_coordinate() {
  const std::string_view spelling = word();
  const std::optional<double> value = spelled_number(spelling);
  if (spells_non_finite(spelling)) fail("the coordinate " + quote(spelling) + " is not finite");
  if (!value) fail(not_a("number", spelling));
  if (!std::isfinite(*value)) {
    fail("the coordinate " + quote(spelling) + " is too large to be a finite double",
         ErrorCode::out_of_range);
  }
  if (spelling.find(',') != std::string_view::npos) {
    marks_.commas.add(spelling.data());
    if (!could_group_thousands(spelling, ',')) marks_.surely_decimal_comma = true;
  } else if (spelling.find('.') != std::string_view::npos) {
    marks_.point = true;
  }
  return *value;
}

// Scripts that keep indices in an array of floats write 3.0 or 3.000000e+00.
std::int64_t Scanner::unusual_integer() {
  const std::string_view whole = word();
  const std::string_view spelling = whole.substr(0, whole.find('/'));
  const std::optional<double> value = spelled_number(spelling);
  if (!value || *value != std::trunc(*value) || spelling.find(',') != std::string_view::npos ||
      could_group_thousands(spelling, '.')) {
    fail(not_a("whole number", whole));
  }
  if (std::abs(*value) >= static_cast<double>(integer_limit)) {
    fail(quote(spelling) + " is too large for an index or a count", ErrorCode::out_of_range);
  }
  at_ = spelling.data() + spelling.size();
  return static_cast<std::int64_t>(*value);
}

void Scanner::fail_for_missing_coordinate(int found) const {
  if (at_ == end_) fail("the file ends within a vertex");
  fail(fmt::format("a vertex needs 3 coordinates, but this one has {}", found));
}

}  // namespace inertia::reading
