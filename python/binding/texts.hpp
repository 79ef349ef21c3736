#pragma once

#include <functional>
#include <string>
#include <utility>

#include <inertia/write.hpp>

namespace inertia::python {

/// A result crosses as the text that the command line prints, so the two cannot differ. This holds
/// it until a format is asked for: see Texts in inertia/_results.py.
struct Texts {
  std::function<std::string(const Style&)> render;
  /// Whether it is one body's, which fits a simulator's block.
  bool has_blocks = true;
};

template <class Result>
Texts texts_of(Result result, const ShownUnits& units = {}) {
  return {[result = std::move(result), units](const Style& style) {
    return render(result, {style.format, style.spelling, units});
  }};
}

}  // namespace inertia::python
