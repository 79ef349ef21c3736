#pragma once

#include <string_view>

namespace inertia {

enum class Status {
  exact,      ///< A sound solid as given.
  repaired,   ///< A repair with one possible outcome was needed; the result is exact for it.
  estimated,  ///< Something had to be guessed or sampled.
};

std::string_view to_string(Status status);

}  // namespace inertia
