#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "mesh_io/xml.hpp"
#include "mesh_io/zip.hpp"

// What slicers say of the objects of a 3MF, whose model shows all their volumes as plain solids.
namespace inertia::reading {

using SettingMap = std::map<std::string, std::string>;

enum class VolumeRole { part, negative, modifier, blocker, enforcer, support, not_printable };

struct SlicerVolume {
  VolumeRole role = VolumeRole::part;
  std::string name;
  SettingMap settings;
  /// The first and the last of the object's triangles. Without them, it is the component `id`.
  std::optional<std::pair<std::uint32_t, std::uint32_t>> triangles;
  std::uint32_t id = 0;
};

struct SlicerObject {
  /// The object as a whole.
  SlicerVolume whole;
  std::vector<SlicerVolume> volumes;

  /// Null if there is none. Components that share a mesh have one id, so their order goes first.
  const SlicerVolume* component(std::size_t position, std::uint32_t id) const;
  std::map<std::uint32_t, std::size_t> first_with_id;
};

/// From the files of PrusaSlicer, and of Bambu Studio and OrcaSlicer.
struct SlicerProject {
  explicit SlicerProject(ZipArchive& archive);

  /// By their ids in the root model.
  std::map<std::uint32_t, SlicerObject> objects;
  /// Those that have something on them.
  std::size_t plates = 0;
};

/// From the metadata that Cura puts into the model's own <object>.
SlicerVolume cura_volume(Element object);

/// Lists the volumes that are not printed as they stand.
class UnprintedVolumes {
 public:
  void add(VolumeRole role, std::string_view name);
  std::optional<Finding> finding() const;

 private:
  std::map<VolumeRole, std::vector<std::string>> names_;
};

}  // namespace inertia::reading
