#include "import/samples.hpp"

namespace inertia::samples {
namespace {

const std::string ply_header =
    "ply\nformat ascii 1.0\ncomment C:\\scans\\\nelement vertex 4\nproperty double x\n"
    "property uchar red\nproperty double y\nproperty double z\nelement face 4\n"
    "property list uchar ushort vertex_indices\nend_header\n";
const std::string ply_vertices = "0 9 0 0\n1 9 0 0\n0 9 2 0\n0 9 0 3\n";
const std::string ply_text = ply_header + ply_vertices + "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";

std::string binary_ply(bool big, double shift = 0) {
  std::string content =
      with(ply_header, "ascii", big ? "binary_big_endian" : "binary_little_endian");
  const auto put = [&](auto value) {
    std::string bytes = bytes_of(std::vector{value});
    if (big) std::reverse(bytes.begin(), bytes.end());
    content += bytes;
  };
  for (std::size_t i = 0; i < 12; ++i) {
    put(corner_points[i] + shift);
    if (i % 3 == 0) content += '\n';
  }
  for (std::size_t i = 0; i < 12; ++i) {
    if (i % 3 == 0) content += '\3';
    put(corner_indices[i]);
  }
  return content;
}

TEST(Ply, ReadsEachEncodingAndKeepsDoubles) {
  for (const std::string& content : {ply_text, binary_ply(false), binary_ply(true)}) {
    expect_solid(parse_mesh(content), 1, corner_center);
  }
  EXPECT_EQ(parse_mesh(binary_ply(true, 5400000.1)).vertices[0].x(), 5400000.1);
}

TEST(Ply, MayBeginWithEmptyLines) {
  for (const std::string& content : {ply_text, binary_ply(false)})
    expect_solid(parse_mesh("\r\n \n" + content), 1, corner_center);
}

TEST(Ply, ReadsFacesBeyondItsCountButIsNotSureOfThem) {
  for (const std::string& content : {ply_text, binary_ply(false), binary_ply(true)}) {
    const std::string half = with(content, "face 4", "face 2");
    expect_solid(parse_mesh(half), 1, corner_center);
    EXPECT_TRUE(parse_mesh(half).incomplete);
    EXPECT_TRUE(parse_mesh(half.substr(0, half.size() - 3)).incomplete);
    EXPECT_FALSE(parse_mesh(content + std::string(9, '\0')).incomplete);
    EXPECT_FALSE(parse_mesh(content + "Written by hand\n").incomplete);
  }
}

TEST(Ply, ReadsStrips) {
  expect_solid(parse_mesh(with(ply_header, "face 4", "tristrips 1") + ply_vertices +
                          "9 0 2 1 3 -1 1 3 0 2\n"),
               1, corner_center);
}

TEST(Ply, RefusesBrokenFiles) {
  expect_error(with(ply_text, "3 1 2 3", "3 1 2 4"), ErrorCode::malformed, "vertex 4");
  expect_error(with(ply_text, "1 9 0 0", "1 9 0 0 7"), ErrorCode::malformed, "more values");
  expect_error(with(ply_text, "face 4", "face 4000000000"), ErrorCode::malformed, "cut short");
  expect_error(with(ply_text, "face 4", "edge 4"), ErrorCode::no_solid, "4 points");
  expect_every_cut_refused(ply_text);
  expect_every_cut_refused(binary_ply(false));
}

}  // namespace
}  // namespace inertia::samples
