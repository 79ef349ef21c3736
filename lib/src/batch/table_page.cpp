#include "batch/table_page.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

#include "report/data.hpp"
#include "report/outcome.hpp"
#include "report/page.hpp"
#include "write/failure.hpp"

namespace inertia::batch {
namespace {

constexpr std::size_t table_bytes = 8'500'000;
constexpr std::size_t most_messages = 20;

using report::outcomes;
constexpr std::size_t failing_outcomes = 2;

std::size_t outcome_of(const Json& cells) {
  return report::rank_of_outcome(cells.at(2).get<std::string>(), cells.at(3) > 0);
}

/// In the page, where each '<' takes six.
std::size_t bytes_in_page(std::string_view json) {
  return json.size() + 5 * std::count(json.begin(), json.end(), '<') + 3;
}

}  // namespace

std::string table_row(const MeshResult& result, const Job& job) {
  const Analysis& analysis = result.analysis;
  std::set<std::string> codes;
  std::vector<std::string> messages = failed_checks(analysis, job.strict, job.options.max_error);
  const std::size_t failed_count = messages.size();
  if (analysis.cross_check && analysis.cross_check->agrees == false)
    codes.insert("cross_check_failed");
  for (const Finding& finding : analysis.findings) {
    codes.insert(finding.code);
    if (messages.size() < most_messages) messages.push_back(finding.message);
  }
  for (std::string& message : messages) message = respell_options(message, job.style.spelling);
  const MassProperties& body = analysis.properties;
  using report::number;
  const Json range = analysis.mass_range ? Json(*analysis.mass_range) : Json();
  return json_text(
             Json::array({result.file, analysis.body ? Json(*analysis.body) : Json(),
                          to_string(analysis.status), failed_count, number(analysis.relative_error),
                          number(body.mass()), number(analysis.volume), analysis.triangles, codes,
                          analysis.density_assumed})) +
         '\n' +
         json_text(Json::array({messages, report::numbers(body.center_of_mass()),
                                report::rows(body.inertia_about_center()), range}));
}

std::string table_row(const Failure& failure, const Job& job) {
  return json_text(Json::array({failure.file, failure.body ? Json(*failure.body) : Json(), "failed",
                                0, nullptr, nullptr, nullptr, nullptr, Json::array({failure.code}),
                                false})) +
         '\n' + json_text(Json::array({Json::array({message_of(failure, job.style.spelling)})}));
}

// Rows stay text until the end, since a tree takes several times the memory.
struct TablePage::Rows {
  struct Row {
    std::string cells;
    std::string details;
  };
  struct Outcome {
    std::vector<Row> held;
    std::size_t bytes = 0;
    std::size_t count = 0;
  };

  std::array<Outcome, outcomes.size()> of;
};

TablePage::TablePage() : rows_(std::make_unique<Rows>()) {}

TablePage::~TablePage() = default;

void TablePage::add(const Record& record) {
  if (!record.page.starts_with('[') || record.page.find('\n') == std::string::npos)
    throw Error(ErrorCode::invalid_argument, "a table needs records made with PagePart::row");
  // Two lines for the input, or for each of its bodies.
  std::istringstream lines(record.page);
  for (Rows::Row row; std::getline(lines, row.cells) && std::getline(lines, row.details);) {
    Rows::Outcome& outcome = rows_->of[outcome_of(Json::parse(row.cells))];
    ++outcome.count;
    if (outcome.bytes > table_bytes) continue;
    outcome.bytes += row.cells.size();
    outcome.held.push_back(row);
  }
}

std::string TablePage::html(const ShownUnits& units) const {
  std::array<std::vector<Json>, outcomes.size()> kept;
  std::size_t room = table_bytes;
  const auto fits = [&](const std::string& json) {
    const std::size_t bytes = bytes_in_page(json);
    if (bytes > room) return false;
    room -= bytes;
    return true;
  };
  // The rows of these outcomes, and then their details.
  const auto keep = [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      for (const Rows::Row& row : rows_->of[i].held) {
        if (!fits(row.cells)) break;
        kept[i].push_back(Json::parse(row.cells));
      }
    }
    for (std::size_t i = first; i < last; ++i) {
      for (std::size_t row = 0; row < kept[i].size(); ++row) {
        const std::string& details = rows_->of[i].held[row].details;
        if (fits(details)) kept[i][row].push_back(Json::parse(details));
      }
    }
  };
  keep(0, failing_outcomes);
  keep(failing_outcomes, outcomes.size());
  Json rows = Json::array();
  Json counts = Json::object();
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    counts[std::string(outcomes[i])] = rows_->of[i].count;
    for (Json& row : kept[i]) rows.push_back(std::move(row));
  }
  return report::page_of({{"kind", "table"}, {"counts", counts}, {"rows", std::move(rows)}}, units);
}

}  // namespace inertia::batch
