#include "write/noted_block.hpp"

#include <algorithm>
#include <limits>
#include <string_view>

#include <fmt/core.h>

#include "write/failure.hpp"
#include "write/json_values.hpp"
#include "write/text_blocks.hpp"
#include "write/text_layout.hpp"

namespace inertia {
namespace {

using Notes = std::vector<std::string>;

// MuJoCo's mjMINVAL.
constexpr double least_in_mujoco = 1e-15;
// UsdPhysicsRigidBodyAPI::ComputeMassProperties takes a diagonalInertia this near zero as not set.
constexpr double least_in_usd = 1e-5;

// XML allows neither two hyphens in a comment, nor U+FFFE and U+FFFF anywhere.
std::string xml_comment(std::string_view note) {
  std::string text = printable(note);
  const auto replace = [&](std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at))
      text.replace(at, from.size(), to);
  };
  replace("--", "- -");
  replace("\xef\xbf\xbe", R"(\xef\xbf\xbe)");
  replace("\xef\xbf\xbf", R"(\xef\xbf\xbf)");
  return "<!-- " + text + " -->\n";
}

// Without a body, only the notes.
std::string with_notes(const std::string& name, const Notes& notes, const MassProperties* body,
                       BlockFormat format) {
  if (format == BlockFormat::gltf) {
    Json node{{"name", name}};
    if (body != nullptr) node.update(gltf_node(*body));
    if (!notes.empty()) node["extras"]["notes"] = notes;
    return json_text(node) + '\n';
  }
  const auto comment = [&](const std::string& note) {
    return format == BlockFormat::usd ? "# " + printable(note) + '\n' : xml_comment(note);
  };
  std::string text = comment(name);
  for (const std::string& note : notes) text += comment(note);
  return body != nullptr ? text + inertial_block(*body, format) : text;
}

std::string noted_body(const std::string& name, Notes notes, const MassProperties& properties,
                       BlockFormat format) {
  for (const std::string& caveat : block_caveats(properties, format)) notes.push_back(caveat);
  return with_notes(name, notes, &properties, format);
}

// A glTF's block is a node, which keeps its name.
std::string block_name(const std::string& file, const std::optional<std::string>& body,
                       BlockFormat format) {
  return body && format == BlockFormat::gltf ? *body : title_of(file, body);
}

std::string assumed_density_note() {
  return rounded(default_density.kg_per_m3) +
         " kg/m³ is assumed where no material, density or mass was given";
}

bool fits_single_precision(const MassProperties& body) {
  constexpr double least = std::numeric_limits<float>::min();
  constexpr double most = std::numeric_limits<float>::max();
  const auto fits = [](double value) { return value == 0 || (value >= least && value <= most); };
  const Vector3& moments = body.principal().moments;
  return fits(body.mass()) && fits(moments[0]) && fits(moments[1]) && fits(moments[2]) &&
         body.center_of_mass().cwiseAbs().maxCoeff() <= most;
}

// With the largest unit of length in which the moments would be read.
std::string tiny_in_usd_note(double moments) {
  double per_metre = 100;
  while (moments * per_metre * per_metre <= least_in_usd) per_metre *= 10;
  return fmt::format(
      "USD's reference parser takes a diagonalInertia of under 1e-5 as not set, and derives its "
      "own; on a stage whose metersPerUnit is {}, multiply the centre by {} and the moments by {}",
      rounded(1 / per_metre), rounded(per_metre), rounded(per_metre * per_metre));
}

}  // namespace

std::string noted_block(const MeshResult& result, BlockFormat format, OptionSpelling spelling) {
  const Analysis& analysis = result.analysis;
  Notes notes = caveats(analysis);
  for (const std::string& check : failed_checks(analysis, false)) notes.push_back(check);
  for (std::string& note : notes) note = respell_options(note, spelling);
  if (analysis.density_assumed) notes.push_back(assumed_density_note());
  if (analysis.units_assumed) notes.emplace_back("metres are assumed where no unit was given");
  return noted_body(block_name(result.file, analysis.body, format), notes, analysis.properties,
                    format);
}

std::string noted_block(const PrimitiveResult& result, BlockFormat format) {
  Notes notes;
  for (const Finding& finding : result.findings)
    notes.push_back(finding.code + ": " + finding.message);
  if (result.density_assumed) notes.push_back(assumed_density_note());
  return noted_body(primitive_title(result.primitive), notes, result.properties, format);
}

std::string noted_block(const Failure& failure, BlockFormat format) {
  return with_notes(block_name(failure.file, failure.body, format),
                    {"no result: " + failure.message}, nullptr, format);
}

std::vector<std::string> block_caveats(const MassProperties& properties, BlockFormat format) {
  const Vector3& moments = properties.principal().moments;
  Notes sentences;
  if (format == BlockFormat::mjcf && std::min(properties.mass(), moments[0]) < least_in_mujoco) {
    sentences.emplace_back(
        "MuJoCo refuses a moving body whose mass or least principal moment is below 1e-15");
  } else if (moments[0] == 0) {
    sentences.emplace_back(
        "a principal moment is zero, which a simulator may refuse, replace or take for infinite; "
        "give the body a thickness");
  }
  if (format == BlockFormat::usd && !fits_single_precision(properties))
    sentences.emplace_back("a value is past the range of the single precision that USD holds");
  if (const double size = moments.stableNorm();
      format == BlockFormat::usd && size > 0 && size <= least_in_usd)
    sentences.push_back(tiny_in_usd_note(size));
  return sentences;
}

}  // namespace inertia
