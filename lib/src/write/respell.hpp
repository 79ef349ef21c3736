#pragma once

#include <string>
#include <string_view>

#include <inertia/write.hpp>

namespace inertia {

inline std::string respelled(std::string_view message, const Respell& respell) {
  return respell ? respell(message) : std::string(message);
}

}  // namespace inertia
