#include "robot_files.hpp"
#include "simulators/sdformat_peer.hpp"

int main(int argc, char** argv) {
  using namespace inertia::test;
  return compare_files({"libsdformat", {".sdf", ".world"}, load_with_sdformat}, argc, argv);
}
