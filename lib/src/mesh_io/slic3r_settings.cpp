#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "mesh_io/slicer_settings.hpp"

namespace inertia::reading {
namespace {

// These two are measured against PrusaSlicer's filament, by bench/slicer.py.

/// What gathers at the wall, as a share of a line: the anchors of the infill, and solid patches.
constexpr double anchors_in_lines = 0.4;
/// For SkinThickness::overlap, without and with "ensure vertical shell thickness".
constexpr std::array slic3r_overlaps{0.35, 0.85};

/// A setting's name in PrusaSlicer, and in Bambu Studio and OrcaSlicer.
struct Slic3rKey {
  const char* prusa;
  const char* bambu;
};

/// One object's view of the settings. Lengths are in millimetres.
class Slic3rSettings {
 public:
  Slic3rSettings(const SettingMap& project, const SettingMap& own, bool is_bambu)
      : project_(project), own_(own), is_bambu_(is_bambu) {
    extruder_ = static_cast<int>(std::clamp(number({"extruder", "extruder"}, 1), 1.0, 1000.0)) - 1;
    nozzle_ = number({"nozzle_diameter", "nozzle_diameter"}, 0.4);
    layer_ = needed({"layer_height", "layer_height"}, is_bambu ? 0.2 : 0.3);
    if (!(layer_ > 0 && nozzle_ > 0))
      throw Error(ErrorCode::malformed, "the layer height and the nozzle must be positive");
  }

  PrintSettings result() && {
    const bool is_vase = number({"spiral_vase", "spiral_mode"}, 0) != 0;
    const double loops = is_vase ? 1 : needed({"perimeters", "wall_loops"}, is_bambu_ ? 2 : 3);
    const double infill = is_vase ? 0 : infill_fraction();
    const double outer = spacing({"external_perimeter_extrusion_width", "outer_wall_line_width"});
    const double inner = spacing({"perimeter_extrusion_width", "inner_wall_line_width"});
    double wall = loops > 0 ? outer + (loops - 1) * inner : 0;
    if (infill > 0 && number({"infill_anchor_max", "sparse_infill_anchor_max"}, 1) > 0)
      wall += anchors_in_lines * inner;

    double top = is_vase ? 0 : top_skin();
    // A thick bridge is of round threads as wide as the nozzle, laid 0.05 mm apart.
    if (top > 0 && infill > 0 && number({"thick_bridges", "thick_bridges"}, 0) != 0)
      top += std::max(0.0, std::numbers::pi / 4 * nozzle_ * nozzle_ / (nozzle_ + 0.05) - layer_);
    PrintSettings settings{
        .wall = wall / 1000,
        .skin = {top / 1000, bottom_skin() / 1000, slic3r_overlaps.at(ensures_shell() ? 1 : 0)},
        .infill = infill,
        .density = 1000 * number({"filament_density", "filament_density"}, 0)};
    note_pattern(text({"fill_pattern", "sparse_infill_pattern"}).value_or(""), settings);
    note_assumed(assumed_, settings);
    return settings;
  }

 private:
  const char* name_of(Slic3rKey key) const { return is_bambu_ ? key.bambu : key.prusa; }

  /// Of a list, the entry for the object's extruder, or else the first.
  std::optional<std::string_view> text(Slic3rKey key) const {
    const SettingMap& settings = own_.contains(name_of(key)) ? own_ : project_;
    const auto found = settings.find(name_of(key));
    if (found == settings.end()) return std::nullopt;
    const std::string_view list = found->second;
    std::size_t start = 0;
    for (int i = 0; i < extruder_ && (i == 0 || start > 0); ++i) start = list.find(',', start) + 1;
    return list.substr(start, list.find(',', start) - start);
  }

  /// A percentage is of `whole`.
  double number(Slic3rKey key, double otherwise, double whole = 100) const {
    const auto value = text(key);
    if (!value || value->empty() || *value == "nil") return otherwise;
    const auto parsed = leading_number(*value);
    if (!parsed || parsed->first < 0) {
      throw Error(ErrorCode::malformed, std::string(name_of(key)) + " is " + quote(*value));
    }
    return parsed->second ? parsed->first * (whole / 100) : parsed->first;
  }

  double needed(Slic3rKey key, double otherwise) {
    if (!text(key)) assumed_.emplace_back(name_of(key));
    return number(key, otherwise);
  }

  double infill_fraction() {
    const Slic3rKey key{"fill_density", "sparse_infill_density"};
    const double value = needed(key, 20);
    // Old versions of Slic3r wrote a fraction.
    const bool is_fraction = !is_bambu_ && value <= 1 && !text(key)->ends_with('%');
    return is_fraction ? value : value / 100;
  }

  /// A line is a rectangle with round sides, and its neighbour fills the gaps beside them. So it
  /// holds as much as a rectangle that is narrower by (1 - π/4) layers.
  double spacing(Slic3rKey key) const {
    const double whole = is_bambu_ ? nozzle_ : layer_;
    double width = number(key, 0, whole);
    if (width == 0) width = number({"extrusion_width", "line_width"}, 0, whole);
    if (width == 0) width = 1.125 * nozzle_;
    return width - layer_ * (1 - std::numbers::pi / 4);
  }

  /// Whole layers, of which there are more where a least thickness asks for them.
  double skin_of_layers(double count, double first, double least) const {
    if (count == 0) return 0;
    return first + layer_ * std::max(count - 1, std::ceil((least - first) / layer_ - 1e-4));
  }

  double top_skin() {
    return skin_of_layers(needed({"top_solid_layers", "top_shell_layers"}, is_bambu_ ? 4 : 3),
                          layer_, number({"top_solid_min_thickness", "top_shell_thickness"}, 0));
  }

  double bottom_skin() {
    return skin_of_layers(
        needed({"bottom_solid_layers", "bottom_shell_layers"}, 3),
        number({"first_layer_height", "initial_layer_print_height"}, layer_, layer_),
        number({"bottom_solid_min_thickness", "bottom_shell_thickness"}, 0));
  }

  /// Versions without the setting always do.
  bool ensures_shell() const {
    const char* key = "ensure_vertical_shell_thickness";
    const std::string_view value = text({key, key}).value_or("1");
    return value != "0" && value != "disabled" && value != "none";
  }

  const SettingMap& project_;
  const SettingMap& own_;
  bool is_bambu_;
  int extruder_ = 0;
  double nozzle_ = 0;
  double layer_ = 0;
  std::vector<std::string> assumed_;
};

/// Lists become one text with commas, as PrusaSlicer has them.
SettingMap settings_in_json(const std::string& text) {
  const auto json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object()) throw Error(ErrorCode::malformed, "their JSON is broken");
  SettingMap settings;
  for (const auto& [key, value] : json.items()) {
    // A value that is no list counts as a list of itself.
    for (const nlohmann::json& entry : value) {
      if (!entry.is_primitive()) continue;
      std::string& list = settings[key];
      if (!list.empty()) list += ',';
      list += entry.is_string() ? entry.get<std::string>() : entry.dump();
    }
  }
  return settings;
}

}  // namespace

SettingsRule slic3r_settings(ZipArchive& archive) {
  const char* prusa = "Metadata/Slic3r_PE.config";
  const char* bambu = "Metadata/project_settings.config";
  const bool is_bambu = archive.has(bambu);
  if (!is_bambu && !archive.has(prusa)) return {};
  SettingMap project =
      is_bambu ? settings_in_json(archive.unpack(bambu)) : settings_in(archive.unpack(prusa));
  if (project.empty() || project["printer_technology"] == "SLA") return {};
  return [project = std::move(project), is_bambu](const SettingMap& own) {
    return Slic3rSettings(project, own, is_bambu).result();
  };
}

}  // namespace inertia::reading
