#include <random>

#include <fmt/core.h>

#include "mesh_io/chunks.hpp"
#include "read/outcome.hpp"
#include "read/samples.hpp"

namespace inertia::samples {
namespace {

/// Many pyramids in a row, as a mesh and in each text format.
struct Row {
  Mesh mesh;
  std::string obj;
  std::string off;
  std::string stl;

  explicit Row(int count) {
    std::string faces;
    for (int i = 0; i < count; ++i) {
      Mesh part = pyramid();
      for (Vector3& v : part.vertices) {
        v += Vector3(7.1 * i, 0.3 * i, -1e-3 * i);
        obj += fmt::format("v {} {} {}\n", v.x(), v.y(), v.z());
        off += fmt::format("{} {} {}\n", v.x(), v.y(), v.z());
      }
      stl += "solid facet\n";
      obj += fmt::format("o part {}\ng all \\\n g{}\nusemtl m{}\n", i, i % 2, i / 3);
      // Only some have the base, so that stretches of triangles alternate with polygons.
      for (std::size_t f = i % 7 == 3 ? 0 : 2; f < part.face_count(); ++f) add_face(part, f, faces);
      stl += "endsolid\n";
      mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
    }
    off = fmt::format("OFF\n{} {} 0\n{}{}", mesh.vertices.size(), mesh.face_count(), off, faces);
  }

  void add_face(const Mesh& part, std::size_t face, std::string& off_lines) {
    std::vector<std::uint32_t> corners;
    obj += "f";
    off_lines += std::to_string(part.face(face).size());
    stl += "facet normal 0 0 0\nouter loop\n";
    for (const std::uint32_t corner : part.face(face)) {
      corners.push_back(mesh.vertices.size() + corner);
      obj += face % 2 == 0 ? fmt::format(" {}/1", corners.back() + 1)
                           : fmt::format(" \\\n{}", static_cast<int>(corner) - 5);
      off_lines += fmt::format(" {}", corners.back());
      const Vector3& v = part.vertices[corner];
      stl += fmt::format("vertex {} {} {}\n", v.x(), v.y(), v.z());
    }
    obj += "\n";
    off_lines += " # face\n";
    stl += "endloop\nendfacet\n";
    mesh.add_face(corners);
  }
};

TEST(Chunks, AreCutOnlyBetweenStatements) {
  const auto first_chunk = [](std::string_view text, std::size_t bytes, std::string_view keyword) {
    return reading::take_chunk(text, bytes, keyword);
  };
  EXPECT_EQ(first_chunk("ab\ncd\nef\n", 4, ""), "ab\ncd\n");
  EXPECT_EQ(first_chunk("ab\ncd", 4, ""), "ab\ncd");
  EXPECT_EQ(first_chunk("ab\nc\nfacet d\ne", 1, "facet"), "ab\nc\n");
  for (std::size_t bytes = 1; bytes < 9; ++bytes) {
    EXPECT_EQ(first_chunk("a b \\ \r\nc\nd\n", bytes, ""), "a b \\ \r\nc\n") << bytes;
  }
}

TEST(Chunks, OfAnySizeGiveTheMeshWithoutASecondPass) {
  const Row row(20);
  for (const std::string& text : {row.obj, row.off, row.stl}) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
      const std::string content = replaced(text, "\n", end);
      for (std::size_t bytes = 1; bytes < 100; bytes += 3) {
        // Only chunks release text, and they stop at the first that fails.
        const char* reached = nullptr;
        const Mesh mesh = reading::read_any_format(
            {content, [&](std::string_view part) { reached = part.data() + part.size(); }, bytes});
        ASSERT_TRUE(polygons(mesh) == polygons(row.mesh)) << bytes;
        ASSERT_TRUE(reached == content.data() + content.size()) << bytes;
      }
    }
  }
}

TEST(Chunks, NeverChangeTheOutcomeOfADamagedFile) {
  const Row row(8);
  const std::vector<std::string> insertions = {"\n", "\\\n", "#", "-",  ",",
                                               "9",  " 1",   "x", "\r", ""};
  std::mt19937 random(5);
  for (const std::string& text : {row.obj, row.off, row.stl}) {
    for (int trial = 0; trial < 300; ++trial) {
      std::string content = text;
      for (int i = 0; i <= trial % 2; ++i) {
        const std::size_t at = random() % content.size();
        const std::size_t length = random() % 3;
        content.replace(at, length, insertions[random() % insertions.size()]);
      }
      ASSERT_TRUE(outcome_of(content, 1 + trial % 60) == outcome_of(content, content.size()))
          << content;
    }
  }
}

TEST(Chunks, OfALargeFileGiveTheSameAtAnyThreadCount) {
  const Row row(7000);
  for (const std::string& text : {row.obj, row.off, row.stl}) {
    ASSERT_TRUE(reading::Input{text}.is_large());
    for (const unsigned threads : {1, 2, 8}) {
      EXPECT_TRUE(polygons(parse_mesh(text, "", {threads})) == polygons(row.mesh));
    }
  }
  const auto lines = static_cast<std::size_t>(std::count(row.obj.begin(), row.obj.end(), '\n'));
  expect_refused(row.obj + "f 1 2 99999\n" + row.obj + "v 1 x 2\n", lines + 1, "vertex 99999");
  expect_refused(row.obj + "f 1 2 -35001\n" + row.obj, lines + 1, "vertex -35001");
}

}  // namespace
}  // namespace inertia::samples
