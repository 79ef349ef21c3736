#include "mesh_report.hpp"

#include <utility>
#include <variant>

#include "output.hpp"
#include "report/page.hpp"

namespace inertia::cli {

MeshReport::MeshReport(ReportFile file, bool is_many, batch::Job& job)
    : file_(std::move(file)), is_many_(is_many) {
  if (is_many) {
    job.for_page = [strict = job.strict](const batch::Outcome& outcome) {
      return report::Table::entry_of(outcome, strict);
    };
    return;
  }
  job.options.preview = true;
  job.for_page = [](const batch::Outcome& outcome) {
    const auto* result = std::get_if<MeshResult>(&outcome);
    return result != nullptr ? report::model_data(*result) : "";
  };
}

void MeshReport::add(const batch::Record& record) {
  file_.protect(record.consulted);
  if (!is_many_) {
    model_ = record.for_page;
  } else {
    table_.add(record.status, record.for_page);
  }
}

void MeshReport::write() const {
  if (!is_many_ && model_.empty()) {
    print_message("there is no result, so the report was not written");
  } else {
    file_.write(!is_many_ ? model_ : table_.data());
  }
}

}  // namespace inertia::cli
