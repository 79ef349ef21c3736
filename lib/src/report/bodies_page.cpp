#include "report/bodies_page.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/model_page.hpp"
#include "report/outcome.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"
#include "write/failure.hpp"

namespace inertia::report {
namespace {

constexpr std::size_t most_bodies = 3000;
/// Of the bodies' own pages, without their shapes.
constexpr std::size_t body_page_bytes = 2'500'000;

std::size_t rank_of(const BodyOutcome& body) {
  const auto* result = std::get_if<MeshResult>(&body.outcome);
  return rank_of_outcome(result != nullptr ? to_string(result->analysis.status) : "failed",
                         !body.failed_checks.empty());
}

/// Among those of one rank. The rounding of exact results says nothing.
double doubt_of(const BodyOutcome& body) {
  const auto* result = std::get_if<MeshResult>(&body.outcome);
  const bool is_estimate = result != nullptr && result->analysis.status == Status::estimated;
  return is_estimate ? result->analysis.relative_error : 0;
}

Json summary_of(const Analysis& analysis) {
  std::set<std::string> codes;
  for (const Finding& finding : analysis.findings) codes.insert(finding.code);
  return {{"mass", number(analysis.properties.mass())},
          {"center_of_mass", numbers(analysis.properties.center_of_mass())},
          {"relative_error", number(analysis.relative_error)},
          {"density_assumed", analysis.density_assumed},
          {"findings", codes}};
}

}  // namespace

std::string bodies_page(const std::string& file, std::vector<BodyOutcome> bodies,
                        const Style& style) {
  std::vector<BodyOutcome*> order;
  Json counts = Json::object();
  for (const std::string_view outcome : outcomes) counts[std::string(outcome)] = 0;
  for (BodyOutcome& body : bodies) {
    order.push_back(&body);
    Json& count = counts[std::string(outcomes.at(rank_of(body)))];
    count = count.get<std::size_t>() + 1;
  }
  std::ranges::stable_sort(order, {}, [](const BodyOutcome* body) {
    return std::pair(rank_of(*body), -doubt_of(*body));
  });
  order.resize(std::min(order.size(), most_bodies));

  Stage stage;
  Json items = Json::array();
  std::size_t groups = 0;
  std::size_t bytes = 0;
  for (BodyOutcome* body : order) {
    Json item = {{"outcome", outcomes.at(rank_of(*body))},
                 {"pose", placement(body->pose)},
                 {"first_group", groups},
                 {"groups", 0},
                 {"failures", Json::array()}};
    for (const std::string& sentence : body->failed_checks)
      item["failures"].push_back(respell_options(sentence, style.spelling));
    if (auto* result = std::get_if<MeshResult>(&body->outcome)) {
      const Preview& preview = preview_in(result->analysis);
      stage.add_apart(preview, groups);
      groups += preview.instances.size();
      item["name"] = result->analysis.body.value_or(file);
      item["groups"] = preview.instances.size();
      item["summary"] = summary_of(result->analysis);
      if (bytes < body_page_bytes) {
        item["model"] = model_json(std::move(*result), style.spelling);
        bytes += json_text(item["model"]).size();
      }
    } else {
      const Failure& failure = std::get<Failure>(body->outcome);
      item["name"] = failure.body.value_or(file);
      item["failures"].push_back(message_of(failure, style.spelling));
    }
    items.push_back(std::move(item));
  }
  return page_of({{"kind", "bodies"},
                  {"file", file},
                  {"counts", counts},
                  {"bodies", std::move(items)},
                  {"stage", stage.json(geometry_bytes - bytes / 3, true, style.spelling)}},
                 style.units);
}

}  // namespace inertia::report
