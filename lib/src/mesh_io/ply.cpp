#include "mesh_io/ply.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "mesh_io/binary.hpp"
#include "mesh_io/faces.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

class PlyText {
 public:
  PlyText(std::string_view content, std::size_t start) : scanner_(content) { scanner_.skip(start); }

  void begin_row(const PlyElement& element, std::uint64_t row) {
    if (scanner_.more()) return;
    fail(fmt::format("the file is cut short after {} of the {} rows of {}", row, element.count,
                     quote(element.name)));
  }
  double number(PlyType /*type*/) { return next().coordinate(); }
  double whole(PlyType /*type*/) { return static_cast<double>(next().integer()); }
  void skip(PlyType /*type*/) { next().word(); }
  void end_row() {
    if (scanner_.more_on_line()) fail("the line has more values than the header announces");
  }
  bool more() { return scanner_.more(); }
  void finish(Mesh& mesh) {
    scanner_.marks().report(mesh, scanner_.text());
    if (scanner_.more()) report_trailing_bytes(mesh, scanner_.rest());
  }
  [[noreturn]] void fail(const std::string& cause) const { scanner_.fail(cause); }

 private:
  Scanner& next() {
    if (!scanner_.more()) fail("the file is cut short within a row");
    return scanner_;
  }

  Scanner scanner_;
};

template <std::endian Order>
class PlyBinary {
 public:
  explicit PlyBinary(std::string_view data)
      : rest_(data), padding_(data.size() - without_padding(data).size()) {}

  void begin_row(const PlyElement& element, std::uint64_t row) {
    element_ = element.name;
    row_ = row;
  }
  double number(PlyType type) {
    switch (type) {
      case PlyType::int8:
        return take<std::int8_t>();
      case PlyType::uint8:
        return take<std::uint8_t>();
      case PlyType::int16:
        return take<std::int16_t>();
      case PlyType::uint16:
        return take<std::uint16_t>();
      case PlyType::int32:
        return take<std::int32_t>();
      case PlyType::uint32:
        return take<std::uint32_t>();
      case PlyType::int64:
        return take<std::int64_t>();
      case PlyType::uint64:
        return take<std::uint64_t>();
      case PlyType::float32:
        return take<float>();
      case PlyType::float64:
        break;
    }
    return take<double>();
  }
  double whole(PlyType type) {
    const double value = number(type);
    if (type >= PlyType::float32 && value != std::floor(value)) fail("an index is not whole");
    return value;
  }
  void skip(PlyType type) { number(type); }
  void end_row() {}
  bool more() const { return rest_.size() > padding_; }
  void finish(Mesh& mesh) { report_trailing_bytes(mesh, rest_); }
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorCode::malformed,
                fmt::format("row {} of {}: {}", row_ + 1, quote(element_), cause));
  }

 private:
  template <class T>
  double take() {
    if (rest_.size() < sizeof(T)) fail("the file is cut short");
    const T value = load<T, Order>(rest_.data());
    rest_.remove_prefix(sizeof(T));
    return static_cast<double>(value);
  }

  std::string_view rest_;
  std::size_t padding_;
  std::string_view element_;
  std::uint64_t row_ = 0;
};

/// What a property is to us. The first three are also the axes.
enum class PlyRole { x, y, z, polygon, strips, none };

std::vector<PlyRole> ply_roles(const PlyElement& element) {
  std::vector<PlyRole> roles(element.properties.size(), PlyRole::none);
  const auto assign = [&](PlyRole role, std::string_view name, bool is_list) {
    for (std::size_t i = 0; i < roles.size(); ++i) {
      const PlyProperty& property = element.properties[i];
      if (!is_keyword(property.name, name) || property.length.has_value() != is_list) continue;
      roles[i] = role;
      return true;
    }
    return element.count == 0;
  };
  const bool is_strips = is_keyword(element.name, "tristrips");
  if (is_keyword(element.name, "vertex")) {
    if (!assign(PlyRole::x, "x", false) || !assign(PlyRole::y, "y", false) ||
        !assign(PlyRole::z, "z", false)) {
      throw Error(ErrorCode::malformed, "the PLY vertices need the properties x, y and z");
    }
  } else if (is_strips || is_keyword(element.name, "face")) {
    const PlyRole role = is_strips ? PlyRole::strips : PlyRole::polygon;
    if (!assign(role, "vertex_indices", true) && !assign(role, "vertex_index", true)) {
      throw Error(ErrorCode::malformed, "the PLY faces need the list vertex_indices");
    }
  }
  return roles;
}

template <class Source>
class PlyReader {
 public:
  explicit PlyReader(Source source) : source_(source) {}

  Mesh read(const PlyHeader& header, std::uint64_t vertices, std::size_t bytes) && {
    vertices_ = static_cast<double>(vertices);
    mesh_.vertices.reserve(std::min<std::uint64_t>(vertices, bytes / 6));
    for (const PlyElement& element : header.elements) {
      const std::vector<PlyRole> roles = ply_roles(element);
      for (std::uint64_t row = 0; row < element.count && !roles.empty(); ++row)
        read_row(element, roles, row);
    }
    if (source_.more()) read_uncounted_faces(header.elements.back());
    if (short_faces_ > 0) {
      mesh_.findings.push_back(
          {"short_faces",
           fmt::format("{} faces of fewer than three corners were left out", short_faces_)});
    }
    source_.finish(mesh_);
    return std::move(mesh_);
  }

 private:
  void read_row(const PlyElement& element, const std::vector<PlyRole>& roles, std::uint64_t row) {
    source_.begin_row(element, row);
    if (is_keyword(element.name, "vertex")) mesh_.vertices.emplace_back(0, 0, 0);
    for (std::size_t i = 0; i < roles.size(); ++i) read_property(element.properties[i], roles[i]);
    source_.end_row();
  }

  /// Only if all that is left is whole faces.
  void read_uncounted_faces(const PlyElement& last) {
    const std::vector<PlyRole> roles = ply_roles(last);
    if (std::ranges::count(roles, PlyRole::polygon) == 0) return;
    PlyReader further = *this;
    std::uint64_t rows = last.count;
    try {
      while (further.source_.more()) further.read_row(last, roles, rows++);
    } catch (const Error&) {
      return;
    }
    if (further.short_faces_ > short_faces_) return;
    *this = std::move(further);
    mesh_.findings.push_back(
        {"wrong_count",
         fmt::format("the header counts {} faces, but the file holds {}; all were read", last.count,
                     rows)});
    // Other programs go by the header, and one of the two is wrong.
    mesh_.incomplete = true;
  }

  void read_property(const PlyProperty& property, PlyRole role) {
    if (role <= PlyRole::z) {
      const double value = source_.number(property.type);
      if (!std::isfinite(value)) source_.fail("a coordinate is not finite");
      mesh_.vertices.back()[static_cast<int>(role)] = value;
      return;
    }
    const double stated = property.length ? source_.whole(*property.length) : 1;
    if (!(stated >= 0 && stated <= most_elements)) source_.fail("no list can have this length");
    const auto length = static_cast<std::size_t>(stated);
    if (role == PlyRole::polygon) {
      for (std::size_t i = 0; i < length; ++i)
        mesh_.corners.push_back(corner(source_.whole(property.type)));
      if (!close_face(mesh_, length)) ++short_faces_;
    } else if (role == PlyRole::strips) {
      std::vector<std::uint32_t> strip;
      for (std::size_t i = 0; i < length; ++i) {
        const double index = source_.whole(property.type);
        if (index != -1) strip.push_back(corner(index));
        if (index != -1 && i + 1 < length) continue;
        add_strip(mesh_, strip);
        strip.clear();
      }
    } else {
      for (std::size_t i = 0; i < length; ++i) source_.skip(property.type);
    }
  }

  std::uint32_t corner(double index) const {
    if (!(index >= 0 && index < vertices_)) {
      source_.fail(fmt::format("vertex {} is used, but there are only {}, counted from 0", index,
                               vertices_));
    }
    return static_cast<std::uint32_t>(index);
  }

  Source source_;
  Mesh mesh_;
  double vertices_ = 0;
  std::size_t short_faces_ = 0;
};

}  // namespace

Mesh read_ply(std::string_view content) {
  const PlyHeader header = read_ply_header(content);
  std::optional<std::uint64_t> vertices;
  bool has_faces = false;
  for (const PlyElement& element : header.elements) {
    if (is_keyword(element.name, "vertex")) {
      if (vertices) throw Error(ErrorCode::malformed, "the PLY header has two vertex elements");
      vertices = element.count;
    }
    has_faces =
        has_faces || is_keyword(element.name, "face") || is_keyword(element.name, "tristrips");
  }
  const std::uint64_t count = vertices.value_or(0);
  check_size(count, 0);
  if (!has_faces) {
    throw Error(ErrorCode::no_solid,
                fmt::format("the file has no faces: it is a cloud of {} points", count));
  }
  const auto read = [&](auto source) {
    return PlyReader(source).read(header, count, content.size());
  };
  if (header.encoding == PlyHeader::Encoding::text) return read(PlyText(content, header.size));
  const std::string_view data = content.substr(header.size);
  return header.encoding == PlyHeader::Encoding::big_endian
             ? read(PlyBinary<std::endian::big>(data))
             : read(PlyBinary<std::endian::little>(data));
}

}  // namespace inertia::reading
