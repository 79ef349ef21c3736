#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/robot_model.hpp>

#include "robot_io/inputs.hpp"
#include "robot_io/xml_edits.hpp"

// What the readers of all formats give, and share.
namespace inertia::robot {

/// In the order of WrittenInertial::entries.
inline constexpr std::array<const char*, 6> tensor_names{"ixx", "ixy", "ixz", "iyy", "iyz", "izz"};

/// Right after <inertial>, it stands for Link::corrected.
inline constexpr std::string_view corrected_comment = "<!-- corrected by inertia robot fix -->";

struct LinkElements {
  /// None for a `world` that the file does not define.
  XmlElement link;
  XmlElement inertial;
  /// What `inertial` says, before any setting of the file acts on it.
  WrittenInertial stated;
};

/// Where a file names another.
struct PathUse {
  XmlElement element;
  const char* attribute = own_text;
  std::filesystem::path target;
  /// The folder that it was found from. Empty if the name means the same anywhere.
  std::filesystem::path base;
  /// Null for a mesh or another asset.
  const XmlSource* included = nullptr;
};

enum class RobotFormat { urdf, sdf, mjcf };

struct RobotFile {
  RobotFormat format = RobotFormat::urdf;
  const XmlSource* source = nullptr;
  Robot robot;
  /// One for each link. Links that were included or repeated may share them.
  std::vector<LinkElements> elements;
  std::vector<PathUse> paths;
  /// The element whose `settotalmass` has scaled all masses and tensors by `mass_factor`.
  XmlElement total_mass;
  double mass_factor = 1;
  std::map<std::string, std::size_t> index_of;

  /// Returns its index. Throws Error if the name is taken, or there are too many.
  std::size_t add_link(Link link, const XmlElement& where, const LinkElements& parts);
  void set_inertial_element(std::size_t link, const XmlElement& inertial);
  void note(const XmlElement& where, const char* code, const std::string& what);
  /// An audit does not depend on how a joint moves, so an Error in that is only a finding.
  void read_leniently(const XmlElement& joint, const std::function<void()>& read);
};

/// Counts the work of following includes and repeats, of which a small file can ask for any amount.
class Expansion {
 public:
  /// Throws Error if there is too much, or `depth` is too deep.
  void visit(const XmlElement& element, std::size_t depth);

 private:
  std::size_t visits_ = 0;
};

/// By the root element. Throws Error with the file, the line and the cause.
RobotFile parse_robot_file(const XmlSource& source, RobotInputs& inputs);

bool have_same_inertial(const Link& a, const Link& b);

/// The fewest edits that give the files the inertials of `fixed`, which has the same links. Of
/// links that share their elements, the first counts.
XmlEdits inertial_edits(const RobotFile& file, const Robot& fixed);

/// `size` is that of the bounding box, but a capsule's is without its caps. Empty for a shape of no
/// size, which is how some files say that there is none.
std::optional<Primitive> primitive_of(std::string_view kind, Vector3 size, const XmlElement& where);

/// Of unit length.
Vector3 direction_of(const XmlElement& element, const char* attribute);
Vector3 rpy_of(const Quaternion& rotation);
std::string xyz_text(const WrittenInertial& inertial);

}  // namespace inertia::robot
