#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <limits>
#include <random>
#include <thread>

#include <inertia/files.hpp>

#include "io/input_file.hpp"
#include "read/samples.hpp"

namespace inertia::samples {
namespace {

namespace fs = std::filesystem;

class MeshFiles : public testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }
  void TearDown() override { fs::remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / ("inertia-read-" + std::to_string(getpid()));
};

template <class Work>
std::string error_from(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return std::string(to_string(error.code())) + " " + error.what();
  }
  return "no error";
}

Mesh random_strip(std::uint32_t vertices) {
  std::mt19937_64 random(11);
  std::uniform_real_distribution<double> mantissa(-1, 1);
  Mesh mesh;
  mesh.vertices.resize(vertices);
  for (Vector3& vertex : mesh.vertices) {
    for (double& x : vertex) x = std::ldexp(mantissa(random), static_cast<int>(random() % 60) - 30);
  }
  for (std::uint32_t i = 2; i < vertices; ++i) mesh.add_face({i - 2, i - 1, i});
  return mesh;
}

TEST_F(MeshFiles, OneThatIsCutShortWhileMappedIsNoticed) {
  const std::size_t size = std::size_t{2} << 20;
  std::ofstream(folder / "large") << std::string(size, 'x');
  survive_truncated_files();
  Files files;
  {
    const reading::InputFile file(files, folder / "large");
    file.check_steady();
    fs::resize_file(folder / "large", 0);
    EXPECT_EQ(file.content().back(), '\0');
    EXPECT_THAT(error_from([&] { file.check_steady(); }),
                testing::HasSubstr("large: the file changed"));
  }
  EXPECT_EQ(files.unsteady_file(), (folder / "large").string());
}

TEST_F(MeshFiles, AreStampedOnceEachEvenIfMissing) {
  std::ofstream(folder / "a.obj") << obj;
  Files files;
  const auto work = [&] {
    for (int i = 0; i < 50; ++i) {
      EXPECT_EQ(read_mesh(folder / "a.obj", {.files = &files}).face_count(), 5U);
      EXPECT_EQ(files.type(folder / "b.obj"), fs::file_type::not_found);
    }
  };
  std::thread other(work);
  work();
  other.join();
  using testing::Field;
  EXPECT_THAT(files.stamps(),
              testing::ElementsAre(Field(&FileStamp::path, (folder / "a.obj").string()),
                                   Field(&FileStamp::path, (folder / "b.obj").string())));
  EXPECT_EQ(files.unsteady_file(), std::nullopt);
  std::ofstream(folder / "b.obj") << obj;
  EXPECT_EQ(files.unsteady_file(), (folder / "b.obj").string());
}

TEST_F(MeshFiles, InMemoryHideTheFileSystem) {
  std::ofstream(folder / "a.obj") << obj;
  Files files({{"parts/b.off", off}, {"parts.txt", "note"}});
  EXPECT_TRUE(polygons(read_mesh("./parts/../parts/b.off", {.files = &files})) ==
              polygons(pyramid()));
  EXPECT_EQ(files.read("parts.txt"), "note");
  EXPECT_EQ(files.type("parts/"), fs::file_type::directory);
  EXPECT_EQ(files.type("parts/b.off"), fs::file_type::regular);
  EXPECT_EQ(files.type("part"), fs::file_type::not_found);
  EXPECT_THAT(error_from([&] { read_mesh(folder / "a.obj", {.files = &files}); }),
              testing::StartsWith("cannot_read"));
  EXPECT_TRUE(files.stamps().empty());
}

TEST_F(MeshFiles, TextReadsBackToTheSameDoubles) {
  Mesh mesh = random_strip(20000);
  mesh.vertices[0] = {std::numeric_limits<double>::max(), 5e-324, 1e22};
  mesh.add_face({4, 3, 2, 1, 0});
  for (const char* name : {"a.obj", "a.OFF"}) {
    write_mesh(folder / name, mesh);
    const Mesh back = read_mesh(folder / name);
    EXPECT_TRUE(back.vertices == mesh.vertices);
    EXPECT_EQ(back.corners, mesh.corners);
    EXPECT_EQ(back.face_ends, mesh.face_ends);
    EXPECT_EQ(back.source, (folder / name).string());
    EXPECT_TRUE(back.findings.empty());
  }
}

TEST_F(MeshFiles, StlReadsBackToTheNearestFloats) {
  const Mesh mesh = random_strip(140000);
  write_mesh(folder / "a.stl", mesh);
  const Mesh back = read_mesh(folder / "a.stl");
  ASSERT_EQ(back.corners.size(), mesh.corners.size());
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      ASSERT_EQ(back.vertices[back.corners[i]][axis],
                static_cast<float>(mesh.vertices[mesh.corners[i]][axis]));
    }
  }
}

TEST_F(MeshFiles, StlSplitsPolygons) {
  write_mesh(folder / "a.stl", pyramid());
  const Mesh expected = parse_mesh(replaced(obj, "f 4 3 2 1", "f 4 3 2\nf 4 2 1"));
  EXPECT_TRUE(polygons(read_mesh(folder / "a.stl")) == polygons(expected));
}

TEST_F(MeshFiles, StlSplitsAConcaveFaceInsideItsOutline) {
  // A dart of area 6 - 3, from whose first corner a fan would cover the notch twice.
  write_mesh(folder / "a.stl", parse_mesh("v 0 0 1\nv 3 1 1\nv 6 0 1\nv 3 2 1\nf 1 2 3 4\n"));
  double area = 0;
  for (const auto& t : polygons(read_mesh(folder / "a.stl"))) {
    area += (t[1] - t[0]).cross(t[2] - t[0]).norm() / 2;
  }
  EXPECT_EQ(area, 3);
}

TEST_F(MeshFiles, NothingIsWrittenThatWouldNotReadBack) {
  const auto refusal = [&](const char* name, const auto& spoil) {
    Mesh mesh = pyramid();
    spoil(mesh);
    return error_from([&] { write_mesh(folder / name, mesh); });
  };
  using testing::HasSubstr;
  EXPECT_THAT(refusal("a.ply", [](Mesh&) {}), HasSubstr(".obj, .off or .stl"));
  EXPECT_THAT(refusal("a.obj", [](Mesh& m) { m.corners[2] = 5; }), HasSubstr("names a vertex"));
  EXPECT_THAT(refusal("a.obj", [](Mesh& m) { m.face_ends.back() = 99; }), HasSubstr("do not end"));
  EXPECT_THAT(refusal("a.off", [](Mesh& m) { m.vertices[1].x() = NAN; }), HasSubstr("finite"));
  EXPECT_THAT(refusal("a.stl", [](Mesh& m) { m.vertices[1].x() = 1e60; }), HasSubstr("floats"));
  EXPECT_TRUE(fs::is_empty(folder));
}

TEST_F(MeshFiles, TheContentTellsTheFormat) {
  std::ofstream(folder / "a.stl") << off;
  EXPECT_TRUE(polygons(read_mesh(folder / "a.stl")) == polygons(pyramid()));
}

TEST_F(MeshFiles, APipeIsReadToItsEnd) {
  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
  const std::jthread writer([&] {
    std::ofstream(folder / "pipe") << obj_vertices << std::string(300000, '\n') << obj_faces;
  });
  EXPECT_TRUE(polygons(read_mesh(folder / "pipe")) == polygons(pyramid()));
}

TEST_F(MeshFiles, ErrorsNameTheFile) {
  EXPECT_EQ(error_from([&] { read_mesh(folder); }),
            "cannot_read " + folder.string() + ": this is a folder, not a mesh file");
  EXPECT_THAT(error_from([&] { read_mesh(folder / "absent.obj"); }),
              testing::ContainsRegex("^cannot_read .*absent.obj: .*No such file"));
  std::ofstream(folder / "a.obj") << obj << std::string(3000000, '\n') << "f 1 2 x\n";
  EXPECT_THAT(error_from([&] { read_mesh(folder / "a.obj"); }),
              testing::HasSubstr("a.obj:3000011: 'x'"));
}

}  // namespace
}  // namespace inertia::samples
