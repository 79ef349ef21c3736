#include "mesh_io/obj.hpp"

#include <array>
#include <optional>
#include <utility>

#include <fmt/core.h>

#include "io/pages.hpp"
#include "mesh_io/chunks.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/names.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

/// Statements that add nothing to a surface, the most frequent first. The last are extensions:
/// vertex colours, skin weights, subdivision tags and materials within the file.
constexpr auto harmless_statements = std::to_array<std::string_view>(
    {"vn",    "vt",     "s",        "g",        "o",          "usemtl",    "mtllib", "l",
     "p",     "vp",     "mg",       "usemap",   "maplib",     "lod",       "bevel",  "ctech",
     "stech", "cstype", "c_interp", "d_interp", "shadow_obj", "trace_obj", "deg",    "bmat",
     "step",  "curv",   "curv2",    "parm",     "trim",       "hole",      "scrv",   "sp",
     "end",   "con",    "vc",       "vw",       "t",          "newmtl",    "ka",     "kd",
     "ks",    "ke",     "tf",       "ns",       "ni",         "d",         "tr",     "illum"});

bool is_harmless(std::string_view keyword) {
  return std::any_of(harmless_statements.begin(), harmless_statements.end(),
                     [&](std::string_view known) { return is_keyword(keyword, known); });
}

bool is_vertex(std::string_view keyword) { return is_keyword(keyword, "v"); }
bool is_face(std::string_view keyword) {
  return is_keyword(keyword, "f") || is_keyword(keyword, "fo");
}

std::optional<NamedFaces::Kind> kind_named_by(std::string_view keyword) {
  if (is_keyword(keyword, "o")) return NamedFaces::Kind::object;
  if (is_keyword(keyword, "g")) return NamedFaces::Kind::group;
  if (is_keyword(keyword, "usemtl")) return NamedFaces::Kind::material;
  return std::nullopt;
}

/// Whether an unknown statement is likely a damaged vertex or face: "v1 2 3", "vv 1 2 3", "1 2 3".
bool resembles_geometry(std::string_view keyword, Scanner scanner) {
  const bool glued = keyword.size() > 1 && !is_letter(keyword[1]) && keyword[1] != '_' &&
                     (is_vertex(keyword.substr(0, 1)) || is_face(keyword.substr(0, 1)));
  if (glued || std::any_of(keyword.begin(), keyword.end(), is_control)) return true;
  int numbers = starts_like_number(keyword) ? 1 : 0;
  while (numbers < 3 && starts_like_number(scanner.next_word())) ++numbers;
  return numbers == 3;
}

/// Skips a statement and its continuation lines. A folder's name may end in a backslash too, so a
/// vertex or a face is never taken for a continuation.
void skip_statement(Scanner& scanner) {
  while (scanner.skip_line()) {
    scanner.skip_line_end();
    const std::string_view next = Scanner(scanner).next_word();
    if (next.empty() || is_vertex(next) || is_face(next) || is_keyword(next, "surf")) return;
  }
}

struct ObjRemarks {
  DecimalMarks marks;
  Defects weights;
  Defects short_faces;
  Defects unknown;

  void operator+=(const ObjRemarks& later) {
    marks += later.marks;
    weights += later.weights;
    short_faces += later.short_faces;
    unknown += later.unknown;
  }

  void report(Mesh& mesh, std::string_view text) const {
    marks.report(mesh, text);
    weights.report(mesh, text, "extra_coordinates",
                   "a vertex's fourth number is not 1; it was ignored, as a weight for curves");
    report_short_faces(short_faces, mesh, text);
    if (unknown.count == 0) return;
    const std::string_view first = Scanner(text.substr(unknown.first - text.data())).word();
    unknown.report(mesh, text, "unknown_statements",
                   "unknown statements were skipped, such as " + quote(first));
  }
};

struct ObjChunk {
  Mesh mesh;
  ObjRemarks remarks;
  NameChanges names;
  /// The corners that count from this chunk's first vertex (modulo 2^32), not from the file's.
  std::vector<std::uint32_t> relative_corners;
  /// How many vertices the faces need before this chunk, and in the whole file.
  std::int64_t needed_before = 0;
  std::int64_t needed_in_all = 0;
};

class ObjParser {
 public:
  /// With the number of vertices, `text` is the whole file and indices are checked at once.
  ObjParser(std::string_view text, ObjChunk& chunk, std::optional<std::int64_t> vertex_count = {})
      : scanner_(text),
        chunk_(chunk),
        whole_(vertex_count.has_value()),
        highest_index_(vertex_count.value_or(most_elements)) {}

  void parse() {
    while (scanner_.more()) {
      const std::string_view keyword = scanner_.word();
      if (is_vertex(keyword)) {
        vertex();
      } else if (is_face(keyword)) {
        face(keyword.data());
      } else {
        other(keyword);
      }
    }
    chunk_.remarks.marks = scanner_.marks();
  }

 private:
  void vertex() {
    chunk_.mesh.vertices.push_back(scanner_.point());
    if (!scanner_.more_on_line()) return;
    Scanner fourth = scanner_;
    const std::size_t count = 3 + scanner_.skip_numbers();
    if (count == 4) {
      if (fourth.coordinate() != 1) chunk_.remarks.weights.add(fourth.position());
    } else if (count != 6 && count != 7) {
      scanner_.fail(fmt::format("a vertex has 3, 4, 6 or 7 numbers, but this one has {}", count));
    }
  }

  void face(const char* start) {
    if (std::array<std::uint32_t, 3> indices; scanner_.plain_triangle(1, highest_index_, indices)) {
      for (const std::uint32_t index : indices) {
        chunk_.needed_in_all = std::max<std::int64_t>(chunk_.needed_in_all, index);
        const std::uint32_t corner = index - 1;
        chunk_.mesh.corners.push_back(corner);
      }
      close_face(chunk_.mesh, 3);
      return;
    }
    std::size_t count = 0;
    const std::size_t relative_before = chunk_.relative_corners.size();
    for (; scanner_.more_on_line(); ++count) {
      const std::int64_t index = scanner_.integer();
      if (index > 0 && index <= highest_index_) {
        chunk_.needed_in_all = std::max(chunk_.needed_in_all, index);
        chunk_.mesh.corners.push_back(static_cast<std::uint32_t>(index - 1));
      } else {
        relative_corner(index);
      }
      if (scanner_.rest().starts_with('/')) skip_texture_and_normal();
    }
    if (close_face(chunk_.mesh, count)) return;
    if (scanner_.rest().empty()) scanner_.fail("the file ends within a face");
    chunk_.relative_corners.resize(relative_before);
    chunk_.remarks.short_faces.add(start);
  }

  /// Anything else in the word, as in "1/1,2/2", could hide a corner.
  void skip_texture_and_normal() {
    const std::string_view tail = scanner_.word();
    if (!std::all_of(tail.begin(), tail.end(),
                     [](char c) { return is_digit(c) || c == '/' || c == '-' || c == '+'; })) {
      scanner_.fail(quote(tail) + " is not a corner's texture and normal index");
    }
  }

  void relative_corner(std::int64_t index) {
    if (index == 0) scanner_.fail("a face names vertex 0, but OBJ counts from 1");
    if (index > 0) {
      scanner_.fail(fmt::format("a face names vertex {}, but the file has {} vertices", index,
                                highest_index_));
    }
    const auto before = static_cast<std::int64_t>(chunk_.mesh.vertices.size());
    if (whole_ && before + index < 0) {
      scanner_.fail(fmt::format("a face names vertex {}, but only {} vertices come before it",
                                index, before));
    }
    chunk_.needed_before = std::max(chunk_.needed_before, -index - before);
    if (!whole_) chunk_.relative_corners.push_back(chunk_.mesh.corners.size());
    chunk_.mesh.corners.push_back(static_cast<std::uint32_t>(before + index));
  }

  void other(std::string_view keyword) {
    if (!is_harmless(keyword)) {
      refuse_if_geometry(keyword);
      chunk_.remarks.unknown.add(keyword.data());
    }
    const char* start = scanner_.position();
    skip_statement(scanner_);
    if (const auto kind = kind_named_by(keyword)) {
      chunk_.names.add(*kind, {start, scanner_.position()}, chunk_.mesh.face_count());
    }
  }

  void refuse_if_geometry(std::string_view keyword) const {
    for (const std::string_view surface : {"surf", "bsp", "bzp", "cdp"}) {
      if (!is_keyword(keyword, surface)) continue;
      scanner_.fail("free-form surfaces (NURBS, Bezier) are not supported; export them as polygons",
                    ErrorCode::unsupported_format);
    }
    if (keyword == "call") {
      scanner_.fail("'call', which includes another file, is not supported",
                    ErrorCode::unsupported_format);
    }
    if (resembles_geometry(keyword, scanner_)) {
      scanner_.fail(quote(keyword) + " is no OBJ statement, and may be a damaged vertex or face");
    }
  }

  Scanner scanner_;
  ObjChunk& chunk_;
  bool whole_;
  std::int64_t highest_index_;
};

std::optional<ObjChunk> parse_obj_in_chunks(const Input& input) {
  ObjChunk all;
  // Generous guesses; the arrays still grow if the lines are very short.
  reserve_large(all.mesh.vertices, input.content.size() / 24);
  reserve_large(all.mesh.corners, input.content.size() / 6);
  const auto parse = [](std::string_view text, ObjChunk& chunk) {
    chunk = {.mesh = recycled(std::move(chunk.mesh))};
    ObjParser(text, chunk).parse();
  };
  const auto merge = [&](ObjChunk& chunk) {
    const auto before = static_cast<std::int64_t>(all.mesh.vertices.size());
    for (const std::uint32_t corner : chunk.relative_corners) chunk.mesh.corners[corner] += before;
    all.names.append(std::move(chunk.names), all.mesh.face_count());
    append(all.mesh, chunk.mesh);
    all.remarks += chunk.remarks;
    all.needed_before = std::max(all.needed_before, chunk.needed_before - before);
    all.needed_in_all = std::max(all.needed_in_all, chunk.needed_in_all);
  };
  if (!parse_in_chunks<ObjChunk>(input, input.content, {}, parse, merge) || all.needed_before > 0 ||
      std::cmp_greater(all.needed_in_all, all.mesh.vertices.size())) {
    return std::nullopt;
  }
  return all;
}

ObjChunk parse_obj_in_one_go(std::string_view text) {
  // A face may come before its vertices, so they are counted first.
  std::int64_t vertex_count = 0;
  for (Scanner scanner(text); scanner.more(); scanner.skip_line()) {
    if (is_vertex(scanner.word())) ++vertex_count;
  }
  ObjChunk all;
  ObjParser(text, all, vertex_count).parse();
  return all;
}

}  // namespace

bool has_obj_geometry(std::string_view text) {
  for (Scanner scanner(text); scanner.more(); scanner.skip_line()) {
    const std::string_view keyword = scanner.word();
    if ((is_vertex(keyword) || is_face(keyword)) && starts_like_number(scanner.next_word())) {
      return true;
    }
  }
  return false;
}

bool begins_as_obj(std::string_view text) {
  Scanner scanner(text);
  scanner.more();
  const std::string_view keyword = scanner.word();
  return is_vertex(keyword) || is_face(keyword) || is_harmless(keyword);
}

Mesh read_obj(const Input& input) {
  std::optional<ObjChunk> all;
  if (input.is_large()) all = parse_obj_in_chunks(input);
  if (!all) all = parse_obj_in_one_go(input.content);
  all->remarks.report(all->mesh, input.content);
  all->names.report(all->mesh);
  return std::move(all->mesh);
}

}  // namespace inertia::reading
