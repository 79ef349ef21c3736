#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <string_view>
#include <vector>

#include <inertia/error.hpp>

#include "core/parallel.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

/// Takes a chunk of at least `bytes` from the front of `text`, or all that is left. The cut is
/// before a line that continues no other, and whose first word is `keyword`, if one is given.
std::string_view take_chunk(std::string_view& text, std::size_t bytes, std::string_view keyword);

/// Calls `parse(chunk_of_text, Chunk&)` in parallel, and `merge(Chunk&)` in the order of the text.
///
/// A chunk does not know what came before it, so this is only an attempt: it gives false if
/// `parse` throws an Error, and the reader then parses the text in one go. Errors therefore never
/// depend on threads or cuts.
///
/// One batch is merged while the next is parsed, and the Chunk objects are used again, so the
/// memory needed beside the mesh is small and fixed.
template <class Chunk, class Parse, class Merge>
bool parse_in_chunks(const Input& input, std::string_view text, std::string_view keyword,
                     const Parse& parse, const Merge& merge) {
  constexpr std::size_t batch = 32;
  // Neighbours are written by different threads, and must not share a cache line.
  struct alignas(128) Slot {
    Chunk chunk;
  };
  std::vector<Slot> parsing(batch);
  std::vector<Slot> merging(batch);
  std::size_t to_merge = 0;
  std::atomic<bool> failed = false;
  const char* begin = text.data();
  while (!failed && (!text.empty() || to_merge > 0)) {
    std::vector<std::string_view> texts;
    while (!text.empty() && texts.size() < batch) {
      texts.push_back(take_chunk(text, input.chunk_bytes, keyword));
    }
    parallel_for(texts.size() + 1, [&](std::size_t task) {
      if (task == 0) {
        for (std::size_t i = 0; i < to_merge; ++i) merge(merging[i].chunk);
        return;
      }
      try {
        parse(texts[task - 1], parsing[task - 1].chunk);
      } catch (const Error&) {
        failed = true;
      }
    });
    input.release({begin, text.data()});
    begin = text.data();
    parsing.swap(merging);
    to_merge = texts.size();
  }
  return !failed;
}

}  // namespace inertia::reading
