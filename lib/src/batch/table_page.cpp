#include "batch/table_page.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "report/data.hpp"
#include "report/page.hpp"
#include "write/failure.hpp"

namespace inertia::batch {
namespace {

constexpr std::size_t table_bytes = 8'500'000;
constexpr std::size_t most_messages = 20;

/// In the page, where each '<' takes six.
std::size_t bytes_in_page(std::string_view json) {
  return json.size() + 5 * std::count(json.begin(), json.end(), '<') + 3;
}

}  // namespace

std::string table_row(const MeshResult& result, const Job& job) {
  const Analysis& analysis = result.analysis;
  std::set<std::string> codes;
  std::vector<std::string> messages = failed_checks(analysis, job.strict, job.options.max_error);
  if (analysis.cross_check && analysis.cross_check->agrees == false)
    codes.insert("cross_check_failed");
  for (const Finding& finding : analysis.findings) {
    codes.insert(finding.code);
    if (messages.size() < most_messages) messages.push_back(finding.message);
  }
  for (std::string& message : messages) message = respell_options(message, job.style.spelling);
  const MassProperties& body = analysis.properties;
  using report::number;
  return json_text(
             Json::array({result.file, to_string(analysis.status), number(analysis.relative_error),
                          number(body.mass()), number(analysis.volume), analysis.triangles, codes,
                          analysis.density_assumed})) +
         '\n' +
         json_text(Json::array({messages, report::numbers(body.center_of_mass()),
                                report::rows(body.inertia_about_center())}));
}

std::string table_row(const Failure& failure, const Job& job) {
  return json_text(Json::array({failure.file, "failed", nullptr, nullptr, nullptr, nullptr,
                                Json::array({failure.code}), false})) +
         '\n' + json_text(Json::array({Json::array({message_of(failure, job.style.spelling)})}));
}

// Rows stay text until the end, since a tree takes several times the memory.
struct TablePage::Rows {
  struct Row {
    bool is_exact;
    std::string cells;
    std::string details;
  };

  std::vector<Row> held;
  /// Of the rows that are held: the others, and the exact ones.
  std::map<bool, std::size_t> bytes;
  std::map<std::string, std::size_t> counts;
};

TablePage::TablePage() : rows_(std::make_unique<Rows>()) {}

TablePage::~TablePage() = default;

void TablePage::add(const Record& record) {
  const std::size_t end = record.page.find('\n');
  if (!record.page.starts_with('[') || end == std::string::npos)
    throw Error(ErrorCode::invalid_argument, "a table needs records made with PagePart::row");
  ++rows_->counts[record.status.empty() ? "failed" : record.status];
  const bool is_exact = record.status == to_string(Status::exact);
  if (rows_->bytes[is_exact] > table_bytes) return;
  rows_->held.push_back({is_exact, record.page.substr(0, end), record.page.substr(end + 1)});
  rows_->bytes[is_exact] += end;
}

std::string TablePage::html(const ShownUnits& units) const {
  std::vector<Json> kept(rows_->held.size());
  std::size_t room = table_bytes;
  const auto fits = [&](const std::string& json) {
    const std::size_t bytes = bytes_in_page(json);
    if (bytes > room) return false;
    room -= bytes;
    return true;
  };
  for (const bool details : {false, true}) {
    for (const bool exact : {false, true}) {
      for (std::size_t i = 0; i < kept.size(); ++i) {
        const Rows::Row& row = rows_->held[i];
        if (row.is_exact != exact) continue;
        if (!details && fits(row.cells)) kept[i] = Json::parse(row.cells);
        if (details && !kept[i].empty() && fits(row.details))
          kept[i].push_back(Json::parse(row.details));
      }
    }
  }
  std::erase_if(kept, [](const Json& row) { return row.is_null(); });
  Json counts = Json::array();
  for (const auto& [status, count] : rows_->counts) counts.push_back(Json::array({status, count}));
  return report::page_of({{"kind", "table"}, {"counts", counts}, {"rows", std::move(kept)}}, units);
}

}  // namespace inertia::batch
