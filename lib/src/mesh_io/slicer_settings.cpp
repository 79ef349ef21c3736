#include "mesh_io/slicer_settings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

/// Stands for a print with no perimeters, as Options::wall has to be positive.
constexpr double thinnest_printed_wall = 1e-6;
/// Objects, parts and modifiers, each of which is worked out anew.
constexpr std::size_t most_own_settings = 2000;

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t;"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool print_alike(const PrintSettings& a, const PrintSettings& b) {
  return a.wall == b.wall && a.skin == b.skin && a.infill == b.infill && a.density == b.density;
}

void note_on_settings(PrintSettings& settings, const Finding& finding) {
  const auto same = [&](const Finding& other) { return other.message == finding.message; };
  if (std::ranges::none_of(settings.findings, same)) settings.findings.push_back(finding);
}

PrintSettings checked_settings(PrintSettings settings) {
  const auto is_length = [](double metres) { return metres >= 0 && metres < 1e6; };
  if (!is_length(settings.wall) || !is_length(settings.skin.top) ||
      !is_length(settings.skin.bottom) || !(settings.infill >= 0 && settings.infill <= 1) ||
      !(settings.density.value_or(1) < 1e6)) {
    throw Error(ErrorCode::malformed, "a thickness, the infill or the density is out of range");
  }
  settings.wall = std::max(settings.wall, thinnest_printed_wall);
  if (settings.density <= 0) settings.density.reset();
  return settings;
}

/// An object of one part has that part's settings. Those of several are for regions of it.
PrintSettings settings_of(const PrintedItem& item, const SettingsRule& rule) {
  const auto with = [&](const SettingMap& own) {
    SettingMap all = own;
    all.insert(item.settings->begin(), item.settings->end());
    return checked_settings(rule(all));
  };
  PrintSettings result = with(item.within.empty() ? SettingMap() : *item.within.front());
  for (std::size_t i = 1; i < item.within.size(); ++i) {
    if (print_alike(with(*item.within[i]), result)) continue;
    note_on_settings(result, {"print_settings_ignored",
                              "parts or modifiers have walls, skins, infill or filament of their "
                              "own; each object was weighed with those of its first part"});
    break;
  }
  return result;
}

PrintSettings mean_settings(const std::vector<PrintedItem>& items, const SettingsRule& rule) {
  std::map<const SettingMap*, PrintedItem> objects;
  std::size_t count = 0;
  for (const PrintedItem& item : items) {
    const auto [object, is_new] = objects.try_emplace(item.settings, item);
    if (is_new) count += 1 + item.within.size();
    if (!is_new) object->second.volume += item.volume;
  }
  if (count > most_own_settings) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("it is past the limit of {} objects and parts", most_own_settings));
  }
  std::optional<PrintSettings> mean;
  double total = 0;
  // In the order of the file, so that the rounding does not depend on addresses.
  for (const PrintedItem& item : items) {
    const auto object = objects.extract(item.settings);
    if (!object || !(object.mapped().volume > 0)) continue;
    const PrintSettings own = settings_of(item, rule);
    total += object.mapped().volume;
    if (!mean) mean = own;
    for (const Finding& finding : own.findings) note_on_settings(*mean, finding);
    if (print_alike(own, *mean)) continue;
    const auto mix = [share = object.mapped().volume / total](double& value, double other) {
      value = std::lerp(value, other, share);
    };
    mix(mean->wall, own.wall);
    mix(mean->skin.top, own.skin.top);
    mix(mean->skin.bottom, own.skin.bottom);
    mix(*mean->skin.overlap, *own.skin.overlap);
    mix(mean->infill, own.infill);
    if (mean->density && own.density) mix(*mean->density, *own.density);
    note_on_settings(*mean,
                     {"print_settings_differ",
                      "the objects differ in their settings, and all were weighed with the "
                      "mean by volume; save each as a project of its own for its own values"});
  }
  return mean ? *mean : checked_settings(rule({}));
}

}  // namespace

SettingMap settings_in(std::string_view text) {
  SettingMap settings;
  std::string section;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = without_blanks(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    const std::size_t equals = line.find('=');
    if (equals != std::string_view::npos) {
      settings[section + std::string(without_blanks(line.substr(0, equals)))] =
          without_blanks(line.substr(equals + 1));
    } else if (line.starts_with('[') && line.ends_with(']') && line.size() < 32) {
      section = std::string(line.substr(1, line.size() - 2)) + '.';
    }
  }
  return settings;
}

std::optional<std::pair<double, bool>> leading_number(std::string_view text) {
  text = without_blanks(text);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto parsed = fast_float::from_chars(text.data(), end, value);
  if (parsed.ec != std::errc() || !std::isfinite(value)) return std::nullopt;
  return std::pair{value, parsed.ptr != end && *parsed.ptr == '%'};
}

void note_assumed(const std::vector<std::string>& keys, PrintSettings& settings) {
  if (keys.empty()) return;
  settings.findings.push_back(
      {"print_settings_assumed",
       fmt::format("the slicer's default was taken for what the project does not state as a "
                   "number: {}",
                   fmt::join(keys, ", "))});
}

void note_pattern(std::string_view pattern, PrintSettings& settings) {
  const auto uneven = {"lightning", "adaptivecubic", "supportcubic", "cubicsubdiv"};
  if (settings.infill == 0 || std::ranges::find(uneven, pattern) == uneven.end()) return;
  settings.findings.push_back(
      {"print_settings_ignored",
       "the infill " + quote(pattern) + " thins out inside, so the print weighs less than this"});
}

void read_print_settings(ZipArchive& archive,
                         const std::function<std::vector<PrintedItem>()>& items, Mesh& mesh) {
  try {
    SettingsRule rule = slic3r_settings(archive);
    if (!rule) rule = cura_settings(archive);
    if (!rule) return;
    mesh.print_settings = mean_settings(items(), rule);
  } catch (const Error& error) {
    // The shape does not depend on them.
    mesh.findings.push_back({"print_settings_unreadable",
                             "the project's print settings cannot be read: " + error.cause()});
    return;
  }
  if (!archive.names_ending("layer_config_ranges.xml").empty() ||
      !archive.names_ending("layer_heights_profile.txt").empty()) {
    mesh.print_settings->findings.push_back(
        {"print_settings_ignored",
         "settings and layer heights that vary with height were ignored"});
  }
}

}  // namespace inertia::reading
