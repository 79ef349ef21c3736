#include <inertia/report.hpp>

#include <algorithm>
#include <vector>

#include "analyze/decimate.hpp"
#include "core/invariant.hpp"
#include "report/data.hpp"
#include "report/page.hpp"
#include "report/stage.hpp"

namespace inertia::report {
namespace {

constexpr std::string_view place_of_data = "@DATA@";

/// Returns how many it dropped.
template <class Item>
std::size_t shorten(std::vector<Item>& items, std::size_t most) {
  const std::size_t dropped = items.size() - std::min(items.size(), most);
  items.erase(items.end() - static_cast<std::ptrdiff_t>(dropped), items.end());
  return dropped;
}

std::size_t shorten_tree(std::vector<Component>& components, std::size_t& room) {
  std::size_t dropped = shorten(components, room);
  room -= components.size();
  for (Component& component : components) dropped += shorten_tree(component.components, room);
  return dropped;
}

Json block_json(const MeshResult& result, const char* name, const Style& style) {
  try {
    return {{"name", name}, {"text", render(result, style)}};
  } catch (const Error& error) {
    return {{"name", name}, {"error", error.cause()}};
  }
}

// The data stay in SI units, and the script converts what it shows.
void add_shown_units(const ShownUnits& units, Json& data) {
  const ShownUnits si;
  const auto add = [&](const ShownUnit& from, const ShownUnit& to, const std::string& per = "") {
    if (to.symbol != from.symbol)
      data["units"][from.symbol + per] = Json::array({to.symbol + per, to.size});
  };
  add(si.mass, units.mass);
  add(si.length, units.length);
  add(si.length, units.length, "/s²");
  add(si.area(), units.area());
  add(si.volume(), units.volume());
  add(si.density, units.density);
  add(si.inertia(), units.inertia());
  add(si.inertia(), units.inertia(), "/s");
}

}  // namespace

bool is_available() { return !blank_page().empty(); }

std::string page_of(Json data, const ShownUnits& units) {
  if (!is_available())
    throw Error(ErrorCode::unsupported_format, "the library was built without its pages");
  add_shown_units(units, data);
  const std::string_view blank = blank_page();
  const std::size_t at = blank.find(place_of_data);
  invariant(at != std::string_view::npos, "the blank page has a place for the data");
  std::string page(blank.substr(0, at));
  // It can only be within a string, and without it no name can end the element that holds the data.
  for (const char c : json_text(data)) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  return page.append(blank.substr(at + place_of_data.size()));
}

std::string model_page(MeshResult result, OptionSpelling spelling, const ShownUnits& units) {
  if (!result.analysis.preview)
    throw Error(ErrorCode::invalid_argument, "a page needs an analysis made with Options::preview");
  Stage stage;
  stage.add(*result.analysis.preview, 0);
  Analysis& analysis = result.analysis;
  std::size_t room = most_listed;
  const std::size_t unlisted = shorten(analysis.findings, most_listed) +
                               shorten(analysis.parts, most_listed) +
                               shorten_tree(analysis.components, room);
  const Query& query = result.answer.query;
  return page_of({{"kind", "model"},
                  {"result", json_of(result, spelling)},
                  {"unlisted", unlisted},
                  {"about", query.about ? numbers(*query.about) : Json()},
                  {"axis", query.axis ? numbers(*query.axis) : Json()},
                  {"box", inertia_box(analysis.properties)},
                  {"blocks", Json::array({block_json(result, "URDF", {Format::urdf, spelling}),
                                          block_json(result, "SDF", {Format::sdf, spelling}),
                                          block_json(result, "MJCF", {Format::mjcf, spelling})})},
                  {"stage", stage.json(geometry_bytes, true, spelling)}},
                 units);
}

std::string verification_page(std::span<const ShapeVerification> shapes) {
  return page_of({{"kind", "verify"}, {"result", json_of(shapes)}});
}

}  // namespace inertia::report
