// Is the status honest? Meshes with known answers are damaged at random, and each result is held
// against the limit that it states.

#include <iostream>

#include "repair/expect_repair.hpp"

namespace inertia {
namespace {

Vector3 middle_of(const Mesh& mesh, std::size_t face) {
  Vector3 sum = Vector3::Zero();
  for (const std::uint32_t corner : mesh.face(face)) sum += mesh.vertices[corner];
  return sum / static_cast<double>(mesh.face(face).size());
}

double between(double low, double high, Random& random) {
  return low * std::pow(high / low, random.uniform());
}

// A specimen is a smooth body round the origin, perhaps with a cavity, and boxes from here on.
constexpr double boxes_from_x = 2;

bool is_on_boxes(const Vector3& point) { return point.x() >= boxes_from_x; }

/// Patches go from the smooth body, and single triangles from the boxes. No hole takes a whole
/// shell or a whole bump, which would leave nothing to tell of it.
Mesh with_holes(Mesh mesh, Random& random) {
  for (std::uint64_t hole = random.bits() % 3; hole < 3; ++hole) {
    const Vector3 centre = middle_of(mesh, random.bits() % mesh.face_count());
    const double radius = is_on_boxes(centre) ? 1e-9 : between(0.05, 0.4, random) * centre.norm();
    mesh = shapes::without(
        mesh, [&](std::size_t f) { return (middle_of(mesh, f) - centre).norm() < radius; });
  }
  return mesh;
}

/// Every triangle comes loose, or two parts of the surface come apart along a seam.
Mesh with_cracks(const Mesh& mesh, Random& random) {
  const double width = between(3e-6, 1e-3, random);
  const std::uint64_t kind = random.bits() % 3;
  const Vector3 across = shapes::random_vector(random);
  const Vector3 shift = width * shapes::random_vector(random);
  Mesh soup = shapes::unwelded(mesh);
  for (std::size_t f = 0; f < soup.face_count(); ++f) {
    const Vector3 middle = middle_of(mesh, f);
    for (const std::uint32_t corner : soup.face(f)) {
      Vector3& p = soup.vertices[corner];
      if (kind == 0) p += width * shapes::random_vector(random);
      if (kind == 1) p += 5 * width * (middle - p);
      if (kind == 2 && across.dot(middle) > 0 && !is_on_boxes(middle)) p += shift;
    }
  }
  return soup;
}

Mesh with_flips(const Mesh& mesh, Random& random) {
  const double share = between(0.01, 0.25, random);
  return shapes::flipped(mesh, [&](std::size_t) { return random.uniform() < share; });
}

Mesh with_copies(const Mesh& mesh, Random& random) {
  const double share = between(0.02, 2, random);
  const Mesh some = shapes::without(mesh, [&](std::size_t) { return random.uniform() > share; });
  return shapes::joined({mesh, random.uniform() < 0.5 ? some : shapes::inverted(some)});
}

struct Specimen {
  Mesh sound;
  /// The same solid, with parts that overlap.
  Mesh overlapping;
  BodyNumbers truth;
};

Specimen specimen(int kind, Random& random) {
  const auto scaled = [](const Mesh& mesh, double factor) {
    return shapes::moved(mesh, [&](const Vector3& p) -> Vector3 { return factor * p; });
  };
  const int steps = 10 + static_cast<int>(random.bits() % 6);
  Mesh body = kind % 3 == 0 ? shapes::ring(2 * steps) : shapes::pebble(steps, random);
  if (kind % 3 == 2)
    body = shapes::joined({body, shapes::inverted(scaled(shapes::pebble(8, random), 0.3))});
  Cells cells;
  std::vector<Mesh> boxes(3);
  for (Mesh& mesh : boxes) mesh = cells.add_random_box(4, random);
  const auto beside = [&](const Mesh& mesh) {
    return shapes::moved(shapes::fanned(mesh), [](const Vector3& p) -> Vector3 {
      return p / 4 + Vector3(boxes_from_x, 0, 0);
    });
  };
  const Mesh sound = shapes::joined({body, beside(cells.surface())});
  return {sound, shapes::joined({body, beside(shapes::joined(boxes))}), rational::body_of(sound)};
}

TEST(Calibration, DamagedMeshesLandWithinTheirStatedLimit) {
  constexpr int specimens = 12;
  constexpr unsigned kinds_of_damage = 5;
  int total = 0;
  int outside = 0;
  std::vector<double> ratios;
  Random random(51);
  for (int s = 0; s < specimens; ++s) {
    const Specimen original = specimen(s, random);
    // Every combination.
    for (unsigned damage = 1; damage < 1U << kinds_of_damage; ++damage) {
      Mesh mesh = (damage & 1U) != 0 ? original.overlapping : original.sound;
      if ((damage & 2U) != 0) mesh = with_holes(mesh, random);
      if ((damage & 4U) != 0) mesh = with_cracks(mesh, random);
      if ((damage & 8U) != 0) mesh = with_flips(mesh, random);
      if ((damage & 16U) != 0) mesh = with_copies(mesh, random);
      const Analysis result = analyze(mesh, {.cross_check = false});
      const double error = error_of(rational::numbers_of(result), original.truth);
      ++total;
      // Only an estimate may miss.
      if (result.status != Status::estimated) {
        EXPECT_LE(error, result.relative_error) << "specimen " << s << ", damage " << damage;
      }
      if (error > result.relative_error) {
        ++outside;
        std::cout << "specimen " << s << ", damage " << damage << ": " << to_string(result.status)
                  << ", error " << error << " over " << result.relative_error << '\n';
      }
      if (result.status == Status::estimated) ratios.push_back(result.relative_error / error);
    }
  }
  ASSERT_GT(ratios.size(), 100);
  std::sort(ratios.begin(), ratios.end());
  const double median = ratios[ratios.size() / 2];
  std::cout << total - outside << " of " << total << " within their limit; " << ratios.size()
            << " estimated, with a median limit of " << median << " times the error\n";
  EXPECT_LE(outside, ratios.size() / 100);
  EXPECT_LT(median, 20);
}

}  // namespace
}  // namespace inertia
