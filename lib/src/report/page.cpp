#include "report/page.hpp"

#include <algorithm>
#include <vector>

#include "analyze/decimate.hpp"
#include "report/data.hpp"
#include "report/stage.hpp"
#include "write/json.hpp"
#include "write/noted_block.hpp"

namespace inertia::report {
namespace {

constexpr std::string_view place_of_data = "@DATA@";
constexpr std::size_t most_listed = 1000;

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

std::string block_json(const MeshResult& result, const char* name, BlockFormat format) {
  try {
    return object({{"name", text(name)}, {"text", text(noted_block(result, format))}});
  } catch (const Error& error) {
    return object({{"name", text(name)}, {"error", text(error.cause())}});
  }
}

}  // namespace

std::string filled_page(std::string_view blank, std::string_view data) {
  const std::size_t at = blank.find(place_of_data);
  std::string page(blank.substr(0, at));
  // It can only be within a string, and without it no name can end the element that holds the data.
  for (const char c : data) {
    if (c == '<') {
      page += "\\u003c";
    } else {
      page += c;
    }
  }
  return page.append(blank.substr(at + place_of_data.size()));
}

std::string model_data(MeshResult result) {
  Stage stage;
  stage.add(*result.analysis.preview, 0);
  Analysis& analysis = result.analysis;
  std::size_t room = most_listed;
  const std::size_t unlisted = shorten(analysis.findings, most_listed) +
                               shorten(analysis.parts, most_listed) +
                               shorten_tree(analysis.components, room);
  const Query& query = result.answer.query;
  return object({{"kind", text("model")},
                 {"result", to_json(result)},
                 {"unlisted", std::to_string(unlisted)},
                 {"about", query.about ? numbers(*query.about) : "null"},
                 {"axis", query.axis ? numbers(*query.axis) : "null"},
                 {"box", inertia_box(analysis.properties)},
                 {"blocks", list({block_json(result, "URDF", BlockFormat::urdf),
                                  block_json(result, "SDF", BlockFormat::sdf),
                                  block_json(result, "MJCF", BlockFormat::mjcf)})},
                 {"stage", stage.json(geometry_bytes, true)}});
}

std::string verification_data(std::span<const ShapeVerification> shapes) {
  return object({{"kind", text("verify")}, {"result", to_json(shapes)}});
}

}  // namespace inertia::report
