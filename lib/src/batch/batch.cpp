#include <inertia/batch.hpp>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "batch/file_kinds.hpp"
#include "batch/journal.hpp"
#include "core/invariant.hpp"
#include "core/parallel.hpp"
#include "core/suggest.hpp"

namespace inertia::batch {
namespace {

/// Files are worked on side by side only while their sizes add up to no more than this.
constexpr std::uintmax_t most_bytes_at_once = std::uintmax_t{128} << 20;
/// How far the other threads may get ahead of a slow file.
constexpr std::size_t records_per_thread = 64;
/// That of a main thread, which the limits on nesting are made for.
constexpr std::size_t worker_stack_bytes = std::size_t{8} << 20;

// A guess at how many bytes of mesh an input stands for.
std::uintmax_t weight_of(const Input& input) {
  namespace fs = std::filesystem;
  constexpr std::uintmax_t unknown_parts = most_bytes_at_once / 8;
  constexpr std::uintmax_t compression = 10;
  std::error_code error;
  if (input.error) return 0;
  const fs::path file = input.name;
  if (input.name == "-" || fs::is_other(file, error)) return most_bytes_at_once;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) return 0;
  const std::string extension = table_spelling(file.extension().string());
  if (extension == ".3mf" || extension == ".zae") return compression * size;
  if (has_extension(file, step_extensions) || has_extension(file, fbx_extensions))
    return compression * size;
  if (extension == ".json") return size + unknown_parts;
  if (extension != ".gltf") return size;
  const std::uintmax_t buffer = fs::file_size(fs::path(file).replace_extension(".bin"), error);
  return size + (error ? unknown_parts : buffer);
}

struct Task {
  Input input;
  std::optional<StampedRecord> record;
  std::uintmax_t weight = 0;
};

class Runner {
 public:
  Runner(InputQueue& inputs, Job job, JournalFile* journal,
         const std::function<void(const Record&)>& take)
      : inputs_(inputs), job_(std::move(job)), journal_(journal), take_(take) {}

  void run_in_turn() {
    while (const TaskPointer task = admit()) {
      work_on(*task);
      finish(*task);
    }
  }

  // When a file is too large to join the others, the pipeline runs dry and a new one begins with
  // it. So no thread ever waits for room, and all are free to help with a large file.
  void run_in_parallel() {
    const tbb::global_control stack(tbb::global_control::thread_stack_size, worker_stack_bytes);
    with_threads(std::exchange(job_.options.threads, 0), [&] {
      do {
        run_pipeline();
      } while (waiting_ && !stopped_);
    });
    if (fault_) std::rethrow_exception(fault_);
    invariant(!waiting_ && busy_bytes_ == 0, "a run ends with every input done");
  }

 private:
  using TaskPointer = std::shared_ptr<Task>;

  // Empty at the end, and if the next input must wait.
  TaskPointer admit() {
    if (!waiting_) {
      std::optional<Input> input = inputs_.next();
      if (!input) return nullptr;
      waiting_ = std::make_shared<Task>(Task{std::move(*input)});
      if (journal_ && !waiting_->input.error)
        waiting_->record = journal_->find(waiting_->input.name);
      if (!waiting_->record) waiting_->weight = weight_of(waiting_->input);
    }
    const std::uintmax_t busy = busy_bytes_;
    if (busy > 0 && busy + waiting_->weight > most_bytes_at_once) return nullptr;
    busy_bytes_ += waiting_->weight;
    return std::exchange(waiting_, nullptr);
  }

  void work_on(Task& task) {
    if (!task.record) task.record = stamped_record_of(task.input, job_);
    busy_bytes_ -= task.weight;
  }

  void finish(const Task& task) {
    if (journal_) journal_->add(task.record.value());
    take_(task.record.value().record);
  }

  // An exception that left a stage would cancel the loops within the other files, whose code would
  // then go on with half-made data.
  template <class Step>
  void unless_stopped(const Step& step) {
    try {
      if (!stopped_) step();
    } catch (...) {
      if (!stopped_.exchange(true)) fault_ = std::current_exception();
    }
  }

  void run_pipeline() {
    const auto first = [&](tbb::flow_control& flow) {
      TaskPointer task;
      unless_stopped([&] { task = admit(); });
      if (!task) flow.stop();
      return task;
    };
    // Isolated, or a thread that waits within one file could take up another.
    const auto middle = [&](TaskPointer task) {
      unless_stopped([&] { tbb::this_task_arena::isolate([&] { work_on(*task); }); });
      return task;
    };
    const auto last = [&](const TaskPointer& task) { unless_stopped([&] { finish(*task); }); };
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(records_per_thread * tbb::this_task_arena::max_concurrency(),
                           tbb::make_filter<void, TaskPointer>(Mode::serial_in_order, first) &
                               tbb::make_filter<TaskPointer, TaskPointer>(Mode::parallel, middle) &
                               tbb::make_filter<TaskPointer, void>(Mode::serial_in_order, last));
  }

  InputQueue& inputs_;
  Job job_;
  JournalFile* journal_;
  const std::function<void(const Record&)>& take_;
  TaskPointer waiting_;
  std::atomic<std::uintmax_t> busy_bytes_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr fault_;
};

}  // namespace

void run(InputQueue& inputs, const Job& job, const std::function<void(const Record&)>& take,
         Journal* journal) {
  Runner runner(inputs, job, journal != nullptr ? journal->file_.get() : nullptr, take);
  if (inputs.is_many() && job.options.threads != 1) {
    runner.run_in_parallel();
  } else {
    runner.run_in_turn();
  }
}

}  // namespace inertia::batch
