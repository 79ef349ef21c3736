// usage: bench_buffer_repairs MESH...
// Holds analyze_buffers() with `repair` against analyze(), on the same triangles and on one thread.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <optional>
#include <span>
#include <vector>

#include <fmt/core.h>
#include <inertia/analyze.hpp>
#include <inertia/buffers.hpp>
#include <inertia/mesh_io.hpp>

#include "core/error_measure.hpp"
#include "repair/triangulate.hpp"

namespace inertia {
namespace {

/// Empty if the mesh is refused. Appends the CPU time to `milliseconds`.
template <class Work>
auto timed(std::vector<double>& milliseconds, const Work& work) {
  const std::clock_t start = std::clock();
  std::optional<decltype(work())> result;
  try {
    result = work();
  } catch (const Error&) {
    result.reset();
  }
  milliseconds.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  return result;
}

template <class Result>
BodyNumbers numbers_of(const Result& result) {
  return {result.volume, result.properties.mass(), result.properties.center_of_mass(),
          result.properties.inertia_about_center()};
}

void print_spread(const char* name, std::vector<double> values) {
  if (values.empty()) return;
  std::sort(values.begin(), values.end());
  fmt::print("{}: {} values, median {:.3g}, 95th percentile {:.3g}, largest {:.3g}\n", name,
             values.size(), values[values.size() / 2], values[values.size() * 95 / 100],
             values.back());
}

void compare(std::span<char*> files) {
  int plain_answers = 0;
  int whole_answers = 0;
  int within_limit = 0;
  std::vector<double> plain_times;
  std::vector<double> core_times;
  std::vector<double> whole_times;
  std::vector<double> differences;
  std::vector<double> shares_of_limit;
  std::vector<double> added_limits;
  for (const char* file : files) {
    const Mesh read = read_mesh(file);
    const Mesh mesh{read.vertices,
                    read.face_ends.empty() ? read.corners : triangulate(read).corners};
    const auto in_core = [&](bool repair) {
      return analyze_buffers({mesh.vertices[0].data(), mesh.vertices.size()},
                             {mesh.corners.data(), mesh.corners.size()},
                             {.threads = 1, .repair = repair});
    };
    plain_answers += timed(plain_times, [&] { return in_core(false); }) ? 1 : 0;
    const auto core = timed(core_times, [&] { return in_core(true); });
    const auto whole =
        timed(whole_times, [&] { return analyze(mesh, {.cross_check = false, .threads = 1}); });
    whole_answers += whole ? 1 : 0;
    if (!core || !whole) {
      fmt::print("{}: refused by{}{}\n", file, core ? "" : " the core", whole ? "" : " analyze()");
      continue;
    }
    const double difference = error_of(numbers_of(*core), numbers_of(*whole));
    differences.push_back(difference);
    within_limit += difference <= core->relative_error ? 1 : 0;
    if (difference > core->relative_error) {
      fmt::print("{}: {:.3g} apart, with limits of {:.3g} in the core and {:.3g}\n", file,
                 difference, core->relative_error, whole->relative_error);
    }
    // Both make the same guesses, so the limit for those is no help to the rays.
    const double added = core->relative_error - whole->relative_error;
    if (added < 1e-9) continue;
    added_limits.push_back(added);
    shares_of_limit.push_back(difference / added);
  }
  fmt::print(
      "{} meshes; answered: {} by analyze(), {} without `repair`, {} by both analyze() and "
      "`repair`, of which {} within its limit\n",
      files.size(), whole_answers, plain_answers, differences.size(), within_limit);
  print_spread("difference", differences);
  print_spread("what rays add to the limit", added_limits);
  print_spread("difference over that", shares_of_limit);
  print_spread("ms without `repair`", plain_times);
  print_spread("ms with `repair`", core_times);
  print_spread("ms of analyze(), without its cross-check", whole_times);
}

}  // namespace
}  // namespace inertia

int main(int argc, char** argv) try {
  inertia::compare(std::span(argv, argc).subspan(1));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
