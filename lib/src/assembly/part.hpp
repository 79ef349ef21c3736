#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/primitive.hpp>

#include "assembly/holes.hpp"
#include "assembly/json_document.hpp"
#include "assembly/outline.hpp"
#include "assembly/part_keys.hpp"
#include "assembly/piece.hpp"

namespace inertia {

inline constexpr int most_part_depth = 16;
inline constexpr std::size_t most_parts = 100'000;
inline constexpr std::size_t most_contact_points = 10'000'000;

/// What the parts were made from, for whoever has to tell the user how far to trust them.
struct PartSources {
  struct AnalyzedMesh {
    /// Of the first part that uses it.
    std::string path;
    std::string file;
    /// Not always at that part's density.
    Analysis analysis;
  };
  std::vector<AnalyzedMesh> meshes;
  /// The paths of the parts that state no material.
  std::vector<std::string> assumed_densities;
  /// About how the parts are put together.
  std::vector<Finding> findings;
  /// Every mesh and assembly that was read.
  std::set<std::string> files;
  /// The keys that some part left to the reader's options.
  std::set<std::string> defaulted;
};

/// Where a part stands, and what it takes from there.
struct PartContext {
  /// Files are looked for from here.
  std::filesystem::path folder;
  /// For a part that states no material, from the nearest group that does.
  std::optional<double> density;
  /// The referenced file that holds the part, and ": ".
  std::string lead;
  int depth = 0;
};

/// Reads the parts of one file and of those that it refers to. What many of them share is worked
/// out once.
class PartReader {
 public:
  /// `defaults` are for the parts that do not say otherwise; a Mass is not looked at. Contact
  /// shapes stay empty unless they are asked for.
  PartReader(Options defaults, bool with_contact_shapes);

  /// `other_keys` are those that the caller reads from the same object.
  PlacedPart read(const JsonValue& value, const PartContext& context, const Keys& other_keys);

  /// The whole of an assembly file. `file` is empty if it has no name.
  Piece read_assembly(const JsonValue& root, const std::filesystem::path& file,
                      const PartContext& context);

  const PartSources& sources() const { return sources_; }

 private:
  using SharedPiece = std::shared_ptr<const Piece>;

  Piece read_mesh_part(const JsonValue& part, const PartContext& context, const Keys& common);
  Piece read_primitive_part(const JsonValue& part, const PartContext& context, const Keys& common);
  Piece read_stated_part(const JsonValue& part, const Keys& common) const;
  Piece read_group(const JsonValue& part, PartContext context);
  SharedPiece read_reference(const JsonValue& part, const std::string& key, PartContext context);

  /// The part's own, else the density of its groups or of the options, else empty.
  std::optional<Material> material_of(const JsonValue& part, const PartContext& context);
  Options options_of(const JsonValue& part);
  void count(std::size_t parts, std::size_t contact_points, const JsonValue& part);

  Options defaults_;
  std::optional<double> default_density_;
  bool with_contact_shapes_;
  std::size_t parts_ = 0;
  std::size_t contact_points_ = 0;
  /// By the file or shape, and the keys that matter.
  std::map<std::pair<std::string, std::string>, Piece> shapes_;
  std::map<std::filesystem::path, JsonDocument> documents_;
  /// By the file, the folder in which it was named, and the density that it inherits.
  std::map<std::tuple<std::filesystem::path, std::filesystem::path, std::optional<double>>,
           SharedPiece>
      assemblies_;
  /// The files that are being read, each within the one before.
  std::vector<std::filesystem::path> open_files_;
  HoleCheck holes_;
  PartSources sources_;
};

}  // namespace inertia
