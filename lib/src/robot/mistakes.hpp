#pragma once

#include <functional>
#include <optional>
#include <vector>

#include <inertia/analyze.hpp>

#include "robot/written_inertial.hpp"

namespace inertia::robot {

struct Mistake {
  std::vector<Finding> findings;
  /// The values without it. Empty where they hold nothing to keep.
  std::optional<WrittenInertial> undone;
  /// Why a new tensor would not mend it, if so.
  std::string obstacle;
};

inline constexpr const char* mass_in_doubt =
    "its mass may be what is wrong: weigh it, and give `link_mass`";

/// The known mistake that explains the values, if one does. `solid` has their mass. Values that
/// are possible as they stand, or barely miss, need much better evidence than others.
std::optional<Mistake> find_mistake(const WrittenInertial& inertial, const Analysis& solid,
                                    const std::function<bool(const WrittenInertial&)>& is_possible,
                                    bool barely_misses);

/// Whether the mistake stands even if the values may describe more than this link's geometry.
bool is_beyond_chance(const Mistake& mistake, const WrittenInertial& inertial,
                      const MassProperties& uniform);

}  // namespace inertia::robot
