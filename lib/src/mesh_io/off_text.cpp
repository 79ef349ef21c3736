#include <array>
#include <utility>

#include <fmt/core.h>

#include "io/pages.hpp"
#include "mesh_io/chunks.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/off.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

struct OffHeader {
  OffKeyword keyword;
  std::size_t vertex_count = 0;
  std::size_t face_count = 0;
  /// How many words the first vertex's line has.
  std::size_t first_line_width = 0;

  /// No vertex has more numbers than one of STCN4OFF.
  bool may_be_one_to_a_line() const { return first_line_width <= 13; }
};

std::size_t take_off_count(Scanner& scanner) {
  if (!scanner.more()) scanner.fail("the file ends within its header");
  if (!starts_like_number(scanner.rest())) {
    scanner.fail("expected the counts of vertices and faces, but found " + quote(scanner.word()));
  }
  const std::int64_t count = scanner.integer();
  if (count < 0) scanner.fail("a count in the header is negative");
  return count;
}

OffHeader take_off_header(Scanner& scanner) {
  OffHeader header{.keyword = find_off_keyword(scanner.text()).value_or(OffKeyword{})};
  scanner.skip(header.keyword.end);
  if (header.keyword.states_dimension) {
    const std::size_t dimension = take_off_count(scanner);
    if (dimension != 3) scanner.fail(off_dimension_fault(dimension), ErrorCode::unsupported_format);
  }
  header.vertex_count = take_off_count(scanner);
  const bool one_to_a_line = !scanner.more_on_line();
  header.face_count = take_off_count(scanner);
  // The count of edges means nothing, and some programs leave it out.
  if (one_to_a_line ? scanner.more() : scanner.more_on_line()) scanner.integer();
  if (header.vertex_count > most_elements) {
    scanner.fail("the header's count of vertices is past the limit of 2^32 - 1",
                 ErrorCode::out_of_range);
  }
  scanner.more();
  for (Scanner line = scanner; !line.next_word().empty();) ++header.first_line_width;
  return header;
}

struct OffChunk {
  Mesh mesh;
  DecimalMarks marks;
  Defects short_faces;
  Defects straddling_faces;
  /// Vertices with just one number more than the keyword announces: too few for a colour.
  Defects extra_coordinates;

  std::size_t faces_read() const { return mesh.face_count() + short_faces.count; }
};

/// A colour has no stated length, so only a line's end tells where it stops. Where line breaks fall
/// anywhere, faces can have no colours, and the counts must fit exactly.
enum class OffLayout { one_to_a_line, free };

class OffParser {
 public:
  OffParser(const Scanner& scanner, const OffHeader& header, OffLayout layout, OffChunk& chunk)
      : scanner_(scanner), header_(header), free_(layout == OffLayout::free), chunk_(chunk) {}

  /// For a chunk that holds nothing but vertices, or nothing but faces.
  void parse_section(bool vertices) {
    while (scanner_.more()) vertices ? vertex() : face();
    chunk_.marks = scanner_.marks();
  }

  void parse_all() {
    for (std::size_t i = 0; i < header_.vertex_count; ++i) {
      if (!scanner_.more()) scanner_.fail(off_early_end_fault(i, header_.vertex_count, "vertices"));
      vertex();
    }
    for (std::size_t i = 0; i < header_.face_count; ++i) {
      if (!scanner_.more()) scanner_.fail(off_early_end_fault(i, header_.face_count, "faces"));
      face();
    }
    chunk_.marks = scanner_.marks();
    if (!scanner_.more()) return;
    if (free_) scanner_.fail("there are more numbers than the header's counts allow");
    surplus();
  }

 private:
  bool more_in_record() { return free_ ? scanner_.more() : scanner_.more_on_line(); }

  double next_coordinate() {
    if (!more_in_record()) fail_for_short("vertex");
    return scanner_.coordinate();
  }

  [[noreturn]] void fail_for_short(std::string_view record) const {
    if (!Scanner(scanner_).more()) scanner_.fail(fmt::format("the file ends within a {}", record));
    scanner_.fail(fmt::format("this {} has too few numbers", record));
  }

  void vertex() {
    Vector3 point;
    for (double& coordinate : point) coordinate = next_coordinate();
    std::size_t width = 3;
    if (header_.keyword.homogeneous) {
      point /= next_coordinate();
      if (!point.allFinite())
        scanner_.fail("divided by its fourth number, the vertex is not finite");
      ++width;
    }
    chunk_.mesh.vertices.push_back(point);
    if (free_) {
      for (; width < header_.keyword.vertex_width(); ++width) next_coordinate();
      return;
    }
    if (scanner_.more_on_line()) width += scanner_.skip_numbers();
    if (width == header_.keyword.vertex_width() + 1) {
      chunk_.extra_coordinates.add(scanner_.position());
    }
    if (width != header_.first_line_width && !header_.keyword.color) {
      scanner_.fail(fmt::format(
          "this vertex has {} numbers, but the first has {}; is the header's count of {} right?",
          width, header_.first_line_width, header_.vertex_count));
    }
  }

  void face() {
    const char* start = scanner_.position();
    const std::int64_t count = scanner_.integer();
    const std::int64_t highest = static_cast<std::int64_t>(header_.vertex_count) - 1;
    if (std::array<std::uint32_t, 3> indices;
        count == 3 && scanner_.plain_triangle(0, highest, indices)) {
      for (const std::uint32_t index : indices) chunk_.mesh.corners.push_back(index);
      close_face(chunk_.mesh, 3);
      return;
    }
    if (count < 0) scanner_.fail("a face's count of corners is negative");
    if (free_ && count < 3) scanner_.fail("a face has fewer than 3 corners");
    bool wrapped = false;
    for (std::int64_t i = 0; i < count; ++i) {
      if (!scanner_.more_on_line()) {
        if (!more_in_record()) fail_for_short("face");
        wrapped = true;
      }
      const std::int64_t index = scanner_.integer();
      if (static_cast<std::uint64_t>(index) >= header_.vertex_count) {
        scanner_.fail(off_index_fault(index, header_.vertex_count));
      }
      chunk_.mesh.corners.push_back(static_cast<std::uint32_t>(index));
    }
    if (!free_ && scanner_.more_on_line() && scanner_.skip_numbers() > 4) {
      scanner_.fail(fmt::format("this face has more numbers than {} corners and a colour", count));
    }
    // A face that lacks a corner, and so takes the next line's count for one, looks like this too.
    if (wrapped && scanner_.more_on_line()) chunk_.straddling_faces.add(start);
    if (!close_face(chunk_.mesh, count)) chunk_.short_faces.add(start);
  }

  /// What follows the last face that the header counts: more faces, or else a list of edges or a
  /// signature.
  void surplus() {
    Defects faces;
    while (scanner_.more() && is_whole_face(scanner_)) {
      faces.add(scanner_.position());
      face();
    }
    faces.report(chunk_.mesh, scanner_.text(), "wrong_count",
                 "faces beyond the header's count were read too");
    Defects others;
    for (; scanner_.more(); scanner_.skip_line()) {
      if (find_off_keyword(scanner_.rest()) || is_whole_face(scanner_)) {
        scanner_.fail("more geometry follows the mesh that the header counts");
      }
      // A face that lacks corners, where the count does not say how many faces there are.
      if (faces.count > 0 && starts_like_number(scanner_.rest())) chunk_.mesh.incomplete = true;
      others.add(scanner_.position());
    }
    others.report(chunk_.mesh, scanner_.text(), "trailing_data",
                  "lines after the last face were ignored");
  }

  static bool is_whole_face(Scanner line) {
    const std::string_view first = Scanner(line).word();
    if (first.size() > 9 || !std::all_of(first.begin(), first.end(), is_digit)) return false;
    const std::int64_t count = line.integer();
    std::int64_t found = 0;
    while (found < count && starts_like_number(line.next_word())) ++found;
    return count >= 3 && found == count;
  }

  Scanner scanner_;
  const OffHeader& header_;
  bool free_;
  OffChunk& chunk_;
};

/// Succeeds only for one vertex or face to a line, and as many as the header counts.
std::optional<OffChunk> parse_off_in_chunks(const Input& input, Scanner body,
                                            const OffHeader& header) {
  const std::string_view text = body.rest();
  for (std::size_t i = 0; i < header.vertex_count; ++i) {
    if (!body.more() || body.skip_line()) return std::nullopt;
  }
  OffChunk all;
  reserve_large(all.mesh.vertices, std::min(header.vertex_count, text.size() / 6));
  reserve_large(all.mesh.corners, std::min(4 * header.face_count, body.rest().size() / 2));
  const auto section = [&](std::string_view lines, bool vertices) {
    const auto parse = [&](std::string_view part, OffChunk& chunk) {
      chunk = {.mesh = recycled(std::move(chunk.mesh))};
      OffParser(Scanner(part), header, OffLayout::one_to_a_line, chunk).parse_section(vertices);
    };
    return parse_in_chunks<OffChunk>(input, lines, {}, parse, [&](const OffChunk& chunk) {
      append(all.mesh, chunk.mesh);
      all.marks += chunk.marks;
      all.short_faces += chunk.short_faces;
      all.extra_coordinates += chunk.extra_coordinates;
    });
  };
  if (!section({text.data(), body.position()}, true) || !section(body.rest(), false) ||
      all.mesh.vertices.size() != header.vertex_count || all.faces_read() != header.face_count) {
    return std::nullopt;
  }
  return all;
}

OffChunk parse_off_in_one_go(const Scanner& body, const OffHeader& header) {
  const auto parse = [&](OffLayout layout) {
    OffChunk all;
    OffParser(body, header, layout, all).parse_all();
    return all;
  };
  if (!header.may_be_one_to_a_line()) return parse(OffLayout::free);
  try {
    return parse(OffLayout::one_to_a_line);
  } catch (const Error& by_lines) {
    try {
      return parse(OffLayout::free);
    } catch (const Error&) {
      throw Error(by_lines);
    }
  }
}

}  // namespace

Mesh read_text_off(const Input& input) {
  Scanner body(input.content);
  const OffHeader header = take_off_header(body);
  std::optional<OffChunk> all;
  if (input.is_large() && header.may_be_one_to_a_line()) {
    all = parse_off_in_chunks(input, body, header);
  }
  if (!all) all = parse_off_in_one_go(body, header);
  all->marks.report(all->mesh, input.content);
  all->extra_coordinates.report(
      all->mesh, input.content, "extra_coordinates",
      "a vertex has a number that the keyword does not announce; it was ignored");
  all->straddling_faces.report(
      all->mesh, input.content, "irregular_lines",
      "a face runs on into the line of the next; line breaks were ignored");
  report_short_faces(all->short_faces, all->mesh, input.content);
  return std::move(all->mesh);
}

}  // namespace inertia::reading
