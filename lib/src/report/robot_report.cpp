#include <algorithm>
#include <memory>
#include <numeric>

#include <inertia/robot_report.hpp>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"

namespace inertia::report {
namespace {

constexpr std::size_t most_links = 1500;

Json values_json(double mass, const Vector3& center, const Matrix3& inertia, const Json& box) {
  return {{"mass", number(mass)},
          {"center_of_mass", numbers(center)},
          {"inertia", rows(inertia)},
          {"box", box}};
}

Json link_json(const LinkAudit& link, OptionSpelling spelling) {
  Json findings = Json::array();
  for (const Finding& finding : link.findings)
    findings.push_back(
        {{"code", finding.code}, {"message", respell_options(finding.message, spelling)}});
  Json declared;
  if (link.declared) {
    const auto& [mass, center, inertia] = *link.declared;
    declared = values_json(mass, center, inertia, inertia_box(mass, center, inertia));
  }
  Json computed;
  if (link.computed) {
    const MassProperties& body = link.computed->properties;
    computed = values_json(body.mass(), body.center_of_mass(), body.inertia_about_center(),
                           inertia_box(body));
    computed["relative_error"] = number(link.computed->relative_error);
  }
  return {{"name", link.name},
          {"line", link.line},
          {"verdict", to_string(link.verdict)},
          {"findings", findings},
          {"pose", placement(link.pose)},
          {"declared", declared},
          {"computed", computed}};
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
  content_->robots.push_back({{"file", file},
                              {"name", audit.name},
                              {"links", links},
                              {"unlisted", audit.links.size() - links.size()},
                              {"stage", stage.json(geometry_bytes / content_->files, false)}});
}

void RobotPage::add(const Failure& failure) { content_->failures.push_back(failure.message); }

std::string RobotPage::html() const {
  return page_of(
      {{"kind", "robots"}, {"robots", content_->robots}, {"failures", content_->failures}});
}

}  // namespace inertia::report
