#include "report/robots.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"

namespace inertia::report {
namespace {

constexpr std::size_t most_links = 1500;

Pose pose_of(const robot::Placement& placement) {
  return {placement.translation(), Quaternion(placement.linear())};
}

Json values_json(double mass, const Vector3& center, const Matrix3& inertia, const Json& box) {
  return {{"mass", number(mass)},
          {"center_of_mass", numbers(center)},
          {"inertia", rows(inertia)},
          {"box", box}};
}

Json link_json(const LinkAudit& link, const robot::Placement& pose) {
  Json findings = Json::array();
  for (const Finding& finding : link.findings)
    findings.push_back({{"code", finding.code}, {"message", finding.message}});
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
  }
  return {{"name", link.name},
          {"line", link.line},
          {"verdict", to_string(link.verdict)},
          {"findings", findings},
          {"pose", placement(pose_of(pose))},
          {"declared", declared},
          {"computed", computed}};
}

using AssetPreviews = std::map<const robot::Asset*, std::shared_ptr<ShapePreview>>;

/// The visual geometry, or else that for collisions.
void stage_link(const robot::LinkShape& shape, std::size_t group, AssetPreviews& known,
                Stage& stage) {
  const bool visual = std::any_of(shape.pieces.begin(), shape.pieces.end(),
                                  [](const robot::PlacedAsset& piece) { return piece.visual; });
  for (const robot::PlacedAsset& piece : shape.pieces) {
    if (piece.visual != visual) continue;
    std::shared_ptr<ShapePreview>& preview = known[piece.asset.get()];
    if (!preview) {
      preview = std::make_shared<ShapePreview>();
      preview->add_faces(piece.asset->mesh, Vector3::Ones(), piece.asset->mesh.face_count());
    }
    stage.add(preview, "", pose_of(piece.origin), group);
  }
}

}  // namespace

void Robots::add(const std::string& file, const robot::Robot& robot, const RobotAudit& audit) {
  std::vector<std::size_t> order(audit.links.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return audit.links[a].verdict > audit.links[b].verdict;
  });
  order.resize(std::min(order.size(), 1 + most_links / files_));
  Stage stage;
  AssetPreviews known;
  Json links = Json::array();
  for (const std::size_t link : order) {
    stage_link(robot.shapes[link], links.size(), known, stage);
    links.push_back(link_json(audit.links[link], robot.urdf.links[link].pose));
  }
  robots_.push_back({{"file", file},
                     {"name", audit.name},
                     {"links", links},
                     {"unlisted", audit.links.size() - links.size()},
                     {"stage", stage.json(geometry_bytes / files_, false)}});
}

void Robots::add(const Failure& failure) { failures_.push_back(failure.message); }

std::string Robots::html() const {
  return page_of({{"kind", "robots"}, {"robots", robots_}, {"failures", failures_}});
}

}  // namespace inertia::report
