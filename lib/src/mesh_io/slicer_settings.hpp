#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <inertia/mesh.hpp>

#include "mesh_io/slicer_objects.hpp"

namespace inertia::reading {

/// Gives what a project's settings come to for an object that has some of its own. It throws Error
/// for a value that makes no sense. Empty where the archive has none for a filament printer.
using SettingsRule = std::function<PrintSettings(const SettingMap& own)>;

/// For PrusaSlicer, Bambu Studio and OrcaSlicer, which all descend from Slic3r.
SettingsRule slic3r_settings(ZipArchive& archive);
SettingsRule cura_settings(ZipArchive& archive);

/// Something on the plate.
struct PrintedItem {
  const SettingMap* settings;
  /// Those of its parts and modifiers.
  std::vector<const SettingMap*> within;
  double volume;
};

/// Sets Mesh::print_settings, or adds the finding that says why they cannot be read.
void read_print_settings(ZipArchive& archive,
                         const std::function<std::vector<PrintedItem>()>& items, Mesh& mesh);

/// The lines "KEY = VALUE" of a text. Those under "[SECTION]" have the key "SECTION.KEY".
SettingMap settings_in(std::string_view text);
/// The number that `text` begins with, and whether a % follows it.
std::optional<std::pair<double, bool>> leading_number(std::string_view text);
/// Adds the finding for settings that the project lacks, unless `keys` is empty.
void note_assumed(const std::vector<std::string>& keys, PrintSettings& settings);
/// Adds the finding for an infill whose material is not the share of the volume that it states.
void note_pattern(std::string_view pattern, PrintSettings& settings);

}  // namespace inertia::reading
