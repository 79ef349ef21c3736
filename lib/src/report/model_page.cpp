#include "report/model_page.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <inertia/report.hpp>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"

namespace inertia::report {
namespace {

/// Returns how many it dropped.
template <class Item>
std::size_t shorten(std::vector<Item>& items, std::size_t most) {
  const std::size_t dropped = items.size() - std::min(items.size(), most);
  items.erase(items.end() - static_cast<std::ptrdiff_t>(dropped), items.end());
  return dropped;
}

std::size_t count_leaves(const Component& part) {
  std::size_t count = 0;
  for (const Component& inner : part.components) count += count_leaves(inner);
  return std::max<std::size_t>(count, 1);
}

Json number_or_null(const std::optional<double>& value) { return value ? number(*value) : Json(); }

Json makeup_json(const Preview::Instance& instance) {
  const MassModel uniform;
  const MassModel& model = instance.shape ? instance.shape->model : uniform;
  Json densities = Json::array();
  for (const auto& [name, density] : model.part_densities)
    densities.push_back(Json::array({name, number(density.kg_per_m3)}));
  return {{"has_shape", instance.shape != nullptr},
          {"material", instance.material},
          {"mass_given", instance.mass_given},
          {"scaled", instance.scaled},
          {"shell", number_or_null(model.shell)},
          {"wall", number_or_null(model.wall)},
          {"infill", number(model.infill)},
          {"skin", model.skin ? Json::array({model.skin->top, model.skin->bottom}) : Json()},
          {"build_direction", numbers(model.build_direction.value_or(Vector3::UnitZ()))},
          {"print_settings", model.print_settings},
          {"density_field", model.density_field},
          {"part_densities", densities}};
}

// Cuts the tree of parts down to what a page lists, and tells for each that stays which of the
// preview's instances it holds.
class PartLister {
 public:
  explicit PartLister(const Preview& preview) : preview_(preview) {}

  void list(std::vector<Component>& parts, std::size_t first_leaf) {
    unlisted += shorten(parts, room_);
    room_ -= parts.size();
    for (Component& part : parts) {
      const std::size_t leaves = count_leaves(part);
      const bool is_drawn = part.components.empty() && first_leaf < preview_.instances.size();
      rows.push_back({{"first_leaf", first_leaf},
                      {"leaves", leaves},
                      {"makeup", is_drawn ? makeup_json(preview_.instances[first_leaf]) : Json()}});
      list(part.components, first_leaf);
      first_leaf += leaves;
    }
  }

  /// Depth first.
  Json rows = Json::array();
  std::size_t unlisted = 0;

 private:
  const Preview& preview_;
  std::size_t room_ = most_listed;
};

Json block_json(const MeshResult& result, const char* name, const Style& style) {
  try {
    return {{"name", name}, {"text", render(result, style)}};
  } catch (const Error& error) {
    return {{"name", name}, {"error", error.cause()}};
  }
}

}  // namespace

const Preview& preview_in(const Analysis& analysis) {
  if (!analysis.preview)
    throw Error(ErrorCode::invalid_argument, "a page needs an analysis made with Options::preview");
  return *analysis.preview;
}

Json model_json(MeshResult result, OptionSpelling spelling) {
  Analysis& analysis = result.analysis;
  const Preview& preview = preview_in(analysis);
  PartLister lister(preview);
  lister.list(analysis.components, 0);
  const Json unlisted = {{"findings", shorten(analysis.findings, most_listed)},
                         {"parts", shorten(analysis.parts, most_listed) + lister.unlisted}};
  const bool is_one_shape = analysis.components.empty() && !preview.instances.empty();
  const Query& query = result.answer.query;
  return {{"kind", "model"},
          {"result", json_of(result, spelling)},
          {"unlisted", unlisted},
          {"makeup", is_one_shape ? makeup_json(preview.instances.front()) : Json()},
          {"components", lister.rows},
          {"about", query.about ? numbers(*query.about) : Json()},
          {"axis", query.axis ? numbers(*query.axis) : Json()},
          {"box", inertia_box(analysis.properties)},
          {"blocks", Json::array({block_json(result, "URDF", {Format::urdf, spelling}),
                                  block_json(result, "SDF", {Format::sdf, spelling}),
                                  block_json(result, "MJCF", {Format::mjcf, spelling})})}};
}

std::string model_page(MeshResult result, OptionSpelling spelling, const ShownUnits& units) {
  Stage stage;
  stage.add_apart(preview_in(result.analysis), 0);
  Json data = model_json(std::move(result), spelling);
  data["stage"] = stage.json(geometry_bytes, true, spelling);
  return page_of(std::move(data), units);
}

}  // namespace inertia::report
