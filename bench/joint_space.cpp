// Our side of joint_space.py. Prints one line of JSON.
//   bench_joint_space answers|time FILE held|floating

#include <cstdio>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <inertia/robot.hpp>
#include <inertia/robot_dynamics.hpp>

#include "core/random.hpp"
#include "time_per_call.hpp"

namespace {

Eigen::VectorXd draw(inertia::Random& random, Eigen::Index size) {
  Eigen::VectorXd values(size);
  for (double& value : values) value = 3 * random.uniform() - 1.5;
  return values;
}

std::string list(const Eigen::MatrixXd& values) {
  return fmt::format("[{}]", fmt::join(values.data(), values.data() + values.size(), ","));
}

void print_answers(const inertia::ArticulatedBody& body) {
  inertia::Random random(1);
  std::vector<std::string> states;
  for (int i = 0; i < 10; ++i) {
    const Eigen::VectorXd q = draw(random, body.coordinates());
    const Eigen::VectorXd v = draw(random, body.coordinates());
    const Eigen::VectorXd a = draw(random, body.coordinates());
    states.push_back(
        fmt::format(R"({{"q":{},"v":{},"a":{},"mass_matrix":{},"gravity_torque":{},"torque":{}}})",
                    list(q), list(v), list(a), list(body.mass_matrix(q)),
                    list(body.gravity_torque(q)), list(body.inverse_dynamics(q, v, a))));
  }
  fmt::print("[{}]\n", fmt::join(states, ","));
}

void print_time(const inertia::ArticulatedBody& body) {
  inertia::Random random(1);
  std::vector<Eigen::VectorXd> poses(timed_poses);
  for (Eigen::VectorXd& pose : poses) pose = draw(random, body.coordinates());
  const double seconds = time_per_call([&](int i) { return body.mass_matrix(poses[i])(0, 0); });
  fmt::print("{{\"seconds\":{},\"trace\":{}}}\n", seconds,
             body.mass_matrix(Eigen::VectorXd::Zero(body.coordinates())).trace());
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const inertia::Robot robot = inertia::read_robot(arguments.at(1), {.inertials_only = true});
  const inertia::ArticulatedBody body = articulate(robot, arguments.at(2) == "floating").body;
  (arguments[0] == "time" ? print_time : print_answers)(body);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
