// Calls inertia::core from several threads at once, on buffers that they share. With an argument it
// makes a data race with the library instead, which ThreadSanitizer has to report.

#include <array>
#include <atomic>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <thread>
#include <vector>

#include <inertia/buffers.hpp>
#include <inertia/primitive.hpp>

namespace {

struct Vertex {
  std::array<float, 3> position;
  std::array<float, 2> texture;
};

/// A row of tetrahedra, each of volume 1.
struct Model {
  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> indices;

  explicit Model(int count) {
    for (int i = 0; i < count; ++i) {
      const auto x = static_cast<float>(2 * i);
      vertices.insert(vertices.end(), {{{x, 0, 0}}, {{x + 1, 0, 0}}, {{x, 2, 0}}, {{x, 0, 3}}});
      for (const int corner : {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})
        indices.push_back(static_cast<std::uint16_t>(4 * i + corner));
    }
  }

  inertia::BufferAnalysis measure(const inertia::BufferOptions& options,
                                  std::size_t left_out = 0) const {
    return inertia::analyze_buffers({vertices[0].position.data(), vertices.size(), sizeof(Vertex)},
                                    {indices.data(), indices.size() - 3 * left_out}, options);
  }
};

bool is_near(double value, double truth) { return std::abs(value / truth - 1) < 1e-12; }

bool is_told_of_a_hole(const Model& model) {
  try {
    model.measure({}, 1);
  } catch (const inertia::SurfaceError& error) {
    return error.fault() == inertia::SurfaceFault::not_closed;
  }
  return false;
}

bool all_is_right(const Model& one, const Model& many, int count) {
  const inertia::Density steel = inertia::density_of("steel");
  const auto exact = one.measure({.material = inertia::Mass{80}, .exact = true});
  return is_near(exact.properties.inertia_about_center()(0, 0), 39) && is_told_of_a_hole(one) &&
         is_near(one.measure({.repair = true}, 1).volume, 1) &&
         is_near(many.measure({.material = steel}).properties.mass(), 7850.0 * count) &&
         is_near(inertia::Primitive::box({1, 2, 3}).mass_properties(steel).mass(), 7850 * 6);
}

/// A relaxed flag puts the write first in time, but is no synchronisation.
void race_with_the_library() {
  Model model(1);
  std::atomic<bool> written = false;
  const std::jthread reader([&] {
    while (!written.load(std::memory_order_relaxed)) std::this_thread::yield();
    model.measure({});
  });
  model.vertices[0].position[0] = 0;
  written.store(true, std::memory_order_relaxed);
}

}  // namespace

int main(int argc, char** /*argv*/) {
  if (argc > 1) {
    race_with_the_library();
    return 0;
  }
  // Enough triangles for the library to start threads of its own.
  const int count = 4200;
  const Model one(1);
  const Model many(count);
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; ++i)
      threads.emplace_back([&] { right += all_is_right(one, many, count) ? 1 : 0; });
  }
  std::cout << right << " of 4 threads are right\n";
  return right == 4 ? 0 : 1;
}
