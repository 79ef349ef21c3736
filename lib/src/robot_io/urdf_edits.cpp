#include "robot_io/urdf_edits.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/invariant.hpp"
#include "robot/written_inertial.hpp"

namespace inertia::robot {
namespace {

std::string xyz_text(const WrittenInertial& inertial) {
  return inertial.xyz[0].text + ' ' + inertial.xyz[1].text + ' ' + inertial.xyz[2].text;
}

// The last line end in some white space, with the indentation after it; empty if it has none.
std::string last_break(std::string_view space) {
  std::size_t at = space.find_last_of("\r\n");
  if (at == std::string_view::npos) return {};
  if (at > 0 && space.substr(at - 1, 2) == "\r\n") --at;
  return std::string(space.substr(at));
}

std::string break_after(std::string_view text, std::size_t at) {
  return last_break(text.substr(at, text.find_first_not_of(" \t\r\n", at) - at));
}

std::string break_before(std::string_view text, std::size_t at) {
  const std::size_t begin = text.find_last_not_of(" \t\r\n", at - 1) + 1;
  return last_break(text.substr(begin, at - begin));
}

std::string inertia_element(const WrittenInertial& inertial) {
  std::string element = "<inertia";
  for (std::size_t i = 0; i < tensor_attributes.size(); ++i)
    element += fmt::format(R"( {}="{}")", tensor_attributes.at(i), inertial.entries.at(i).text);
  return element + "/>";
}

bool closes_itself(std::string_view text, Span tag) { return text[tag.end - 2] == '/'; }

Edit new_inertial(std::string_view text, Span tag, const WrittenInertial& inertial) {
  invariant(tag.end > 0, "a link that gets an inertial has an element");
  const bool empty = closes_itself(text, tag);
  const std::string outer = empty ? "" : break_after(text, tag.end);
  const std::string of_link = break_before(text, tag.begin);
  std::string inner = outer;
  if (!outer.empty())
    inner += !of_link.empty() && outer.starts_with(of_link) ? outer.substr(of_link.size()) : "  ";
  const std::string element =
      fmt::format(R"({0}<inertial>{1}<origin xyz="{2}" rpy="0 0 0"/>{1}<mass value="{3}"/>)"
                  "{1}{4}{0}</inertial>",
                  outer, inner, xyz_text(inertial), inertial.mass.text, inertia_element(inertial));
  if (empty) return {{tag.end - 2, tag.end}, '>' + element + "</link>"};
  return {{tag.end, tag.end}, element};
}

// Beside the <mass>.
Edit new_tensor(std::string_view text, Span mass_tag, const WrittenInertial& inertial) {
  const std::string space = break_before(text, mass_tag.begin);
  if (closes_itself(text, mass_tag))
    return {{mass_tag.end, mass_tag.end}, space + inertia_element(inertial)};
  return {{mass_tag.begin, mass_tag.begin}, inertia_element(inertial) + space};
}

void edit_values(std::string_view text, const LinkSpans& spans, const WrittenInertial& old,
                 const WrittenInertial& inertial, std::vector<Edit>& edits) {
  const Span opening{spans.inertial_tag.end, spans.inertial_tag.end};
  if (inertial.center() != old.center()) {
    const std::string xyz = xyz_text(inertial);
    if (spans.xyz) {
      edits.push_back({*spans.xyz, xyz});
    } else if (spans.origin_tag) {
      const std::size_t at = spans.origin_tag->begin + std::string_view("<origin").size();
      edits.push_back({{at, at}, fmt::format(R"( xyz="{}")", xyz)});
    } else {
      edits.push_back({opening, fmt::format(R"({}<origin xyz="{}" rpy="0 0 0"/>)",
                                            break_after(text, opening.end), xyz)});
    }
  }
  invariant(inertial.rpy == old.rpy || inertial.rpy.isZero(0),
            "new values are in the old axes or in the link's");
  if (spans.rpy && inertial.rpy != old.rpy) edits.push_back({*spans.rpy, "0 0 0"});
  if (spans.quaternion && inertial.rpy != old.rpy) edits.push_back({*spans.quaternion, "0 0 0 1"});
  if (inertial.mass.value != old.mass.value) edits.push_back({spans.mass, inertial.mass.text});
  if (!spans.entries) {
    if (!inertial.tensor().isZero(0)) edits.push_back(new_tensor(text, spans.mass_tag, inertial));
    return;
  }
  for (std::size_t i = 0; i < old.entries.size(); ++i) {
    if (inertial.entries.at(i).value != old.entries.at(i).value)
      edits.push_back({spans.entries->at(i), inertial.entries.at(i).text});
  }
}

}  // namespace

std::vector<Edit> inertial_edits(const Urdf& urdf, const Robot& fixed) {
  invariant(fixed.links.size() == urdf.spans.size(), "a fix keeps the links");
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < fixed.links.size(); ++i) {
    const Link& link = urdf.robot.links[i];
    const std::optional<WrittenInertial> inertial = written_inertial(fixed.links[i]);
    if (!inertial) continue;
    if (!link.written) {
      edits.push_back(new_inertial(urdf.text, urdf.spans[i].link_tag, *inertial));
      continue;
    }
    if (fixed.links[i].corrected && !link.corrected) {
      const std::size_t at = urdf.spans[i].inertial_tag.end;
      edits.push_back({{at, at}, std::string(corrected_comment)});
    }
    edit_values(urdf.text, urdf.spans[i], *link.written, *inertial, edits);
  }
  std::stable_sort(edits.begin(), edits.end(),
                   [](const Edit& a, const Edit& b) { return a.span.begin < b.span.begin; });
  return edits;
}

}  // namespace inertia::robot
