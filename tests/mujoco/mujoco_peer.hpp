#pragma once

#include <array>
#include <memory>

#include <mujoco/mujoco.h>

#include "support/robot_peer.hpp"

namespace inertia::test {

using RowMajor3 = Eigen::Matrix<double, 3, 3, Eigen::RowMajor>;

inline PeerRobot load_with_mujoco(const std::filesystem::path& file) {
  mju_user_warning = [](const char*) {};
  std::array<char, 1000> error{};
  const std::unique_ptr<mjSpec, void (*)(mjSpec*)> spec(
      mj_parseXML(file.c_str(), nullptr, error.data(), error.size()), mj_deleteSpec);
  if (!spec) return std::nullopt;
  // These would drop bodies, and the geoms that tell where a mass came from.
  spec->compiler.fusestatic = spec->compiler.discardvisual = false;
  const std::unique_ptr<mjModel, void (*)(mjModel*)> model(mj_compile(spec.get(), nullptr),
                                                           mj_deleteModel);
  if (!model || model->nbody == 1) return std::nullopt;
  const std::unique_ptr<mjData, void (*)(mjData*)> data(mj_makeData(model.get()), mj_deleteData);
  mj_kinematics(model.get(), data.get());
  std::map<std::string, PeerLink> links;
  for (std::ptrdiff_t i = 1; i < model->nbody; ++i) {
    const char* name = mj_id2name(model.get(), mjOBJ_BODY, static_cast<int>(i));
    const Matrix3 axes = RowMajor3(data->ximat + 9 * i);
    links[name != nullptr ? name : fmt::format("#{}", i)] = {
        {model->body_mass[i], Vector3(data->xipos + 3 * i),
         axes * Vector3(model->body_inertia + 3 * i).asDiagonal() * axes.transpose()}};
  }
  return links;
}

// MuJoCo keeps principal moments and axes, and its search for them stops at 1e-6 radians.
inline DeclaredInertial as_mujoco_stores(DeclaredInertial inertial) {
  Vector3 moments;
  RowMajor3 axes;
  std::array<double, 4> rotation{};
  mju_eig3(moments.data(), axes.data(), rotation.data(), inertial.inertia_about_center.data());
  inertial.inertia_about_center = axes * moments.asDiagonal() * axes.transpose();
  return inertial;
}

}  // namespace inertia::test
