#include "report/stage.hpp"

#include <algorithm>
#include <cmath>

#include "analyze/decimate.hpp"
#include "report/data.hpp"

namespace inertia::report {
namespace {

constexpr std::size_t most_shapes = 1000;
constexpr std::size_t most_instances = 3000;
constexpr std::size_t most_convergence_bytes = 500'000;
constexpr int drawn_segments = 48;

/// The most that any one may take if all are to fit, so that small ones stay as they are.
std::size_t fair_share(std::vector<std::size_t> sizes, std::size_t total) {
  std::sort(sizes.begin(), sizes.end());
  const std::size_t all = total;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::size_t share = total / (sizes.size() - i);
    if (sizes[i] > share) return share;
    total -= sizes[i];
  }
  return all;
}

Json geometry_within(const TriangleMesh& mesh, std::size_t bytes) {
  return bytes_of(mesh) <= bytes ? geometry(mesh)
                                 : geometry(decimated(mesh.span(), Vector3::Ones(), bytes));
}

Json plotted(const BodyNumbers& body) {
  const Matrix3& inertia = body.inertia_about_center;
  return Json::array({number(body.volume), number(body.mass), number(inertia(0, 0)),
                      number(inertia(1, 1)), number(inertia(2, 2))});
}

Json convergence_json(const Convergence& convergence) {
  if (convergence.steps.empty()) return nullptr;
  Json steps = Json::array();
  for (const Convergence::Step& step : convergence.steps) {
    steps.push_back({{"grids", step.grids},
                     {"value", plotted(step.value)},
                     {"error", plotted(step.standard_error)}});
  }
  return {{"integral", plotted(convergence.integral)},
          {"samples", convergence.chords},
          {"steps", steps}};
}

Json marks_json(const ShapePreview& shape, std::size_t share, OptionSpelling spelling) {
  Json items = Json::array();
  for (const auto& [code, faces, except] : shape.marks) {
    const auto finding = std::ranges::find(shape.findings, code, &Finding::code);
    if (finding == shape.findings.end()) continue;
    const bool as_they_are = std::max(bytes_of(faces), bytes_of(except)) <= share;
    items.push_back({{"code", code},
                     {"message", respell_options(finding->message, spelling)},
                     {"faces", geometry_within(faces, share)},
                     {"except", as_they_are ? geometry(except) : Json()}});
  }
  return items;
}

Json cuts_json(const ShapePreview& shape) {
  const Cuts all = shape.primitive && shape.model.wall
                       ? cuts_through(*shape.primitive, *shape.model.wall)
                       : shape.cuts;
  if (all.cuts.empty()) return nullptr;
  Json cuts = Json::array();
  for (const auto& [axis, depth, solid, core] : all.cuts) {
    cuts.push_back({{"axis", axis},
                    {"depth", depth},
                    {"solid", packed(std::as_bytes(std::span(solid)))},
                    {"core", packed(std::as_bytes(std::span(core)))}});
  }
  return {{"corner", numbers(all.corner)},
          {"sizes", numbers(all.sizes)},
          {"rows", Cuts::rows},
          {"steps", Cuts::steps},
          {"cuts", cuts}};
}

}  // namespace

bool Stage::has_room() {
  const bool room = instances_.size() + points_.size() < most_instances;
  if (!room) ++left_out_;
  return room;
}

void Stage::add(const Preview::Instance& instance, std::size_t group) {
  if (!has_room()) return;
  if (!instance.shape) {
    points_.push_back(
        {{"box", inertia_box(instance.stated->transformed(instance.pose))}, {"group", group}});
    return;
  }
  if (shapes_.size() == most_shapes && !numbers_.contains(instance.shape.get())) {
    ++left_out_;
    return;
  }
  const auto [entry, is_new] = numbers_.try_emplace(instance.shape.get(), shapes_.size());
  if (is_new) shapes_.push_back({instance.shape, instance.name});
  instances_.push_back({{"shape", entry->second},
                        {"pose", placement(instance.pose)},
                        {"group", group},
                        {"subtracted", instance.subtracted}});
}

void Stage::add(const Preview& preview, std::size_t group) {
  for (const Preview::Instance& instance : preview.instances) add(instance, group);
}

void Stage::add_apart(const Preview& preview, std::size_t first_group) {
  for (const Preview::Instance& instance : preview.instances) add(instance, first_group++);
}

Json Stage::json(std::size_t bytes, bool with_findings, OptionSpelling spelling) const {
  std::vector<TriangleMesh> meshed(shapes_.size());
  std::vector<std::size_t> sizes;
  for (std::size_t i = 0; i < shapes_.size(); ++i) {
    const ShapePreview& shape = *shapes_[i].preview;
    if (shape.primitive)
      meshed[i] = decimated(shape.primitive->mesh(drawn_segments), Vector3::Ones(), bytes);
    sizes.push_back(bytes_of(shape.primitive ? meshed[i] : shape.faces));
    if (!with_findings) continue;
    for (const Mark& mark : shape.marks)
      sizes.insert(sizes.end(), {bytes_of(mark.faces), bytes_of(mark.except)});
    for (const TriangleMesh& part : shape.parts) sizes.push_back(bytes_of(part));
  }
  const std::size_t share = fair_share(sizes, bytes);
  Json shapes = Json::array();
  bool simplified = false;
  std::size_t convergence_bytes = 0;
  std::size_t cut_bytes = 0;
  for (std::size_t i = 0; i < shapes_.size(); ++i) {
    const ShapePreview& shape = *shapes_[i].preview;
    const TriangleMesh& faces = shape.primitive ? meshed[i] : shape.faces;
    simplified = simplified || shape.simplified || bytes_of(faces) > share;
    const Json convergence = with_findings && convergence_bytes < most_convergence_bytes
                                 ? convergence_json(shape.convergence)
                                 : Json();
    convergence_bytes += json_text(convergence).size();
    const Json cuts = with_findings && cut_bytes < bytes / 3 ? cuts_json(shape) : Json();
    cut_bytes += json_text(cuts).size();
    Json parts = Json::array();
    for (const TriangleMesh& part : shape.parts) {
      if (with_findings) parts.push_back(geometry_within(part, share));
    }
    shapes.push_back({{"name", shapes_[i].name},
                      {"faces", geometry_within(faces, share)},
                      {"marks", with_findings ? marks_json(shape, share, spelling) : Json::array()},
                      {"parts", parts},
                      {"cuts", cut_bytes <= bytes / 3 ? cuts : Json()},
                      {"convergence", convergence}});
  }
  return {{"shapes", shapes},
          {"instances", instances_},
          {"points", points_},
          {"simplified", simplified},
          {"left_out", left_out_}};
}

}  // namespace inertia::report
