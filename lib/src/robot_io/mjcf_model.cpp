#include "robot_io/mjcf_model.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "io/text.hpp"

namespace inertia::robot {
namespace {

std::filesystem::path file_named_by(const XmlElement& element, const char* attribute) {
  std::string name = element.text(attribute);
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

template <class Assets>
auto& asset_in(Assets& assets, const char* kind, const std::string& name, const XmlElement& user) {
  const auto found = assets.find(name);
  if (found == assets.end())
    user.fail(fmt::format("there is no {} named {}", kind, reading::quote(name)));
  return found->second;
}

}  // namespace

MjcfModel::MjcfModel(const XmlSource& source, RobotFile& file, RobotInputs& inputs,
                     Expansion& expansion, const MjcfModel* user)
    : source_(source),
      file_(file),
      inputs_(inputs),
      expansion_(expansion),
      user_(user),
      depth_(user != nullptr ? user->depth_ + 1 : 0),
      included_{&source} {
  follow_includes(source.root(), depth_);
  for (const XmlElement& section : sections("compiler")) compiler_.apply(section);
  MjcfClass& main = classes_["main"];
  if (compiler_.exact_meshes) main.mesh.inertia = "exact";
  for (const XmlElement& section : sections("default")) read_class(section, main);
  for (const XmlElement& section : sections("asset")) {
    for (const XmlElement& asset : children(section)) read_asset(asset);
  }
  for (const XmlElement& section : sections("deformable")) {
    for (const XmlElement& skin : children(section, "skin")) read_asset(skin);
  }
}

PathUse MjcfModel::path_of(const XmlElement& element, const char* attribute) {
  const auto exists = [&](const std::filesystem::path& path) {
    return inputs_.files().type(path) == std::filesystem::file_type::regular;
  };
  std::filesystem::path name = file_named_by(element, attribute);
  std::filesystem::path folder;
  if (element.name() != "include" && element.name() != "model") {
    folder = element.name() == "texture" ? compiler_.texture_folder : compiler_.mesh_folder;
    if (compiler_.strip_path) name = name.filename();
  }
  const std::filesystem::path& beside = element.source().folder();
  if (name.is_absolute()) return {element, attribute, name};
  if (!exists(source_.folder() / folder / name) && exists(beside / name))
    return {element, attribute, beside / name, beside};
  return {element, attribute, source_.folder() / folder / name,
          folder.is_absolute() ? "" : source_.folder()};
}

void MjcfModel::follow_includes(const XmlElement& element, std::size_t depth) {
  expansion_.visit(element, depth);
  if (element.name() != "include") {
    for (const XmlElement& child : element.children()) follow_includes(child, depth + 1);
    return;
  }
  PathUse use = path_of(element, "file");
  use.included = &inputs_.open(use.target, element);
  if (!included_.insert(use.included).second)
    element.fail(use.included->name() + " is included twice, or includes itself");
  includes_[element] = use.included;
  file_.paths.push_back(use);
  for (const XmlElement& child : use.included->root().children()) follow_includes(child, depth + 1);
}

std::vector<XmlElement> MjcfModel::children(const XmlElement& element,
                                            std::string_view name) const {
  std::vector<XmlElement> found;
  for (const XmlElement& child : element.children()) {
    if (child.name() == "include") {
      const std::vector<XmlElement> inner = children(includes_.at(child)->root(), name);
      found.insert(found.end(), inner.begin(), inner.end());
    } else if (name.empty() || child.name() == name) {
      found.push_back(child);
    }
  }
  return found;
}

std::vector<XmlElement> MjcfModel::sections(std::string_view name) const {
  return children(source_.root(), name);
}

// A class starts as a copy of the one around it, as that is by then.
void MjcfModel::read_class(const XmlElement& element, MjcfClass& values) {
  for (const XmlElement& child : children(element)) {
    if (child.name() == "geom") values.geom.apply(child);
    if (child.name() == "joint") values.joint.apply(child);
    if (child.name() == "mesh") values.mesh.apply(child);
  }
  for (const XmlElement& child : children(element, "default")) {
    const auto [entry, is_new] = classes_.emplace(child.text("class"), values);
    if (!is_new) child.fail("there is already a class named " + reading::quote(entry->first));
    read_class(child, entry->second);
  }
}

void MjcfModel::read_asset(const XmlElement& element) {
  const bool is_mesh = element.name() == "mesh";
  std::string name = element.text_or("name");
  PathUse use;
  if (element.has("file")) {
    use = path_of(element, "file");
    if (element.name() == "model") use.included = &inputs_.open(use.target, element);
    if (name.empty())
      name = use.included != nullptr ? use.included->root().text_or("model")
                                     : use.target.stem().string();
    file_.paths.push_back(use);
  }
  for (const char* side :
       {"fileright", "fileleft", "fileup", "filedown", "filefront", "fileback"}) {
    if (element.has(side)) file_.paths.push_back(path_of(element, side));
  }
  if (is_mesh) {
    MjcfMeshSettings settings = class_of(element, "class", &main_class())->mesh;
    settings.apply(element);
    const auto file = use.target.empty() ? use.target : inputs_.resolved(use.target);
    if (!meshes_.try_emplace(name, element, settings, file).second)
      element.fail("there is already a mesh named " + reading::quote(name));
  } else if (element.name() == "hfield") {
    height_fields_[name] = element;
  } else if (use.included != nullptr) {
    if (use.included->root().name() != "mujoco")
      element.fail(use.included->name() + " is no MJCF", ErrorCode::unsupported_format);
    for (const MjcfModel* above = this; above != nullptr; above = above->user_) {
      if (&above->source_ == use.included) element.fail(use.included->name() + " includes itself");
    }
    if (!models_.contains(name))
      models_[name] = std::make_unique<MjcfModel>(*use.included, file_, inputs_, expansion_, this);
  }
}

const MjcfClass* MjcfModel::class_of(const XmlElement& element, const char* attribute,
                                     const MjcfClass* inherited) const {
  if (!element.has(attribute)) return inherited;
  return &asset_in(classes_, "default class", element.text(attribute), element);
}

MjcfMesh& MjcfModel::mesh(const std::string& name, const XmlElement& user) {
  return asset_in(meshes_, "mesh", name, user);
}

const XmlElement& MjcfModel::height_field(const std::string& name, const XmlElement& user) {
  return asset_in(height_fields_, "hfield", name, user);
}

MjcfModel& MjcfModel::model(const std::string& name, const XmlElement& user) {
  return *asset_in(models_, "model", name, user);
}

}  // namespace inertia::robot
