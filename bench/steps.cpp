// Times single steps of the library, on a mesh of triangles that is already in memory.

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include <inertia/analyze.hpp>

#include "core/parallel.hpp"
#include "integrate/integrate.hpp"
#include "jobs.hpp"
#include "mesh/intersections.hpp"
#include "mesh/survey.hpp"
#include "rays/cross_check.hpp"

namespace {

using inertia::TriangleSpan;
using inertia::Vector3;

template <class Value>
Value required(std::optional<Value> value) {
  if (!value) throw std::runtime_error("the step gave no result");
  return std::move(*value);
}

TriangleSpan triangles_of(const bench::Meshes& meshes) {
  return {meshes.front().vertices, meshes.front().corners};
}

template <class Work>
double seconds_on_one_thread(const Work& work) {
  double seconds = 0;
  inertia::with_threads(1, [&] { seconds = bench::seconds_for(work); });
  return seconds;
}

/// For work of a few milliseconds.
template <class Work>
double median_on_one_thread(const Work& work) {
  std::array<double, 21> times{};
  for (double& time : times) time = seconds_on_one_thread(work);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void time_integral(const bench::Meshes& meshes) {
  const TriangleSpan triangles = triangles_of(meshes);
  const inertia::Surface surface{triangles, {}, inertia::survey(triangles).bounds};
  double volume = 0;
  const double seconds =
      median_on_one_thread([&] { volume = required(inertia::integrate(surface, {})).volume; });
  fmt::print("{{\"seconds\": {}, \"volume\": {}}}\n", seconds, volume);
}

/// Adds up every corner, in nine sums that do not wait for each other.
void time_loads(const bench::Meshes& meshes) {
  const TriangleSpan triangles = triangles_of(meshes);
  double sum = 0;
  const double seconds = median_on_one_thread([&] {
    Vector3 a = Vector3::Zero();
    Vector3 b = Vector3::Zero();
    Vector3 c = Vector3::Zero();
    for (std::size_t t = 0; t < triangles.size(); ++t) {
      a += triangles.point(t, 0);
      b += triangles.point(t, 1);
      c += triangles.point(t, 2);
    }
    sum = (a + b + c).sum();
  });
  double vertex_sum = 0;
  for (const Vector3& vertex : triangles.vertices) vertex_sum += vertex.sum();
  fmt::print("{{\"seconds\": {}, \"corner_sum\": {}, \"vertex_sum\": {}}}\n", seconds, sum,
             vertex_sum);
}

void time_overlap_test(const bench::Meshes& meshes) {
  const inertia::TriangleMesh welded = inertia::weld(triangles_of(meshes));
  bool intersects = false;
  const double seconds = bench::seconds_for([&] {
    const inertia::SearchableMesh searchable(welded);
    inertia::Budget budget(std::numeric_limits<std::uint64_t>::max());
    intersects =
        !required(inertia::find_intersecting_pairs(searchable, welded.size(), budget)).empty();
  });
  fmt::print("{{\"seconds\": {}, \"intersects\": {}}}\n", seconds, intersects);
}

void time_cross_check(const bench::Meshes& meshes) {
  const inertia::Analysis exact = inertia::analyze(meshes.front(), {.cross_check = false});
  const inertia::Filling filling;
  const inertia::RayTarget target{triangles_of(meshes), filling, exact.bounds};
  inertia::Claim claim{.relative_error = exact.relative_error, .scale = Vector3::Ones()};
  claim.body.volume = exact.volume;
  claim.body.mass = exact.properties.mass();
  claim.body.center_of_mass = exact.properties.center_of_mass();
  claim.body.inertia_about_center = exact.properties.inertia_about_center();
  inertia::CrossCheck check;
  const double seconds =
      seconds_on_one_thread([&] { check = inertia::cross_check(target, claim, 0, 0); });
  if (!required(check.agrees)) throw std::runtime_error("the cross-check disagrees");
  fmt::print("{{\"seconds\": {}, \"volume\": {}, \"standard_error\": {}}}\n", seconds, check.volume,
             check.standard_error);
}

}  // namespace

int main(int argc, char** argv) {
  return bench::run_job(argc, argv,
                        {{"integral", time_integral},
                         {"loads", time_loads},
                         {"overlap-test", time_overlap_test},
                         {"cross-check", time_cross_check}});
}
