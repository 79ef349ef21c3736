#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>
#include <set>

#include <inertia/robot_report.hpp>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
#include "report/robot_data.hpp"
#include "report/stage.hpp"
#include "write/robot_parts.hpp"

namespace inertia::report {
namespace {

Json computed_json(const std::optional<Analysis>& computed) {
  if (!computed) return nullptr;
  const MassProperties& body = computed->properties;
  Json object = inertial_json(
      DeclaredInertial{body.mass(), body.center_of_mass(), body.inertia_about_center()});
  std::set<std::string> codes;
  for (const Finding& finding : computed->findings) codes.insert(finding.code);
  object["status"] = to_string(computed->status);
  object["relative_error"] = number(computed->relative_error);
  object["findings"] = codes;
  return object;
}

const char* name_of(InertialSource source) {
  constexpr std::array names{"stated", "derived", "unused", "assumed"};
  return names.at(static_cast<std::size_t>(source));
}

Json link_json(const LinkAudit& link, OptionSpelling spelling) {
  return {{"name", link.name},
          {"line", link.line},
          {"source", link.source},
          {"inertial_source", name_of(link.inertial_source)},
          {"verdict", to_string(link.verdict)},
          {"findings", json_findings(link.findings, spelling)},
          {"pose", placement(link.pose)},
          {"declared", inertial_json(link.declared)},
          {"computed", computed_json(link.computed)}};
}

}  // namespace

struct RobotPage::Content {
  std::size_t files;
  OptionSpelling spelling;
  Json robots = Json::array();
  Json failures = Json::array();
};

RobotPage::RobotPage(std::size_t files, OptionSpelling spelling)
    : content_(std::make_unique<Content>(Content{std::max<std::size_t>(files, 1), spelling})) {}

RobotPage::~RobotPage() = default;

void RobotPage::add(const std::string& file, const RobotAudit& audit) {
  std::vector<std::size_t> order(audit.links.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return audit.links[a].verdict > audit.links[b].verdict;
  });
  order.resize(std::min(order.size(), 1 + most_links / content_->files));
  Stage stage;
  Json links = Json::array();
  for (const std::size_t link : order) {
    if (const auto& preview = audit.links[link].preview) stage.add(*preview, links.size());
    links.push_back(link_json(audit.links[link], content_->spelling));
  }
  Json counts = Json::object();
  for (const LinkAudit& link : audit.links) {
    const std::string verdict(to_string(link.verdict));
    counts[verdict] = counts.value(verdict, 0) + 1;
  }
  content_->robots.push_back({{"file", file},
                              {"name", audit.name},
                              {"links", links},
                              {"unlisted", audit.links.size() - links.size()},
                              {"counts", counts},
                              {"findings", first_findings(audit.findings, content_->spelling)},
                              {"stage", stage.json(geometry_bytes / content_->files, false)}});
}

void RobotPage::add_with_fix(const std::string& file, const RobotAudit& audit,
                             const RobotFix& fix) {
  add(file, audit);
  Json& robot = content_->robots.back();
  std::map<std::string, const LinkFix*> told;
  for (const LinkFix& link : fix.links) told[link.name] = &link;
  for (Json& link : robot["links"]) {
    const auto entry = told.find(link["name"].get<std::string>());
    if (entry == told.end()) continue;
    const LinkFix& change = *entry->second;
    link["fix"] = {{"message", respell_options(change.message, content_->spelling)},
                   {"verdict_after", to_string(change.verdict_after)},
                   {"after", change.rewritten ? inertial_json(change.after) : Json()}};
  }
  robot["fix"] = {{"rewritten", std::ranges::count(fix.links, true, &LinkFix::rewritten)},
                  {"costs", json_costs(fix.costs)}};
}

void RobotPage::add(const Failure& failure) { content_->failures.push_back(failure.message); }

std::string RobotPage::html() const {
  return page_of(
      {{"kind", "robots"}, {"robots", content_->robots}, {"failures", content_->failures}});
}

}  // namespace inertia::report
