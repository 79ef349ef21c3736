#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include <muParser.h>
#include <nlohmann/json.hpp>

#include "io/text.hpp"
#include "mesh_io/slicer_settings.hpp"

namespace inertia::reading {
namespace {

/// What a stack of Cura's containers says, where the first one that has a key counts.
struct CuraStack {
  /// Numbers, words, and formulas in Python after an "=".
  SettingMap values;
  /// From the machine's definition, for when its formula cannot be worked out.
  SettingMap defaults;
  std::optional<double> density;
};

void add_definitions(const nlohmann::json& settings, int depth, CuraStack& stack) {
  if (!settings.is_object() || depth > 16) return;
  for (const auto& [key, entry] : settings.items()) {
    for (const std::string property : {"value", "default_value"}) {
      const auto value = entry.find(property);
      if (value == entry.end() || !value->is_primitive()) continue;
      const std::string text = value->is_string() ? value->get<std::string>() : value->dump();
      stack.values.try_emplace(key, text);
      if (property != "value") stack.defaults.try_emplace(key, text);
    }
    if (entry.contains("children")) add_definitions(entry["children"], depth + 1, stack);
  }
}

void add_container(ZipArchive& archive, const std::string& id, CuraStack& stack) {
  const std::string path = "Cura/" + id;
  if (archive.has(path + ".inst.cfg")) {
    for (const auto& [key, value] : settings_in(archive.unpack(path + ".inst.cfg"))) {
      if (key.starts_with("values.")) stack.values.try_emplace(key.substr(7), value);
    }
  } else if (archive.has(path + ".def.json")) {
    const auto json = nlohmann::json::parse(archive.unpack(path + ".def.json"), nullptr, false);
    if (!json.is_object()) throw Error(ErrorCode::malformed, quote(id) + " is broken JSON");
    for (const char* list : {"overrides", "settings"}) {
      if (json.contains(list)) add_definitions(json[list], 0, stack);
    }
  }
  // A material's id is its file's name, and then the machine and the nozzle.
  for (std::size_t end = path.size(); end != std::string::npos && !stack.density;
       end = path.rfind('_', end - 1)) {
    const std::string name = path.substr(0, end) + ".xml.fdm_material";
    if (!archive.has(name)) continue;
    const XmlFile file(archive.unpack(name), name);
    const auto grams = leading_number(file.root().child("properties").child_value("density"));
    stack.density = grams ? 1000 * grams->first : 0;
  }
}

/// The containers' ids: those of the extruder, and then those of the machine.
std::vector<std::string> container_ids(std::vector<SettingMap> stacks,
                                       const std::string& extruder) {
  std::vector<std::string> ids;
  for (const std::string type : {"extruder_train", "machine"}) {
    for (SettingMap& stack : stacks) {
      if (stack["metadata.type"] != type) continue;
      if (type != "machine" && stack["metadata.position"] != extruder) continue;
      for (int i = 0; i < 16; ++i) ids.push_back(stack["containers." + std::to_string(i)]);
      break;
    }
  }
  std::erase_if(ids, [](const std::string& id) { return id.empty() || id.size() > 256; });
  return ids;
}

/// Python's round(x) and round(x, digits), which go to the even neighbour.
double python_round(const double* arguments, int count) {
  const double factor = count > 1 ? std::pow(10, arguments[1]) : 1;
  return std::nearbyint(arguments[0] * factor) / factor;
}

/// One object's view of the settings. Lengths are in millimetres.
class CuraSettings {
 public:
  CuraSettings(const CuraStack& stack, const SettingMap& own) : stack_(stack), own_(own) {}

  PrintSettings result() && {
    const double layer = needed("layer_height", 0.1);
    const double line = number("wall_line_width").value_or(needed("line_width", 0.4));
    const double outer = number("wall_line_width_0").value_or(line);
    const double inner = number("wall_line_width_x").value_or(line);
    if (!(layer > 0 && inner > 0))
      throw Error(ErrorCode::malformed, "the layer height and the line width must be positive");
    const bool is_vase = number("magic_spiralize").value_or(0) != 0;
    const double loops = is_vase ? 1 : wall_count(outer, inner);
    const double bottom_layers = skin_layers("bottom", layer);
    const double first_layer = number("layer_height_0").value_or(layer);
    PrintSettings settings{
        .wall = loops > 0 ? (outer + (loops - 1) * inner) / 1000 : 0,
        .skin = {is_vase ? 0 : skin_layers("top", layer) * layer / 1000,
                 bottom_layers > 0 ? (first_layer + (bottom_layers - 1) * layer) / 1000 : 0, 0},
        .infill = is_vase ? 0 : std::min(needed("infill_sparse_density", 20) / 100, 1.0),
        .density = stack_.density};
    note_pattern(text("infill_pattern"), settings);
    note_assumed(assumed_, settings);
    return settings;
  }

 private:
  std::string_view text(const std::string& key) const {
    for (const SettingMap* settings : {&own_, &stack_.values}) {
      if (const auto found = settings->find(key); found != settings->end()) return found->second;
    }
    return {};
  }

  /// Empty if there is no such setting, or its formula is more than arithmetic.
  std::optional<double> number(const std::string& key) {
    constexpr std::size_t most_keys = 64;
    // An entry is there before its value, which ends any cycle.
    if (!known_.try_emplace(key).second || known_.size() > most_keys) return known_[key];
    std::string_view formula = text(key);
    if (formula.starts_with('=')) formula.remove_prefix(1);
    if (is_keyword(formula, "true")) return known_[key] = 1;
    if (is_keyword(formula, "false")) return known_[key] = 0;
    if (formula.empty() || formula.size() > 200) return std::nullopt;
    try {
      mu::Parser parser;
      parser.DefineFun("round", python_round);
      parser.SetExpr(std::string(formula));
      const mu::varmap_type names = parser.GetUsedVar();
      for (const auto& [name, unused] : names) {
        const std::optional<double> value = number(name);
        if (!value) return std::nullopt;
        parser.DefineConst(name, *value);
      }
      return known_[key] = parser.Eval();
    } catch (const mu::ParserError&) {
      return std::nullopt;
    }
  }

  double needed(const std::string& key, double otherwise) {
    if (const std::optional<double> value = number(key)) return *value;
    if (std::ranges::count(assumed_, key) == 0) assumed_.push_back(key);
    const auto stated = stack_.defaults.find(key);
    const auto value = leading_number(stated == stack_.defaults.end() ? "" : stated->second);
    return value ? value->first : otherwise;
  }

  // Unless they are stated, Cura derives these two counts from thicknesses.

  double wall_count(double outer, double inner) {
    if (const std::optional<double> count = number("wall_line_count")) return *count;
    const double thickness = needed("wall_thickness", 0.8);
    return thickness == 0 ? 0 : std::max(1.0, std::nearbyint((thickness - outer) / inner) + 1);
  }

  double skin_layers(const std::string& side, double layer) {
    if (const std::optional<double> count = number(side + "_layers")) return *count;
    const std::optional<double> own = number(side + "_thickness");
    return std::ceil((own ? *own : needed("top_bottom_thickness", 0.8)) / layer - 5e-5);
  }

  const CuraStack& stack_;
  const SettingMap& own_;
  std::map<std::string, std::optional<double>> known_;
  std::vector<std::string> assumed_;
};

}  // namespace

SettingsRule cura_settings(ZipArchive& archive) {
  std::vector<SettingMap> stacks;
  for (const char* ending : {".extruder.cfg", ".global.cfg", ".stack.cfg"}) {
    for (const std::string& name : archive.names_ending(ending))
      stacks.push_back(settings_in(archive.unpack(name)));
  }
  if (stacks.empty()) return {};
  return [&archive, stacks = std::move(stacks),
          by_extruder = std::map<std::string, CuraStack>()](const SettingMap& own) mutable {
    const auto chosen = own.find("extruder_nr");
    const std::string extruder = chosen == own.end() ? "0" : chosen->second;
    const auto [stack, is_new] = by_extruder.try_emplace(extruder);
    if (is_new) {
      for (const std::string& id : container_ids(stacks, extruder))
        add_container(archive, id, stack->second);
    }
    return CuraSettings(stack->second, own).result();
  };
}

}  // namespace inertia::reading
