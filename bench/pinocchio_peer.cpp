// Times Pinocchio's mass matrix, in the quicker of its two conventions. Prints one line of JSON.
//   bench_pinocchio FILE held|floating

#include <cstdio>
#include <string>
#include <vector>

#include <pinocchio/algorithm/crba.hpp>
#include <pinocchio/algorithm/joint-configuration.hpp>
#include <pinocchio/parsers/urdf.hpp>

#include "time_per_call.hpp"

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  pinocchio::Model model;
  if (arguments.at(1) == "floating") {
    pinocchio::urdf::buildModel(arguments[0], pinocchio::JointModelFreeFlyer(), model);
  } else {
    pinocchio::urdf::buildModel(arguments[0], model);
  }
  pinocchio::Data data(model);
  // The type that Pinocchio's own library has compiled the algorithm for.
  using Position = Eigen::VectorXd;
  const Position zero = pinocchio::neutral(model);
  std::vector<Position> poses(timed_poses);
  for (Position& pose : poses) {
    const Position step = 1.5 * Position::Random(model.nv);
    pose = pinocchio::integrate(model, zero, step);
  }
  double seconds = 1e9;
  for (const auto convention : {pinocchio::Convention::LOCAL, pinocchio::Convention::WORLD}) {
    seconds = std::min(seconds, time_per_call([&](int i) {
                         return pinocchio::crba(model, data, poses[i], convention)(0, 0);
                       }));
  }
  std::printf("{\"seconds\":%.17g,\"trace\":%.17g}\n", seconds,
              pinocchio::crba(model, data, zero).trace());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
