#include "repair/expect_repair.hpp"

namespace inertia {
namespace {

using shapes::box;
using shapes::flipped;
using shapes::inverted;
using shapes::joined;
using shapes::polygon;
using shapes::without;
using testing::HasSubstr;

Mesh block() { return box({0, 0, 0}, {4, 5, 6}); }
Mesh core() { return box({1, 1, 1}, {2, 3, 4}); }
Mesh hollow_block() { return joined({block(), inverted(core())}); }

auto faces(const std::set<std::size_t>& chosen) {
  return [chosen](std::size_t face) { return chosen.contains(face); };
}

TEST(Orientation, TurnsShellsOutwardWithTheirCavities) {
  expect_repair(inverted(hollow_block()), hollow_block(), {"inside_out"});
  const Mesh apart = box({5, 0, 0}, {6, 1, 2});
  expect_repair(joined({hollow_block(), inverted(apart)}), joined({hollow_block(), apart}),
                {"inside_out"});
  const Mesh island = box({1.25, 1.5, 2}, {1.5, 2, 3});
  expect_repair(joined({hollow_block(), inverted(island)}), joined({hollow_block(), island}),
                {"inside_out"});
}

TEST(Orientation, TurnsFlippedFacesWhateverTheirShare) {
  expect_repair(flipped(hollow_block(), faces({0, 3, 11})), hollow_block(), {"flipped_faces"});
  expect_repair(flipped(hollow_block(), faces({0, 1, 2, 3, 4})), hollow_block(), {"flipped_faces"});
  Random random(41);
  const Mesh ring = shapes::ring(8);
  for (const double share : {0.1, 0.5, 0.9}) {
    const Analysis result =
        analyze(flipped(ring, [&](std::size_t) { return random.uniform() < share; }));
    expect_body(result, ring);
    EXPECT_EQ(codes_of(result), Codes{"flipped_faces"});
  }
}

TEST(Orientation, DoubtsACavityWhoseFacesDisagree) {
  const Analysis result = analyze(flipped(hollow_block(), faces({6, 8, 10})));
  EXPECT_EQ(result.status, Status::estimated);
  expect_body(result, hollow_block(), 0.5);
  expect_body(result, block(), 0.5);
}

TEST(Copies, CountOnce) {
  const Mesh mesh = hollow_block();
  expect_repair(joined({mesh, mesh}), mesh, {"duplicate_faces"});
  expect_repair(joined({mesh, mesh}), mesh, {"duplicate_faces"}, {.fill_rule = FillRule::even_odd});
  expect_repair(joined({mesh, without(mesh, faces({1, 2, 7}))}), mesh, {"duplicate_faces"});
  // Reversed quads start at another corner, and so are split along the other diagonal.
  expect_repair(joined({mesh, inverted(mesh)}), mesh, {"duplicate_faces"});
  expect_repair(joined({mesh, inverted(without(mesh, faces({0, 2, 4, 6, 7, 8})))}), mesh,
                {"duplicate_faces"});
  const Mesh hexagon = shapes::prism({{0, 0}, {2, 0}, {3, 1}, {2, 2}, {0, 2}, {-1, 1}});
  expect_repair(joined({inverted(hexagon), hexagon}), hexagon, {"duplicate_faces"});
  const Mesh open = without(block(), faces({5}));
  expect_repair(joined({open, inverted(open)}), block(), {"duplicate_faces", "holes"});
}

TEST(Junctions, SurviveDamageToPartsThatShareAFace) {
  const Mesh pair = joined({block(), box({4, 0, 0}, {5, 5, 6})});
  expect_repair(without(pair, faces({1})), pair, {"sheets"});
  expect_repair(flipped(pair, faces({9})), pair, {"flipped_faces"});
  expect_repair(without(pair, faces({7})), pair, {"holes"});
  expect_repair(joined({pair, inverted(pair)}), pair, {"duplicate_faces"});
  expect_repair(inverted(pair), pair, {"inside_out"});
  EXPECT_LE(
      error_of(rational::numbers_of(analyze(flipped(pair, [](std::size_t f) { return f >= 6; }))),
               rational::body_of(pair)),
      1e-13);
}

TEST(Junctions, KeepATwoSidedPartBesideAOneSidedOne) {
  const Mesh annex = box({4, 0, 0}, {5, 5, 6});
  expect_repair(joined({block(), annex, inverted(annex)}), joined({block(), annex}),
                {"duplicate_faces"});
}

TEST(Junctions, KeepAHoleWithinItsOwnPart) {
  Cells cells;
  std::vector<Mesh> cubes;
  for (int i = 0; i < 27; ++i) {
    // The middle one is a void.
    if (i != 13)
      cubes.push_back(
          cells.add_box({i % 3, i / 3 % 3, i / 9}, {i % 3 + 1, i / 3 % 3 + 1, i / 9 + 1}));
  }
  expect_repair(without(joined(cubes), faces({0, 6 + 2})), cells.surface(), {"holes"});
  expect_repair(flipped(joined(cubes), faces({0, 6 + 2})), cells.surface(), {"flipped_faces"});
}

TEST(Copies, MayBeMeshedDifferently) {
  // Some faces of the back side are fans round their middles.
  for (const std::size_t count : {1, 6}) {
    std::vector<Mesh> back{without(block(), [&](std::size_t f) { return f < count; })};
    const Mesh front = block();
    for (std::size_t f = 0; f < count; ++f) {
      const auto corner = [&](std::size_t i) { return front.vertices[front.face(f)[i % 4]]; };
      for (std::size_t i = 0; i < 4; ++i)
        back.push_back(polygon({(corner(0) + corner(2)) / 2, corner(i), corner(i + 1)}));
    }
    const Mesh mesh = joined({front, inverted(joined(back))});
    const Analysis result = analyze(shapes::skewed(mesh));
    expect_body(result, shapes::skewed(front));
    EXPECT_EQ(result.status, Status::repaired);
    Random random(count);
    const Mesh as_floats =
        shapes::moved(shapes::turned(mesh, random),
                      [](const Vector3& p) -> Vector3 { return p.cast<float>().cast<double>(); });
    EXPECT_NEAR(analyze(as_floats).volume, 120, 1e-4);
  }
  const Mesh flush = box({0, 0, 0}, {2, 2, 3});
  const Mesh fronts = flipped(joined({block(), flush}), [](std::size_t f) { return f % 2 == 0; });
  expect_repair(joined({fronts, inverted(fronts)}), block(), {"duplicate_faces", "overlap"});
  const Mesh nested = joined({block(), core()});
  expect_repair(joined({nested, inverted(nested)}), block(), {"duplicate_faces", "overlap"});
}

TEST(Seams, WithTJunctionsAreClosed) {
  const Mesh mesh =
      joined({without(block(), faces({5})), polygon({{0, 0, 6}, {1, 0, 6}, {1, 5, 6}, {0, 5, 6}}),
              polygon({{1, 0, 6}, {4, 0, 6}, {4, 2, 6}, {1, 2, 6}}),
              polygon({{1, 2, 6}, {3, 2, 6}, {3, 5, 6}, {1, 5, 6}}),
              polygon({{3, 2, 6}, {4, 2, 6}, {4, 5, 6}, {3, 5, 6}})});
  expect_repair(mesh, block(), {});
}

TEST(Seams, WithCracksAreClosedInDoubt) {
  Random random(42);
  const Mesh ring = shapes::ring(12);
  const Analysis soup =
      analyze(shapes::moved(shapes::unwelded(ring), [&](const Vector3& p) -> Vector3 {
        return p + 1e-4 * shapes::random_vector(random);
      }));
  expect_body(soup, ring, 1e-3);
  EXPECT_EQ(soup.status, Status::estimated);
  EXPECT_EQ(codes_of(soup), Codes{"holes"});

  // The lid floats above the walls, and is divided where they are not.
  const Analysis lidded = analyze(joined({without(block(), faces({5})), polygon({{0, 0, 6.001},
                                                                                 {1, 0, 6.001},
                                                                                 {4, 0, 6.001},
                                                                                 {4, 2, 6.001},
                                                                                 {4, 5, 6.001},
                                                                                 {0, 5, 6.001}})}));
  expect_body(lidded, block(), 1e-2);
  EXPECT_EQ(codes_of(lidded), Codes{"holes"});
}

TEST(Holes, ThatAreFlatAreCappedExactly) {
  expect_repair(without(hollow_block(), faces({0, 1, 9})), hollow_block(), {"holes"});
  const Mesh bracket = shapes::prism({{3, 0}, {3, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0}});
  expect_repair(without(bracket, faces({1})), bracket, {"holes"});
  EXPECT_NEAR(analyze(without(bracket, faces({0, 1}))).surface_area, 18, 1e-13);
  const Mesh plate = box({0, 0, 0}, {1, 2, 0x1p-12});
  expect_body(analyze(without(plate, faces({0}))), plate);
  expect_body(analyze(without(plate, faces({5}))), plate);
  // Two triangles that share only a vertex are two holes.
  const Mesh ring = shapes::ring(8);
  const Analysis pinched = analyze(without(ring, faces({0, 2})));
  expect_body(pinched, ring);
  EXPECT_THAT(pinched.findings.at(0).message, HasSubstr("2 holes"));
}

TEST(Holes, AtTheEndsOfAPipeLeaveItsBoreOpen) {
  for (const double wall : {1.0, 0x1p-10}) {
    const Mesh pipe = joined({block(), inverted(box({wall, wall, 0}, {4 - wall, 5 - wall, 6}))});
    const Mesh walls = without(pipe, faces({4, 5, 10, 11}));
    const Analysis result = analyze(shapes::skewed(walls));
    expect_body(result, shapes::skewed(pipe), 1e-10);
    EXPECT_EQ(codes_of(result), Codes{"holes"});
    expect_body(analyze(inverted(walls)), pipe, 1e-10);
  }
}

TEST(Holes, OfAnInwardTubeThatRunsOutOfAPartLeaveAShaft) {
  const Mesh tube = inverted(without(box({1, 1, 0}, {2, 2, 9}), faces({4})));
  const Analysis result = analyze(shapes::skewed(joined({without(block(), faces({4})), tube})));
  expect_body(result, shapes::skewed(joined({block(), inverted(box({1, 1, 0}, {2, 2, 6}))})),
              1e-11);
  EXPECT_EQ(codes_of(result), (Codes{"holes", "inward_faces"}));
}

TEST(Holes, OfFloorlessPartsWithFlushWallsAreCappedEachAlone) {
  for (const double from : {0.0, 1.0}) {
    const Mesh annex = box({from, 0, 0}, {4, 7, 2});
    expect_repair(without(joined({block(), annex}), faces({4, 10})),
                  joined({block(), box({from, 5, 0}, {4, 7, 2})}), {"holes", "overlap"});
  }
}

TEST(Holes, AreFlatWithinTheFilesRounding) {
  Random random(46);
  const auto with_six_decimals = [](const Vector3& p) -> Vector3 {
    return (p * 1e4).array().round() / 1e6;
  };
  const Mesh mesh =
      shapes::moved(shapes::turned(shapes::fanned(block()), random), with_six_decimals);
  const Analysis result = analyze(without(mesh, faces({0, 1})));
  EXPECT_EQ(result.status, Status::repaired);
  expect_body(result, mesh, 1e-3);
}

TEST(Holes, AreDescribedAndLargeOnesSuggestAShell) {
  const Analysis bowl = analyze(without(block(), faces({5})), {.units = Unit::millimetre});
  EXPECT_THAT(bowl.findings.at(0).message, HasSubstr("5 mm across at (0.002, 0.0025, 0.006)"));
  EXPECT_THAT(bowl.findings.at(0).message, HasSubstr("`shell`"));
  EXPECT_THAT(analyze(without(shapes::ring(8), faces({3}))).findings.at(0).message,
              testing::Not(HasSubstr("`shell`")));
}

TEST(Holes, ThatAreNotFlatWidenTheLimit) {
  const Analysis result = analyze(without(block(), faces({1, 5})));
  EXPECT_EQ(result.status, Status::estimated);
  expect_body(result, block(), 2);
  EXPECT_THAT(result.findings.at(0).message, HasSubstr("could move the result by"));
}

TEST(Holes, InAnOpenPartThatIsSunkInAnotherAreCapped) {
  expect_repair(joined({block(), without(box({1, 1, 5}, {2, 2, 8}), faces({4}))}),
                joined({block(), box({1, 1, 6}, {2, 2, 8})}), {"holes", "overlap"});
  // This one stands on the very rim of a face, and has no lid either.
  expect_repair(joined({block(), without(box({0, 0, 6}, {4, 5, 7}), faces({4, 5}))}),
                box({0, 0, 0}, {4, 5, 7}), {"holes"});
}

TEST(Sheets, AreLeftOut) {
  const Mesh decal = polygon({{1, 1, 6.5}, {2, 1, 6.5}, {2, 2, 6.5}, {1, 2, 6.5}});
  const Mesh fin = polygon({{0, 0, 0}, {0, 0, 6}, {-1, -1, 6}, {-1, -1, 0}});
  const Mesh blade = polygon({{-1, 1, 1}, {5, 1, 1}, {2, 7, 2}});
  for (const Mesh& sheet : {decal, fin, blade, joined({decal, fin, blade})}) {
    expect_repair(joined({sheet, block()}), block(), {"sheets"});
  }
  const Analysis two_sided = analyze(shapes::skewed(joined({block(), decal, inverted(decal)})));
  expect_body(two_sided, shapes::skewed(block()));
  EXPECT_THAT(codes_of(two_sided), testing::Contains("sheets"));
  Random random(43);
  for (const Mesh& sheet : {decal, joined({decal, inverted(decal)}), joined({fin, blade})}) {
    EXPECT_THAT(refusal_of(shapes::turned(sheet, random)),
                testing::ContainsRegex("no_solid.*`shell`"));
  }
}

TEST(Sheets, ThatAreBentMayBeAnOpenPart) {
  const Mesh bent = without(box({5, 0, 0}, {6, 1, 3}), faces({0, 2, 4, 5}));
  const Analysis result = analyze(joined({block(), bent}));
  EXPECT_EQ(result.status, Status::estimated);
  expect_body(result, block(), 0.5);
}

TEST(Sheets, ThatSurroundSpaceWidenTheLimit) {
  std::vector<Mesh> meshes{block()};
  const Mesh cube = box({5, 0, 0}, {7, 2, 2});
  for (std::size_t side = 0; side < 6; ++side) {
    // Each wall overhangs the others, so that no edges pair up.
    meshes.push_back(shapes::moved(without(cube, [&](std::size_t f) { return f != side; }),
                                   [&](const Vector3& p) -> Vector3 {
                                     Vector3 grown = 1.5 * p - 0.5 * Vector3(6, 1, 1);
                                     grown[side / 2] = p[side / 2];
                                     return grown;
                                   }));
  }
  const Analysis result = analyze(joined(meshes));
  EXPECT_EQ(result.status, Status::estimated);
  expect_body(result, joined({block(), cube}), 0.5);
}

TEST(Repairs, WorkTogetherAndDoNotDependOnThreads) {
  const Mesh peg = box({1, 1, 5}, {2, 2, 8});
  const Mesh mesh = shapes::unwelded(joined(
      {flipped(without(hollow_block(), faces({2})), faces({0})), inverted(peg),
       without(block(), faces({0, 1, 2, 3, 4})), polygon({{-1, 0, 0}, {-2, 0, 0}, {-1, 1, 1}})}));
  expect_repair(mesh, joined({hollow_block(), box({1, 1, 6}, {2, 2, 8})}),
                {"duplicate_faces", "flipped_faces", "inside_out", "holes", "sheets", "overlap"});
  Random random(44);
  const Mesh rings = joined(
      {without(shapes::ring(70), faces({5, 6, 7, 900})), shapes::turned(shapes::ring(40), random)});
  EXPECT_EQ(analyze(rings, {.threads = 1}).properties.inertia_about_center(),
            analyze(rings, {.threads = 4}).properties.inertia_about_center());
}

TEST(Repairs, GiveRandomTrianglesAnAnswerOrARefusal) {
  Random random(45);
  int answered = 0;
  int confirmed = 0;
  for (int round = 0; round < 400; ++round) {
    Mesh mesh;
    for (int v = 0; v < 5 + round % 9; ++v) {
      const Vector3 p = 2 * shapes::random_vector(random);
      mesh.vertices.push_back(round % 2 == 0 ? p : Vector3(p.array().round()));
    }
    for (int c = 0; c < 3 * (2 + round % 23); ++c) {
      mesh.corners.push_back(static_cast<std::uint32_t>(random.bits() % mesh.vertices.size()));
    }
    try {
      const Analysis result = analyze(mesh, {.samples = 4096, .hull = true});
      const std::optional<bool> agrees = result.cross_check.value().agrees;
      EXPECT_NE(agrees, std::optional(false)) << round;
      confirmed += agrees ? 1 : 0;
      EXPECT_LE(result.volume, result.hull.value().volume * (1 + 1e-12)) << round;
      ++answered;
    } catch (const Error& error) {
      EXPECT_EQ(error.code(), ErrorCode::no_solid) << round << ": " << error.what();
    }
  }
  EXPECT_GT(answered, 200);
  // Of a few, so little is solid that too few of these rays meet it.
  EXPECT_GT(confirmed, 0.95 * answered);
}

}  // namespace
}  // namespace inertia
