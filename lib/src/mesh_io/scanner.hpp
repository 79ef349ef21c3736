#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <fast_float/fast_float.h>

#include <inertia/mesh.hpp>

#include "io/text.hpp"
#include "mesh_io/digits.hpp"

namespace inertia::reading {

/// How often something occurred in a text, and where first.
struct Defects {
  std::size_t count = 0;
  const char* first = nullptr;

  void add(const char* position) { *this += {1, position}; }
  void operator+=(const Defects& later) {
    if (count == 0) first = later.first;
    count += later.count;
  }
  /// Adds a finding that gives the line and the count, unless there was nothing.
  void report(Mesh& mesh, std::string_view text, const char* code, std::string_view what) const;
};

/// The finding for faces of under three corners.
void report_short_faces(const Defects& faces, Mesh& mesh, std::string_view text);

/// How the coordinates were written. Only a whole file tells what its commas mean.
struct DecimalMarks {
  Defects commas;
  bool point = false;
  /// Some comma cannot be one that groups thousands, as that in 1,250 could.
  bool surely_decimal_comma = false;

  void operator+=(const DecimalMarks& later);
  /// Adds a finding for decimal commas, or throws if they could mean something else.
  void report(Mesh& mesh, std::string_view text) const;
};

/// Takes words and numbers from a text. `#` begins a comment, and a backslash at a line's end
/// continues the line. Only the functions that say so move on to another line.
/// What runs for every word is forced inline.
class Scanner {
 public:
  explicit Scanner(std::string_view text)
      : begin_(text.data()), at_(begin_), end_(begin_ + text.size()) {}

  const char* position() const { return at_; }
  std::string_view text() const { return {begin_, end_}; }
  std::string_view rest() const { return {at_, end_}; }
  const DecimalMarks& marks() const { return marks_; }

  void skip(std::size_t bytes) { at_ += bytes; }

  /// Moves to the next word of this line, if there is one.
  [[gnu::always_inline]] bool more_on_line() {
    // Nearly always there is one space and a word, or else the line's end.
    if (end_ - at_ >= 2) {
      const char* next = *at_ == ' ' ? at_ + 1 : at_;
      if (is_plain(*next) || is_line_end(*next)) {
        at_ = next;
        return is_plain(*next);
      }
    }
    return more_after_any_blanks();
  }

  /// Moves to the next word of this or a later line, if there is one.
  [[gnu::always_inline]] bool more() {
    while (!more_on_line()) {
      if (at_ == end_) return false;
      if (*at_ == '#') {
        skip_line();
      } else {
        ++at_;
      }
    }
    return true;
  }

  /// Moves to this line's end, and says whether a backslash asks to continue it.
  bool skip_line();

  /// Moves from a line's end to the start of the next.
  void skip_line_end() { at_ += rest().starts_with("\r\n") ? 2 : rest().substr(0, 1).size(); }

  /// Takes the word here; empty if there is none.
  [[gnu::always_inline]] std::string_view word() {
    const char* stop = at_;
    while (!ends_word(stop)) ++stop;
    return {std::exchange(at_, stop), stop};
  }

  /// Takes the next word of this line; empty if there is none.
  std::string_view next_word() { return more_on_line() ? word() : std::string_view(); }

  /// Takes the word here as a finite number.
  [[gnu::always_inline]] double coordinate() {
    double value = 0;
    if (reads_digits_at_once && end_ - at_ >= short_decimal_room) {
      if (const char* stop = short_decimal(at_, value); stop != nullptr && ends_word(stop)) {
        marks_.point = true;
        at_ = stop;
        return value;
      }
    }
    const char* start = at_ + (end_ - at_ > 1 && *at_ == '+' && is_digit(at_[1]) ? 1 : 0);
    const auto parsed = fast_float::from_chars(start, end_, value);
    if (parsed.ec != std::errc() || !ends_word(parsed.ptr) || !std::isfinite(value)) {
      return unusual_coordinate();
    }
    marks_.point = marks_.point || std::find(at_, parsed.ptr, '.') != parsed.ptr;
    at_ = parsed.ptr;
    return value;
  }

  /// Takes the next three words of this line as coordinates.
  Vector3 point() {
    Vector3 result;
    for (int axis = 0; axis < 3; ++axis) {
      if (!more_on_line()) fail_for_missing_coordinate(axis);
      result[axis] = coordinate();
    }
    return result;
  }

  /// Takes a whole number of at most 18 digits, which may be followed by a slash.
  [[gnu::always_inline]] std::int64_t integer() {
    if (!reads_digits_at_once || end_ - at_ < 9) return long_integer();
    const auto [value, count] = leading_digits(at_);
    if (count == 0 || !ends_integer(at_ + count)) return long_integer();
    at_ += count;
    return value;
  }

  /// Takes the rest of the line if it is just like " 1 2 3", with each index from `lowest` to
  /// `highest`. Most faces are.
  [[gnu::always_inline]] bool plain_triangle(std::int64_t lowest, std::int64_t highest,
                                             std::array<std::uint32_t, 3>& indices) {
    if (!reads_digits_at_once || end_ - at_ < 28) return false;
    const char* p = at_;
    for (std::uint32_t& index : indices) {
      const auto [value, count] = leading_digits(p + 1);
      if (*p != ' ' || count == 0 || value < lowest || value > highest) return false;
      index = value;
      p += 1 + count;
    }
    if (!is_line_end(*p)) return false;
    at_ = p;
    return true;
  }

  /// Skips the numbers left on this line, such as colours, and counts them. They need not be
  /// finite, but any other word could be a statement that lost its line break.
  std::size_t skip_numbers();

  /// Throws an Error for the line at hand.
  [[noreturn]] void fail(const std::string& cause, ErrorCode code = ErrorCode::malformed) const;

 private:
  /// Whether a character is surely part of a word.
  static bool is_plain(char c) { return static_cast<unsigned char>(c) > '#' && c != '\\'; }
  [[gnu::always_inline]] bool ends_word(const char* p) const {
    if (p == end_ || *p == ' ' || is_line_end(*p)) return true;
    if (is_plain(*p)) return false;
    return *p == '#' || *p == '\\' ? is_word_end_mark(p) : is_blank(*p);
  }
  [[gnu::always_inline]] bool ends_integer(const char* p) const {
    return ends_word(p) || *p == '/';
  }
  bool more_after_any_blanks();
  std::int64_t long_integer();
  bool is_word_end_mark(const char* p) const;
  const char* after_continuation(const char* backslash) const;
  double unusual_coordinate();
  std::int64_t unusual_integer();
  [[noreturn]] void fail_for_missing_coordinate(int found) const;

  const char* begin_;
  const char* at_;
  const char* end_;
  DecimalMarks marks_;
};

}  // namespace inertia::reading
