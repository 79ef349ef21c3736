#include <map>

#include "analyze/pipeline.hpp"
#include "support/expect.hpp"

namespace inertia::named_parts_test {
namespace {

using shapes::box;
using shapes::inverted;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using NamedMeshes = std::vector<std::pair<std::string, Mesh>>;

Mesh file_of(const NamedMeshes& parts) {
  Mesh all;
  std::vector<NamedFaces> names;
  for (const auto& [name, mesh] : parts) {
    const auto begin = static_cast<std::uint32_t>(all.face_count());
    all = shapes::joined({all, mesh});
    names.push_back({name, begin, static_cast<std::uint32_t>(all.face_count())});
  }
  all.names = names;
  return all;
}

/// Boxes with a density, which may be negative, added up by the closed form.
struct Block {
  Vector3 low;
  Vector3 high;
  double density;
};

const Matrix3 shear{{0.75, 0.25, -0.125}, {-0.25, 0.5, 0.375}, {0.125, -0.375, 0.625}};

/// The blocks after `map`, with a geometric `volume` before it.
BodyNumbers sum_of(const std::vector<Block>& blocks, double volume, const Matrix3& map,
                   const Vector3& shift) {
  double mass = 0;
  Vector3 moment = Vector3::Zero();
  for (const auto& [low, high, density] : blocks) {
    mass += density * (high - low).prod();
    moment += density * (high - low).prod() * (low + high) / 2;
  }
  Matrix3 spread = Matrix3::Zero();
  for (const auto& [low, high, density] : blocks) {
    const Vector3 arm = (low + high) / 2 - moment / mass;
    spread += density * (high - low).prod() *
              (arm * arm.transpose() + Matrix3((high - low).cwiseAbs2().asDiagonal()) / 12);
  }
  const double stretch = map.determinant();
  spread = stretch * map * spread * map.transpose();
  return {stretch * volume, stretch * mass, map * moment / mass + shift,
          spread.trace() * Matrix3::Identity() - spread};
}

Analysis expect_mapped(const Mesh& mesh, const Options& options, const std::vector<Block>& blocks,
                       double volume, const Matrix3& map) {
  const Vector3 shift(0.5, -1.25, 2);
  const Analysis result = analyze(
      shapes::moved(mesh, [&](const Vector3& p) -> Vector3 { return map * p + shift; }), options);
  // The closed form is summed in doubles, and a turn rounds the vertices.
  EXPECT_LE(error_of(rational::numbers_of(result), sum_of(blocks, volume, map, shift)), 1e-12);
  EXPECT_LE(result.relative_error, 1e-9);
  EXPECT_NE(result.status, Status::estimated);
  EXPECT_NEAR(result.density * result.volume / result.properties.mass(), 1, 1e-14);
  if (result.cross_check) {
    EXPECT_EQ(result.cross_check->agrees, std::optional(true));
  }
  return result;
}

/// Sheared exactly, and turned with rounding. Gives the findings' codes.
Codes expect_blocks(const Mesh& mesh, const Options& options, const std::vector<Block>& blocks,
                    double volume) {
  expect_mapped(mesh, options, blocks, volume,
                Eigen::AngleAxisd(0.9, Vector3(2, -3, 6) / 7).toRotationMatrix());
  return codes_of(expect_mapped(mesh, options, blocks, volume, shear));
}

const Block body{{0, 0, 0}, {4, 3, 2}, 1200};
const Block pin{{1, 0.5, 0.5}, {2, 2.5, 1}, 7800};
const Options pin_in_plastic{.material = Density{1200}, .part_densities = {{"pin", {7800}}}};
const Options both_named{.part_densities = {{"pin", {7800}}, {"body", {1200}}}};
const Options body_in_steel{.material = Density{7800}, .part_densities = {{"body", {1200}}}};

Mesh mesh_of(const Block& block) { return box(block.low, block.high); }
Block at_density(const Block& block, double density) { return {block.low, block.high, density}; }

TEST(NamedParts, ThatLieApartOrTouchAddUp) {
  for (const Block& other : {Block{{5, 0, 0}, {6, 1, 1}, 7800}, Block{{4, 1, 0}, {6, 2, 1}, 7800},
                             Block{{4, 0, 0}, {5, 3, 2}, 7800}}) {
    const Mesh mesh = file_of({{"body", mesh_of(body)}, {"pin", mesh_of(other)}});
    const double volume = 24 + (other.high - other.low).prod();
    EXPECT_EQ(expect_blocks(mesh, pin_in_plastic, {body, other}, volume), Codes());
  }
}

TEST(NamedParts, MayShareOneWall) {
  const Block end{{4, 0, 0}, {5, 3, 2}, 7800};
  const Mesh open = shapes::without(mesh_of(end), [](std::size_t face) { return face == 0; });
  expect_blocks(file_of({{"body", mesh_of(body)}, {"pin", open}}), both_named, {body, end}, 30);
}

TEST(NamedParts, AnInsertCountsWhicheverIsNamed) {
  const Mesh mesh = file_of({{"pin", mesh_of(pin)}, {"body", mesh_of(body)}});
  for (const Options& options : {pin_in_plastic, both_named, body_in_steel}) {
    EXPECT_THAT(expect_blocks(mesh, options, {body, at_density(pin, 6600)}, 24),
                ElementsAre("overlap", "parts_overlap"));
  }
  EXPECT_THAT(analyze(mesh, both_named).findings.back().message,
              HasSubstr("4.17% of the volume of 'body'"));
}

TEST(NamedParts, AnInsertMayFillACavity) {
  const Mesh hole = inverted(mesh_of(pin));
  for (const Mesh& mesh :
       {file_of({{"body", mesh_of(body)}, {"body", hole}, {"pin", mesh_of(pin)}}),
        file_of({{"pin", mesh_of(pin)}, {"hole", hole}, {"body", mesh_of(body)}})}) {
    for (const Options& options : {pin_in_plastic, both_named, body_in_steel}) {
      expect_blocks(mesh, options, {body, at_density(pin, 6600)}, 24);
    }
  }
}

TEST(NamedParts, AnInsertMayBeLooseOrTightInItsCavity) {
  const Block loose{{0.5, 0.25, 0.25}, {3, 2.75, 1.5}, -1200};
  const Block tight{{1.25, 0.75, 0.625}, {1.75, 2.25, 0.875}, 0};
  for (const std::string group : {"body", "hole"}) {
    const auto with = [&](const Block& hole) {
      return file_of(
          {{"body", mesh_of(body)}, {group, inverted(mesh_of(hole))}, {"pin", mesh_of(pin)}});
    };
    const Options options{.material = Density{50}, .part_densities = both_named.part_densities};
    EXPECT_EQ(expect_blocks(with(loose), options, {body, loose, pin}, 24 - 7.8125 + 1), Codes());
    expect_blocks(with(tight), options, {body, at_density(pin, 6600)}, 24);
  }
}

TEST(NamedParts, ACavityInItsOwnGroupStaysEmpty) {
  const Mesh mesh = file_of({{"body", mesh_of(body)}, {"pin", inverted(mesh_of(pin))}});
  EXPECT_EQ(expect_blocks(mesh, body_in_steel, {body, at_density(pin, -1200)}, 23), Codes());
  EXPECT_THAT(refusal_of(mesh, pin_in_plastic), HasSubstr("'pin' look inward and bound a cavity"));
}

TEST(NamedParts, OfEqualSizeGoByTheLaterName) {
  const Mesh mesh = file_of({{"body", mesh_of(body)}, {"pin", mesh_of(body)}});
  expect_blocks(mesh, both_named, {body}, 24);
  expect_blocks(mesh, pin_in_plastic, {at_density(body, 7800)}, 24);
}

TEST(NamedParts, RandomBoxesMatchTheirCells) {
  Random random(11);
  for (int trial = 0; trial < 8; ++trial) {
    NamedMeshes parts;
    Options options{.cross_check = trial < 3};
    // For each unit cell, the volume and the density of the smallest box so far.
    std::map<std::array<int, 3>, std::pair<int, double>> cells;
    for (int p = 0; p < 4; ++p) {
      Eigen::Vector3i low;
      Eigen::Vector3i high;
      for (int i = 0; i < 3; ++i) {
        low[i] = static_cast<int>(random.bits() % 3);
        high[i] = low[i] + 1 + static_cast<int>(random.bits() % 3);
      }
      const std::pair own((high - low).prod(), 500.0 + 1700 * p);
      parts.emplace_back(std::to_string(p), box(low.cast<double>(), high.cast<double>()));
      options.part_densities.push_back({std::to_string(p), {own.second}});
      for (int i = 0; i < 125; ++i) {
        const Eigen::Array3i at(i % 5, i / 5 % 5, i / 25);
        if ((at < low.array()).any() || (at >= high.array()).any()) continue;
        auto& cell = cells.try_emplace({at[0], at[1], at[2]}, own).first->second;
        if (own.first <= cell.first) cell = own;
      }
    }
    std::vector<Block> blocks;
    for (const auto& [at, cell] : cells) {
      const Vector3 low(at[0], at[1], at[2]);
      blocks.push_back({low, low + Vector3::Ones(), cell.second});
    }
    expect_blocks(file_of(parts), options, blocks, static_cast<double>(cells.size()));
  }
}

TEST(NamedParts, AreRepaired) {
  const Mesh holed = shapes::without(mesh_of(body), [](std::size_t face) { return face == 3; });
  const Mesh twisted = shapes::flipped(mesh_of(pin), [](std::size_t face) { return face == 1; });
  EXPECT_THAT(expect_blocks(shapes::unwelded(file_of({{"body", holed}, {"pin", twisted}})),
                            both_named, {body, at_density(pin, 6600)}, 24),
              testing::IsSupersetOf({"holes", "flipped_faces"}));
}

TEST(NamedParts, AMassScalesThemAllAndEachIsListed) {
  const Block tip{{4, 1, 0}, {6, 2, 1}, 7800};
  const Mesh mesh = file_of({{"body", mesh_of(body)}, {"pin", mesh_of(tip)}});
  Options options{.material = Mass{3.96}, .parts = true, .part_densities = {{"pin", {7800}}}};
  // 24000 kg and 15600 kg before scaling.
  const Analysis result = expect_mapped(
      mesh, options, {at_density(body, 0.1), at_density(tip, 0.78)}, 26, Matrix3::Identity());
  EXPECT_THAT(codes_of(result), ElementsAre("rest_assumed", "density_suspect"));
  ASSERT_EQ(result.parts.size(), 2);
  EXPECT_EQ(result.parts[0].name, "body");
  EXPECT_EQ(result.parts[1].name, "pin");
  EXPECT_NEAR(result.parts[0].properties.mass(), 2.4, 1e-14);
  EXPECT_NEAR(result.parts[1].properties.mass(), 1.56, 1e-14);
}

TEST(NamedParts, TheNarrowerOfTwoNamesCounts) {
  const Block tip{{5, 1, 0}, {6, 2, 1}, 7800};
  Mesh mesh = file_of({{"", mesh_of(body)}, {"pin", mesh_of(tip)}});
  mesh.names.push_back({"body", 0, 12});
  expect_blocks(mesh, both_named, {body, tip}, 25);
  mesh.names.back().end = 9;
  EXPECT_THAT(refusal_of(mesh, both_named), HasSubstr("different densities to the same faces"));
}

TEST(NamedParts, APatchIsRefusedUnlessTheRestIsAlike) {
  Mesh mesh = mesh_of(body);
  for (const std::uint32_t end : {1, 3, 5}) {
    mesh.names = {{"pin", 0, end}, {"body", end, 6}};
    EXPECT_THAT(refusal_of(mesh, pin_in_plastic), HasSubstr("a patch of a surface"));
    expect_blocks(mesh, {.part_densities = {{"pin", {1200}}, {"body", {1200}}}}, {body}, 24);
  }
  Random random(3);
  const Mesh cracked = shapes::moved(shapes::unwelded(mesh), [&](const Vector3& p) -> Vector3 {
    return p + 1e-9 * shapes::random_vector(random);
  });
  EXPECT_THAT(refusal_of(cracked, pin_in_plastic), HasSubstr("a patch of a surface"));
}

TEST(NamedParts, BadRequestsAreRefused) {
  Mesh mesh = file_of({{"Pin", mesh_of(pin)}, {"body", mesh_of(body)}});
  EXPECT_THAT(refusal_of(mesh, pin_in_plastic),
              AllOf(HasSubstr("invalid_argument"), HasSubstr("did you mean 'Pin'"),
                    HasSubstr("the names are 'Pin', 'body'")));
  EXPECT_THAT(refusal_of(mesh_of(body), pin_in_plastic), HasSubstr("no names at all"));
  // Before the repair, which would refuse this sheet.
  Mesh sheet{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
  sheet.add_face({0, 1, 2});
  EXPECT_THAT(refusal_of(sheet, pin_in_plastic), HasSubstr("no names at all"));
  EXPECT_THAT(refusal_of(mesh, {.part_densities = {{"body", {-1}}}}), HasSubstr("positive"));
  EXPECT_THAT(refusal_of(mesh, {.wall = 0.1, .part_densities = {{"body", {1}}}}),
              HasSubstr("exclude each other"));
  mesh.names[0].end = 13;
  EXPECT_THAT(refusal_of(mesh), HasSubstr("there are 12 faces"));
}

TEST(NamedParts, AreSampledWhereCuttingTakesTooLong) {
  const Block peg{{3, 1, 0.5}, {5, 2, 1.5}, 7800};
  const Analysis result = analyze_within(file_of({{"body", mesh_of(body)}, {"pin", mesh_of(peg)}}),
                                         both_named, {.intersections = 1});
  const BodyNumbers truth =
      sum_of({body, peg, {peg.low, {4, 2, 1.5}, -1200}}, 25, Matrix3::Identity(), Vector3::Zero());
  EXPECT_EQ(result.status, Status::estimated);
  EXPECT_LE(error_of(rational::numbers_of(result), truth), result.relative_error);
  EXPECT_LE(result.relative_error, 1e-3);
}

}  // namespace
}  // namespace inertia::named_parts_test
