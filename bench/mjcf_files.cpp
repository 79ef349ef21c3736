#include "mujoco/mujoco_peer.hpp"
#include "robot_files.hpp"

int main(int argc, char** argv) {
  using namespace inertia::test;
  return compare_files({"MuJoCo", {".xml", ".mjcf"}, load_with_mujoco, as_mujoco_stores, true},
                       argc, argv);
}
