#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace inertia::robot {

/// Some bytes of a text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Text in the place of some bytes. Lists of them are in the file's order, and do not overlap.
struct Edit {
  Span span;
  std::string text;
};

std::string edited(std::string_view text, const std::vector<Edit>& edits);

/// Those of a unified diff.
std::string diff_hunks(std::string_view text, const std::vector<Edit>& edits);

}  // namespace inertia::robot
