#pragma once

namespace inertia {

/// `unknown` stands for a type that the file's format does not have. An audit takes it to move.
enum class JointType { fixed, revolute, continuous, prismatic, floating, planar, ball, unknown };

}  // namespace inertia
