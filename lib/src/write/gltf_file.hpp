#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/bodies.hpp>

namespace inertia {

/// The bytes of a glTF 2 or a GLB, to be changed in a few places and kept in all others.
class GltfFile {
 public:
  /// Throws Error for any other content.
  explicit GltfFile(std::string content);
  GltfFile(const GltfFile&) = delete;
  GltfFile& operator=(const GltfFile&) = delete;
  ~GltfFile() = default;

  const std::string& content() const { return content_; }
  bool is_binary() const;
  /// Whether a node has values of ours.
  bool is_baked() const;
  /// Those of its buffers, images and extensions that name a file by a relative path.
  std::vector<std::string> relative_uris() const;

  /// The content with the results of `bodies`, and with each of `uris` changed to its value. Adds
  /// a sentence to `notes` for each way in which that changes the physics that the model had, and
  /// for nodes outside its default scene.
  std::string baked(std::span<const ModelBody> bodies,
                    const std::map<std::string, std::string>& uris,
                    std::vector<std::string>& notes) const;

 private:
  std::string with_json(const std::string& json) const;

  std::string content_;
  std::string_view json_;
};

}  // namespace inertia
