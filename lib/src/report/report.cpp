#include <inertia/report.hpp>

#include "core/invariant.hpp"
#include "report/page.hpp"

namespace inertia::report {
namespace {

constexpr std::string_view place_of_data = "@DATA@";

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

std::string verification_page(std::span<const ShapeVerification> shapes) {
  return page_of({{"kind", "verify"}, {"result", json_of(shapes)}});
}

}  // namespace inertia::report
