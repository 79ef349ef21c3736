#include <array>

#include "mesh_io/ply.hpp"
#include "mesh_io/scanner.hpp"

namespace inertia::reading {
namespace {

PlyType ply_type(const Scanner& line, std::string_view word) {
  // In the order of the enumerators.
  constexpr std::array<std::array<std::string_view, 2>, 10> names{{{"char", "int8"},
                                                                   {"uchar", "uint8"},
                                                                   {"short", "int16"},
                                                                   {"ushort", "uint16"},
                                                                   {"int", "int32"},
                                                                   {"uint", "uint32"},
                                                                   {"int64", "int64"},
                                                                   {"uint64", "uint64"},
                                                                   {"float", "float32"},
                                                                   {"double", "float64"}}};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_keyword(word, names[i][0]) || is_keyword(word, names[i][1]))
      return static_cast<PlyType>(i);
  }
  line.fail("unknown PLY type " + quote(word));
}

PlyHeader::Encoding ply_encoding(Scanner& line) {
  const std::string_view word = line.next_word();
  if (is_keyword(word, "ascii")) return PlyHeader::Encoding::text;
  if (is_keyword(word, "binary_little_endian")) return PlyHeader::Encoding::little_endian;
  if (is_keyword(word, "binary_big_endian")) return PlyHeader::Encoding::big_endian;
  line.fail("unknown PLY format " + quote(word));
}

PlyElement ply_element(Scanner& line) {
  const std::string_view name = line.next_word();
  const std::int64_t count = line.more_on_line() ? line.integer() : -1;
  if (count < 0) line.fail("the element " + quote(name) + " needs a count");
  return {name, static_cast<std::uint64_t>(count)};
}

PlyProperty ply_property(Scanner& line) {
  std::string_view word = line.next_word();
  std::optional<PlyType> length;
  if (is_keyword(word, "list")) {
    length = ply_type(line, line.next_word());
    word = line.next_word();
  }
  const PlyType type = ply_type(line, word);
  return {line.next_word(), type, length};
}

}  // namespace

bool begins_as_ply(std::string_view content) {
  content.remove_prefix(std::min(content.find_first_not_of(" \t\r\n"), content.size()));
  const std::size_t next = content.find_first_not_of(" \t", 3);
  return is_keyword(content.substr(0, 3), "ply") && next != std::string_view::npos &&
         is_line_end(content[next]) && mentions(content.substr(0, 4096), "format");
}

PlyHeader read_ply_header(std::string_view content) {
  PlyHeader header;
  // After a header whose lines end in CR alone, a LF is data.
  const bool has_crlf = content.substr(content.find_first_of("\r\n", content.find_first_of("pP")))
                            .starts_with("\r\n");
  for (std::size_t at = 0, end = 0;
       (end = content.find_first_of("\r\n", at)) != std::string_view::npos; at = end + 1) {
    // Each line ends its scanner's text, so that a backslash in a comment continues nothing.
    Scanner line(content.substr(0, end));
    line.skip(at);
    const std::string_view keyword = line.next_word();
    if (is_keyword(keyword, "format")) {
      header.encoding = ply_encoding(line);
    } else if (is_keyword(keyword, "element")) {
      header.elements.push_back(ply_element(line));
    } else if (is_keyword(keyword, "property")) {
      if (header.elements.empty()) line.fail("a property comes before any element");
      header.elements.back().properties.push_back(ply_property(line));
    } else if (is_keyword(keyword, "end_header")) {
      header.size = end + (has_crlf && content.substr(end).starts_with("\r\n") ? 2 : 1);
      return header;
    }
  }
  throw Error(ErrorCode::malformed, "the PLY header is cut short: there is no end_header");
}

}  // namespace inertia::reading
