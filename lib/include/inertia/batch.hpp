#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/write.hpp>

// Many files with the same options: see docs/many-files.md.
namespace inertia::batch {

struct Input {
  /// A file's name, or "-" for standard input.
  std::string name;
  /// For what is known to fail, such as a folder that could not be searched or holds no mesh.
  std::optional<Error> error;
};

/// The inputs of a run, found as they are needed: those of `names`, then those that the file `list`
/// names. A folder stands for the meshes and assemblies below it.
class InputQueue {
 public:
  /// Throws Error if the list cannot be opened.
  explicit InputQueue(std::vector<std::string> names,
                      const std::optional<std::string>& list = std::nullopt);
  ~InputQueue();

  std::optional<Input> next();
  /// Whether there is a list, or more than one input.
  bool is_many() const;
  /// Sentences about the files in folders that look like inputs and were skipped so far.
  std::vector<std::string> passed_over() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// analyze_file(), which also throws Error if a file keeps changing while it is read.
/// `consulted` gets the files that were looked for: the input, its parts, a glTF's buffers.
Analysis analyze_input(const Input& input, const Options& options,
                       std::vector<std::string>& consulted);

/// What Record::page holds.
enum class PagePart {
  none,
  row,    ///< What a TablePage needs.
  whole,  ///< The input's own page; empty for a failure.
};

/// What is to be done with each input.
struct Job {
  Options options;
  Query query;
  /// Whether a status other than exact fails a check.
  bool strict = false;
  Style style;
  PagePart page = PagePart::none;
  /// Whether to give a result for each body of an input, as analyze_bodies() does.
  bool bodies = false;
};

/// What became of one input. With Job::bodies, it holds all the input's bodies: the worst status
/// of those with a result, and the code of one that failed.
struct Record {
  std::string file;
  /// Of a result; empty for a failure.
  std::string status;
  /// Of a failure; empty for a result.
  std::string error_code;
  bool check_failed = false;
  /// The result or the failure in the job's style.
  std::string text;
  /// What a person should be told besides, in the job's spelling.
  std::vector<std::string> messages;
  std::vector<std::string> consulted;
  /// Whether it comes from an earlier run's journal.
  bool reused = false;
  std::string page;
  /// Analysis::surface. A journal does not keep it.
  std::optional<Mesh> surface;
};

/// Whatever goes wrong with the input is in the record, and is not thrown.
Record record_of(const Input& input, const Job& job);

class JournalFile;

/// The records of a run that writes a file, kept beside that file until it is complete, so that a
/// later run can reuse those whose files have not changed. Only one run at a time holds it.
class Journal {
 public:
  /// `settings` must differ whenever the job or the program does. Without `resume`, earlier records
  /// are dropped. Throws Error if the journal cannot be written, or `output` is a device or a pipe.
  Journal(const std::filesystem::path& output, std::string_view settings, bool resume);
  /// Leaves the file only if it holds a record.
  ~Journal();

  /// Whether there was a journal to resume, but with other settings.
  bool settings_changed() const;
  /// A temporary name for the OutputFile that no other run is using. Empty if that is not certain.
  const std::filesystem::path& unfinished_output() const;
  /// The output is complete, or never will be.
  void discard();

 private:
  friend void run(InputQueue& inputs, const Job& job,
                  const std::function<void(const Record&)>& take, Journal* journal);
  std::unique_ptr<JournalFile> file_;
};

/// Works on the inputs in parallel, with at most `job.options.threads` threads in all. Calls `take`
/// with each record, one at a time and in the order of the inputs. What `take` throws ends the run.
void run(InputQueue& inputs, const Job& job, const std::function<void(const Record&)>& take,
         Journal* journal = nullptr);

/// The page for many inputs. Past its size, it leaves out details first and then rows, those of
/// exact results before the others.
class TablePage {
 public:
  TablePage();
  ~TablePage();

  /// Throws Error unless the record was made with PagePart::row.
  void add(const Record& record);
  /// Throws as those of <inertia/report.hpp> do.
  std::string html(const ShownUnits& units = {}) const;

 private:
  struct Rows;
  std::unique_ptr<Rows> rows_;
};

}  // namespace inertia::batch
