#pragma once

#include <stdexcept>
#include <string>

namespace inertia {

/// States what our own code guarantees, whatever the input. It is checked in every build, since a
/// wrong number is worse than none, and it throws, so that one file cannot end a batch.
inline void invariant(bool holds, const char* statement) {
  if (!holds) [[unlikely]]
    throw std::logic_error(std::string("broken invariant: ") + statement);
}

}  // namespace inertia
