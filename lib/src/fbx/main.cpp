// The module inertia-fbx. Assimp parses the file and gives its polygons. The nodes are placed here:
// Assimp 5.2 drops any shift or change of scale under 3e-4, and knows one way of three to inherit a
// scale.

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>

#include <assimp/config.h>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <assimp/LogStream.hpp>

#include "fbx/content.hpp"
#include "fbx/scene.hpp"
#include "fbx/transform.hpp"
#include "io/module_program.hpp"

namespace inertia::fbx {
namespace {

bool says(std::string_view message, std::string_view part) {
  return message.find(part) != std::string_view::npos;
}

/// Assimp goes on without a node or a geometry that it cannot read, and tells only its log: first
/// the fault, and then that a link of a node leads nowhere.
class LossWatcher : public Assimp::LogStream {
 public:
  void write(const char* message) override {
    const std::string_view line = message;
    if (first_loss_.empty() && says(line, "source object for") && says(line, "Model link"))
      first_loss_ = fault_;
    // A geometry without these arrays is an empty one.
    const bool is_fault = line.starts_with("Error") && !says(line, "element \"Vertices\"") &&
                          !says(line, "element \"PolygonVertexIndex\"");
    const std::size_t start = line.find("FBX-");
    fault_ = is_fault && start != std::string_view::npos ? line.substr(start) : "";
  }

  /// Empty if nothing was lost.
  const std::string& first_loss() const { return first_loss_; }

 private:
  std::string fault_;
  std::string first_loss_;
};

/// Assimp's messages run like "FBX-DOM (TOK_KEY, line 7, col 2) what is wrong".
[[noreturn]] void refuse_for(std::string message) {
  if (says(message, "old format version")) {
    throw wire::Refusal{wire::Outcome::unsupported_format,
                        "the FBX file is older than version 7.1, the first that is read; export it "
                        "again as FBX 2011 or later"};
  }
  message.erase(message.find_last_not_of(" \n") + 1);
  std::uint64_t line = 0;
  const std::size_t close = message.find(')');
  if (const std::size_t at = message.find("line "); at < close && close != std::string::npos) {
    line = std::strtoull(&message[at + 5], nullptr, 10);
    message.erase(0, message.find_first_not_of(") ", close));
  }
  constexpr std::size_t longest = 200;
  throw wire::Refusal{wire::Outcome::malformed,
                      "Assimp cannot read the FBX file, which may be damaged or cut short: " +
                          message.substr(0, longest),
                      line};
}

void convert(std::string& content, wire::Writer& writer) {
  constexpr std::size_t byte_order_at = 22;
  if (is_binary(content) && content.size() > byte_order_at && content[byte_order_at] == 1) {
    throw wire::Refusal{wire::Outcome::unsupported_format,
                        "the FBX file is big-endian, which is not read; export it again"};
  }
  for (const auto& property : vector_properties) hide_property(content, property.first);
  for (const auto& property : whole_properties) hide_property(content, property.first);
  if (!is_binary(content)) shorten_numbers(content);

  // The process ends without taking these apart.
  static LossWatcher watcher;
  static Assimp::Importer importer;
  Assimp::DefaultLogger::create("", Assimp::Logger::NORMAL, 0)
      ->attachStream(&watcher, Assimp::Logger::Err | Assimp::Logger::Warn);
  for (const char* unwanted :
       {AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, AI_CONFIG_IMPORT_FBX_READ_CAMERAS,
        AI_CONFIG_IMPORT_FBX_READ_LIGHTS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, AI_CONFIG_IMPORT_FBX_READ_ALL_GEOMETRY_LAYERS,
        AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS})
    importer.SetPropertyBool(unwanted, false);
  const aiScene* scene = importer.ReadFileFromMemory(content.data(), content.size(), 0, "fbx");
  if (scene == nullptr || scene->mRootNode == nullptr) refuse_for(importer.GetErrorString());
  if (!watcher.first_loss().empty()) refuse_for(watcher.first_loss());

  // Text takes up to four roundings: the whole part, the fraction, their sum and the exponent.
  const double precision = std::numeric_limits<float>::epsilon() * (is_binary(content) ? 0.5 : 2);
  Answer answer = answer_of(*scene, precision);
  const auto has_any = [&](std::initializer_list<std::string_view> classes) {
    return std::ranges::any_of(classes, [&](auto name) { return has_string(content, name); });
  };
  answer.values.has_deformers = has_any({"Cluster", "BlendShapeChannel"});
  answer.values.has_free_forms = has_any({"Nurb", "NurbsSurface", "TrimNurbsSurface", "Patch"});
  answer.values.has_smooth_meshes = has_smooth_mesh(content);
  put_answer(answer, writer);
}

}  // namespace
}  // namespace inertia::fbx

int main() { inertia::wire::serve(inertia::fbx::convert); }
