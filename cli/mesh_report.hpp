#pragma once

#include <optional>
#include <string>

#include "batch/record.hpp"
#include "report/table.hpp"
#include "report_file.hpp"

namespace inertia::cli {

/// --report for meshes and assemblies: the model if there is one input, else a table.
class MeshReport {
 public:
  /// Has `job` put what the page needs into each record. One input has to be worked on in this
  /// thread.
  MeshReport(ReportFile file, bool is_many, batch::Job& job);

  void add(const batch::Record& record);
  void write() const;

 private:
  ReportFile file_;
  bool is_many_;
  std::string model_;
  report::Table table_;
};

}  // namespace inertia::cli
