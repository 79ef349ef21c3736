#include "core/parallel.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <exception>

#include "core/jobs.hpp"

namespace inertia {

void with_threads(unsigned threads, const std::function<void()>& work) {
  if (threads == 0) return work();
  const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
  tbb::task_arena(static_cast<int>(std::min(threads, cores))).execute(work);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (count == 1) {
    task(0);
  } else if (count > 1) {
    tbb::parallel_for(std::size_t{0}, count, task);
  }
}

// An exception that left a job would cancel the loops within the others, whose code would then go
// on with half-made data.
void parallel_jobs(std::size_t count, const std::function<void(std::size_t)>& job) {
  if (count == 1) return job(0);
  std::vector<std::exception_ptr> faults(count);
  parallel_for(count, [&](std::size_t i) {
    try {
      tbb::this_task_arena::isolate([&] { job(i); });
    } catch (...) {
      faults[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& fault : faults) {
    if (fault) std::rethrow_exception(fault);
  }
}

}  // namespace inertia
