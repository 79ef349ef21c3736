#include "mesh_io/names.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

/// The words with one space between them. Exporters write "Material #25", so only a # that stands
/// alone or first begins a comment.
std::string tidy_name(std::string_view text) {
  const auto is_space = [](char c) { return is_blank(c) || is_line_end(c); };
  std::string name;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* begin = std::find_if_not(at, text.end(), is_space);
    at = std::find_if(begin, text.end(), is_space);
    std::string_view word(begin, at);
    if (word == "#" || (name.empty() && word.starts_with('#'))) break;
    const auto* next = std::find_if_not(at, text.end(), is_blank);
    if (word.ends_with('\\') && (next == text.end() || is_line_end(*next))) word.remove_suffix(1);
    if (!name.empty() && !word.empty()) name += ' ';
    name += word;
  }
  return name;
}

/// A face may be in several groups. The whole line counts too, since exporters write a name with
/// spaces as it is.
void add_named_faces(const NamedFaces& faces, Mesh& mesh) {
  if (faces.name.empty() || faces.begin == faces.end) return;
  mesh.names.push_back(faces);
  if (faces.kind != NamedFaces::Kind::group || faces.name.find(' ') == std::string::npos) return;
  for (std::size_t start = 0; start < faces.name.size();) {
    const std::size_t end = std::min(faces.name.find(' ', start), faces.name.size());
    mesh.names.push_back(
        {faces.name.substr(start, end - start), faces.begin, faces.end, faces.kind});
    start = end + 1;
  }
}

}  // namespace

void NameChanges::add(NamedFaces::Kind kind, std::string_view text, std::size_t faces) {
  changes_.push_back({kind, faces, tidy_name(text)});
}

void NameChanges::append(NameChanges&& later, std::size_t faces) {
  for (Change& change : later.changes_) {
    changes_.push_back({change.kind, faces + change.face, std::move(change.name)});
  }
}

void NameChanges::report(Mesh& mesh) const {
  using enum NamedFaces::Kind;
  for (const NamedFaces::Kind kind : {object, group, material}) {
    NamedFaces open{.kind = kind};
    for (const Change& change : changes_) {
      if (change.kind != kind || change.name == open.name) continue;
      open.end = static_cast<std::uint32_t>(change.face);
      add_named_faces(open, mesh);
      open.name = change.name;
      open.begin = open.end;
    }
    open.end = static_cast<std::uint32_t>(mesh.face_count());
    add_named_faces(open, mesh);
  }
}

}  // namespace inertia::reading
