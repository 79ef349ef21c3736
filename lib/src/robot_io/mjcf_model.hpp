#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "robot_io/mjcf_mesh.hpp"
#include "robot_io/robot_file.hpp"

namespace inertia::robot {

/// One <mujoco> with the files that it includes: everything but its bodies.
class MjcfModel {
 public:
  /// `user` is the model that has this one among its assets, if any does.
  MjcfModel(const XmlSource& source, RobotFile& file, RobotInputs& inputs, Expansion& expansion,
            const MjcfModel* user = nullptr);

  const MjcfCompiler& compiler() const { return compiler_; }
  /// With each <include> replaced by what it holds. Empty means any name.
  std::vector<XmlElement> children(const XmlElement& element, std::string_view name = {}) const;
  std::vector<XmlElement> sections(std::string_view name) const;

  const MjcfClass& main_class() const { return classes_.at("main"); }
  /// The one that the attribute names, or else `inherited`.
  const MjcfClass* class_of(const XmlElement& element, const char* attribute,
                            const MjcfClass* inherited) const;

  /// These throw Error at `user` if there is no such asset.
  MjcfMesh& mesh(const std::string& name, const XmlElement& user);
  const XmlElement& height_field(const std::string& name, const XmlElement& user);
  MjcfModel& model(const std::string& name, const XmlElement& user);

 private:
  void follow_includes(const XmlElement& element, std::size_t depth);
  void read_class(const XmlElement& element, MjcfClass& values);
  void read_asset(const XmlElement& element);
  /// Looks in the compiler's folder for its kind, and then beside the file that has the element.
  PathUse path_of(const XmlElement& element, const char* attribute);

  const XmlSource& source_;
  RobotFile& file_;
  RobotInputs& inputs_;
  Expansion& expansion_;
  const MjcfModel* user_;
  std::size_t depth_;
  std::map<XmlElement, const XmlSource*> includes_;
  std::set<const XmlSource*> included_;
  MjcfCompiler compiler_;
  std::map<std::string, MjcfClass> classes_;
  std::map<std::string, MjcfMesh> meshes_;
  std::map<std::string, XmlElement> height_fields_;
  std::map<std::string, std::unique_ptr<MjcfModel>> models_;
};

}  // namespace inertia::robot
