#include <optional>
#include <utility>

#include <fmt/core.h>

#include "io/pages.hpp"
#include "mesh_io/chunks.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/names.hpp"
#include "mesh_io/scanner.hpp"
#include "mesh_io/stl.hpp"

namespace inertia::reading {
namespace {

/// Exporters glue the name to the keyword, too.
bool opens_solid(std::string_view word) { return is_keyword(word.substr(0, 5), "solid"); }

struct StlChunk {
  Mesh mesh;
  DecimalMarks marks;
  Defects short_faces;
  NameChanges names;
  /// Whether "endsolid" came after the last facet and the last "solid". Empty without any of them.
  std::optional<bool> closed;
};

/// Goes by words, not by lines, except that a name ends with its line.
class TextStlParser {
 public:
  TextStlParser(std::string_view text, StlChunk& chunk, bool whole)
      : scanner_(text), chunk_(chunk), whole_(whole) {}

  void parse() {
    while (scanner_.more()) {
      const std::string_view word = scanner_.word();
      if (is_keyword(word, "facet")) {
        facet(word.data());
      } else if (opens_solid(word)) {
        chunk_.closed = false;
        skip_name();
        name_next_faces({word.substr(5).data(), scanner_.position()});
      } else if (is_keyword(word.substr(0, 8), "endsolid") || is_pair(word, "end", "solid")) {
        chunk_.closed = true;
        skip_name();
        name_next_faces("");
      } else if (is_keyword(word, "color")) {
        scanner_.skip_numbers();
      } else if (whole_ && chunk_.closed == true &&
                 !mentions({word.data(), text_end()}, "vertex")) {
        Defects{1, word.data()}.report(chunk_.mesh, scanner_.text(), "trailing_data",
                                       "what follows the last 'endsolid' was ignored");
        // The file may end within the first word of the next body.
        if (is_keyword(word, std::string_view("solid").substr(0, word.size())))
          chunk_.closed = scanner_.more();
        break;
      } else {
        fail_expecting("'facet' or 'endsolid'", word);
      }
    }
    chunk_.marks = scanner_.marks();
  }

 private:
  const char* text_end() const { return scanner_.text().data() + scanner_.text().size(); }

  /// Whether `word` and the next are the two keywords, written apart or as one. Takes the second.
  bool is_pair(std::string_view word, std::string_view first, std::string_view second) {
    if (!is_keyword(word.substr(0, first.size()), first)) return false;
    if (word.size() > first.size()) return is_keyword(word.substr(first.size()), second);
    Scanner ahead = scanner_;
    if (!ahead.more() || !is_keyword(ahead.word(), second)) return false;
    scanner_ = ahead;
    return true;
  }

  /// Stops early at "facet normal", for a file that is all on one line.
  void skip_name() {
    while (scanner_.more_on_line()) {
      Scanner ahead = scanner_;
      if (is_keyword(ahead.word(), "facet") && is_keyword(ahead.next_word(), "normal")) return;
      scanner_.word();
    }
    if (scanner_.rest().starts_with('#')) scanner_.skip_line();
  }

  void name_next_faces(std::string_view name) {
    chunk_.names.add(NamedFaces::Kind::object, name, chunk_.mesh.face_count());
  }

  void move_within_facet() {
    if (!scanner_.more()) scanner_.fail("the file ends within a facet");
  }

  std::string_view word_in_facet() {
    move_within_facet();
    return scanner_.word();
  }

  /// The normal is not used, and comes in every spelling of NaN, or not at all.
  void skip_to_loop() {
    for (int skipped = 0;; ++skipped) {
      const std::string_view word = word_in_facet();
      if (is_pair(word, "outer", "loop")) return;
      if (skipped == 4 || is_keyword(word, "vertex")) fail_expecting("'outer loop'", word);
    }
  }

  void facet(const char* start) {
    skip_to_loop();
    Mesh& mesh = chunk_.mesh;
    const std::size_t before = mesh.vertices.size();
    std::string_view word = word_in_facet();
    for (; is_keyword(word, "vertex"); word = word_in_facet()) {
      Vector3 point;
      for (double& coordinate : point) {
        if (!scanner_.more_on_line()) move_to_wrapped_coordinate();
        coordinate = scanner_.coordinate();
      }
      mesh.corners.push_back(mesh.vertices.size());
      mesh.vertices.push_back(point);
    }
    if (!is_pair(word, "end", "loop")) fail_expecting("'vertex' or 'endloop'", word);
    word = word_in_facet();
    if (!is_pair(word, "end", "facet")) fail_expecting("'endfacet'", word);
    if (!close_face(mesh, mesh.vertices.size() - before)) {
      mesh.vertices.resize(before);
      chunk_.short_faces.add(start);
    }
    chunk_.closed = false;
  }

  void move_to_wrapped_coordinate() {
    const Scanner line_end = scanner_;
    move_within_facet();
    if (!starts_like_number(scanner_.rest())) line_end.fail("a vertex needs 3 coordinates");
  }

  [[noreturn]] void fail_expecting(std::string_view expected, std::string_view found) const {
    scanner_.fail(fmt::format("expected {}, but {} {}", expected,
                              scanner_.rest().empty() ? "the file ends with" : "found",
                              quote(found)));
  }

  Scanner scanner_;
  StlChunk& chunk_;
  bool whole_;
};

std::optional<StlChunk> parse_stl_in_chunks(const Input& input) {
  StlChunk all;
  // A facet rarely takes under 120 bytes.
  reserve_large(all.mesh.vertices, input.content.size() / 40);
  reserve_large(all.mesh.corners, input.content.size() / 40);
  const auto parse = [](std::string_view text, StlChunk& chunk) {
    chunk = {.mesh = recycled(std::move(chunk.mesh))};
    TextStlParser(text, chunk, false).parse();
  };
  const auto merge = [&](StlChunk& chunk) {
    const std::size_t before = all.mesh.corners.size();
    all.names.append(std::move(chunk.names), all.mesh.face_count());
    append(all.mesh, chunk.mesh);
    number_corners(all.mesh, before);
    all.marks += chunk.marks;
    all.short_faces += chunk.short_faces;
    if (chunk.closed) all.closed = chunk.closed;
  };
  if (!parse_in_chunks<StlChunk>(input, input.content, "facet", parse, merge)) return std::nullopt;
  return all;
}

}  // namespace

bool begins_as_text_stl(std::string_view text) {
  Scanner scanner(text);
  scanner.more();
  const std::string_view word = scanner.word();
  return opens_solid(word) || is_keyword(word, "facet");
}

Mesh read_text_stl(const Input& input) {
  std::optional<StlChunk> all;
  if (input.is_large()) all = parse_stl_in_chunks(input);
  if (!all) TextStlParser(input.content, all.emplace(), true).parse();
  all->marks.report(all->mesh, input.content);
  report_short_faces(all->short_faces, all->mesh, input.content);
  all->names.report(all->mesh);
  if (all->closed != true) {
    all->mesh.incomplete = true;
    all->mesh.findings.push_back(
        {"missing_end", "the last solid has no 'endsolid': the file may be cut short"});
  }
  return std::move(all->mesh);
}

}  // namespace inertia::reading
