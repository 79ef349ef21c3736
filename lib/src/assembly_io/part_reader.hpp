#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <inertia/assembly.hpp>
#include <inertia/files.hpp>

#include "assembly_io/json_document.hpp"
#include "assembly_io/part_keys.hpp"

namespace inertia {

bool has_json_extension(const std::filesystem::path& file);

/// Reads the parts of docs/assemblies.md, from one file and those that it refers to. Parts that are
/// written alike share one PartShape. Meshes are only read when they are analysed, so `files` has
/// to outlive the parts.
class PartReader {
 public:
  PartReader(Files& files, unsigned threads, OwnMaterials materials)
      : files_(files), threads_(threads), materials_(materials) {}

  /// Paths start at `folder`. `other_keys` are those that the caller reads from the same object.
  AssemblyPart part(const JsonValue& value, const std::filesystem::path& folder,
                    const Keys& other_keys);
  /// The whole of a document. `file` is empty unless it is one.
  Assembly assembly(const JsonValue& root, const std::filesystem::path& file,
                    const std::filesystem::path& folder);

  /// Every mesh and assembly that was named, once for each shape.
  const std::set<std::string>& named_files() const { return named_files_; }

 private:
  struct KnownShape {
    PartShape shape;
    /// The levels of groups in it.
    int height = 0;
  };

  std::vector<AssemblyPart> members(const JsonValue& group, const std::filesystem::path& folder);
  PartShape reference(const JsonValue& name, const std::filesystem::path& file);
  PartShape mesh(const JsonValue& part, const std::filesystem::path& file);
  PartShape primitive(const JsonValue& part, const Keys& common);

  std::filesystem::path file_named(const JsonValue& name, const std::filesystem::path& folder);
  /// The same for every name of one file or folder.
  std::string identity_of(const std::filesystem::path& path) const;
  void reach_depth(int depth, const Location& where);

  Files& files_;
  unsigned threads_;
  OwnMaterials materials_;
  /// Of groups: around the part that is being read, and the most since its file was opened.
  int depth_ = 0;
  int deepest_ = 0;
  std::size_t parts_ = 0;
  /// By the file and the keys that matter. A primitive has no file.
  std::map<std::pair<std::string, std::string>, PartShape> leaves_;
  /// By the file, and the folder in which it was named.
  std::map<std::pair<std::string, std::string>, KnownShape> assemblies_;
  std::map<std::string, JsonDocument> documents_;
  /// The files that are being read, each within the one before.
  std::vector<std::string> open_files_;
  std::set<std::string> named_files_;
};

}  // namespace inertia
