// Prints the volume, mass and mass matrix of each mesh. One bad file does not stop the rest.

#include <exception>
#include <iostream>
#include <span>

#include <inertia/analyze_file.hpp>

namespace {

void print_body(const char* path, const inertia::Analysis& body) {
  std::cout << path << '\n'
            << "  status: " << to_string(body.status) << ", relative error at most "
            << body.relative_error << '\n'
            << "  volume: " << body.volume << " m^3\n"
            << "  mass: " << body.properties.mass() << " kg, at " << body.density << " kg/m^3\n"
            << "  mass matrix about the centre of mass, linear part first:\n"
            << body.properties.mass_matrix().format({Eigen::StreamPrecision, 0, "  ", "\n", "    "})
            << '\n';
  for (const inertia::Finding& finding : body.findings)
    std::cout << "  note: " << finding.message << '\n';
  if (body.cross_check && body.cross_check->agrees == false)
    std::cout << "  warning: the cross-check disagrees\n";
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: asset_pipeline MESH...\n";
    return 2;
  }
  std::cout.precision(12);
  int status = 0;
  for (const char* path : std::span(argv + 1, argv + argc)) {
    try {
      print_body(path, inertia::analyze_file(path));
    } catch (const std::exception& error) {
      std::cerr << "asset_pipeline: " << error.what() << '\n';
      status = 1;
    }
  }
  return status;
}
