#pragma once

#include <cstddef>
#include <functional>

namespace inertia {

/// parallel_for() for tasks that have parallel loops of their own. A thread that waits within one
/// takes up no other. What they throw waits until all are done, and then the first is thrown.
void parallel_jobs(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace inertia
