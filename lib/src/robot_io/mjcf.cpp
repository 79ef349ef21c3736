#include "robot_io/mjcf.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/rounded.hpp"
#include "io/text.hpp"
#include "robot_io/derived_mass.hpp"
#include "robot_io/mjcf_body.hpp"

namespace inertia::robot {
namespace {

// What an element takes from those around it.
struct MjcfPlace {
  MjcfModel* model;
  const MjcfClass* defaults;
  std::size_t link = 0;
  /// In that link's.
  Pose frame;
  /// Around each name, from <attach> and <replicate>.
  std::string prefix;
  std::string suffix;
  std::size_t depth = 0;

  std::string name_of(const XmlElement& element) const {
    return element.has("name") ? prefix + element.text("name") + suffix : "";
  }

  Pose pose_of(const XmlElement& element) const {
    MjcfPlacement placement;
    placement.apply(element);
    return placement.pose(model->compiler());
  }

  MjcfPlace within(const XmlElement& element) const {
    MjcfPlace inner = *this;
    inner.defaults =
        model->class_of(element, "childclass", model->class_of(element, "class", defaults));
    ++inner.depth;
    return inner;
  }
};

class MjcfParser {
 public:
  MjcfParser(RobotFile& file, RobotInputs& inputs)
      : file_(file), inputs_(inputs), model_(*file.source, file, inputs, expansion_) {}

  void parse() {
    const XmlElement root = file_.source->root();
    file_.robot.name = root.text_or("model");
    add_body({.name = "world"}, root, {}, {});
    read_world({&model_, &model_.main_class()});
    if (bodies_.size() == 1) root.fail("the model has no <body>");
    for (const XmlElement& section : model_.sections("equality")) {
      if (!model_.children(section).empty())
        file_.note(section, "closed_loop", "its constraints were left out");
    }
    for (const XmlElement& section : model_.sections("compiler")) {
      fuses_ = note_if_set(section, "fusestatic") || fuses_;
      note_if_set(section, "alignfree");
    }
    std::vector<std::filesystem::path> files;
    for (std::size_t i = 1; i < bodies_.size(); ++i) {
      for (auto& file : mesh_files_of(bodies_[i], file_.elements[i], inputs_))
        files.push_back(std::move(file));
    }
    inputs_.load_meshes(files);
    for (std::size_t i = 1; i < bodies_.size(); ++i) {
      shape_body(bodies_[i], file_.elements[i], inputs_, file_.robot.links[i]);
      file_.robot.joints.insert(file_.robot.joints.end(), joints_[i].begin(), joints_[i].end());
    }
    set_total_mass();
  }

 private:
  // For the settings with which MuJoCo describes the same robot by other bodies or frames.
  bool note_if_set(const XmlElement& element, const char* setting) {
    if (element.text_or(setting) != "true") return false;
    file_.note(element, "frames_as_written",
               fmt::format("'{}' was not applied, so bodies and their frames are those of the file",
                           setting));
    return true;
  }

  std::size_t add_body(Link link, const XmlElement& where, const LinkElements& parts,
                       MjcfBody body) {
    bodies_.push_back(std::move(body));
    joints_.emplace_back();
    return file_.add_link(std::move(link), where, parts);
  }

  void read_world(const MjcfPlace& place) {
    for (const XmlElement& section : place.model->sections("worldbody"))
      read_within(section, place);
  }

  void read_within(const XmlElement& parent, const MjcfPlace& place) {
    expansion_.visit(parent, place.depth);
    for (const XmlElement& element : place.model->children(parent)) {
      expansion_.visit(element, place.depth);
      const std::string_view kind = element.name();
      if (kind == "body") {
        read_body(element, place);
      } else if (kind == "frame") {
        MjcfPlace inner = place.within(element);
        inner.frame = place.frame * place.pose_of(element);
        read_within(element, inner);
      } else if (kind == "replicate") {
        replicate(element, place);
      } else if (kind == "attach") {
        attach(element, place);
      } else if (kind == "geom") {
        if (place.link != 0) read_geom(element, place);
      } else if (kind == "inertial" || kind == "joint" || kind == "freejoint") {
        if (place.link == 0) element.fail(fmt::format("the world can have no <{}>", kind));
        if (kind == "inertial") file_.set_inertial_element(place.link, element);
        if (kind != "inertial") read_joint(element, place);
      } else if (kind == "composite" || kind == "flexcomp") {
        element.fail(fmt::format("<{}> makes bodies in a way that is not read; have MuJoCo save "
                                 "the compiled model, and give that file",
                                 kind),
                     ErrorCode::unsupported_format);
      } else if (kind != "site" && kind != "camera" && kind != "light" && kind != "plugin") {
        element.fail("MJCF has no element " + reading::quote(kind) + " in a body");
      }
    }
  }

  void read_geom(const XmlElement& element, const MjcfPlace& place) {
    constexpr std::size_t most_geoms = 200000;
    if (++geoms_ > most_geoms)
      element.fail(fmt::format("there may be at most {} geoms", most_geoms),
                   ErrorCode::out_of_range);
    PlacedGeom geom{place.model->class_of(element, "class", place.defaults)->geom, place.frame,
                    place.model};
    geom.values.apply(element);
    bodies_[place.link].geoms.push_back(std::move(geom));
  }

  void read_body(const XmlElement& element, const MjcfPlace& place) {
    const Pose pose = place.pose_of(element);
    // MuJoCo's number for it stands in for a name.
    std::string name = place.name_of(element);
    if (name.empty()) name = fmt::format("#{}", bodies_.size());
    MjcfPlace inner = place.within(element);
    inner.frame = {};
    inner.link = add_body({.name = name}, element, {element}, {&place.model->compiler(), pose});
    read_within(element, inner);
    std::vector<Joint>& joints = joints_[inner.link];
    if (joints.empty()) joints.push_back({.line = element.line()});
    for (Joint& joint : joints) {
      joint.parent = place.link;
      joint.child = inner.link;
    }
    joints.front().origin = place.frame * pose;
  }

  void read_joint(const XmlElement& element, const MjcfPlace& place) {
    using enum JointType;
    if (joints_[place.link].size() == 6) element.fail("a body may have at most 6 joints");
    note_if_set(element, "align");
    MjcfJoint values{.type = "free"};
    if (element.name() == "joint") {
      values = place.model->class_of(element, "class", place.defaults)->joint;
      values.apply(element);
    }
    Joint& joint = joints_[place.link].emplace_back(
        Joint{.name = place.name_of(element), .type = floating, .line = element.line()});
    if (values.type == "free") return;
    joint.type = ball;
    joint.anchor = place.frame * values.position;
    if (values.type == "ball") return;
    if (values.axis.norm() < 1e-14) element.fail("the axis has no length");
    const bool slides = values.type == "slide";
    const double unit = slides ? 1 : place.model->compiler().radians_per_unit;
    const auto [lower, upper] = values.range;
    joint.axis = place.frame.rotation * values.axis.normalized();
    joint.reference = unit * values.reference;
    if (values.limited != "false" && lower < upper) {
      if (std::isfinite(lower)) joint.limits.lower = unit * lower;
      if (std::isfinite(upper)) joint.limits.upper = unit * upper;
    }
    joint.type = slides                                     ? prismatic
                 : joint.limits.lower || joint.limits.upper ? revolute
                                                            : continuous;
  }

  void replicate(const XmlElement& element, const MjcfPlace& place) {
    const double given = element.number("count").value;
    if (given < 0 || given > 1e6 || given != std::floor(given))
      element.refuse("count", "a whole number up to 1000000");
    const auto count = static_cast<int>(given);
    const Vector3 offset = element.has("offset") ? element.vector("offset") : Vector3::Zero();
    const Vector3 euler = element.has("euler") ? element.vector("euler") : Vector3::Zero();
    MjcfPlace inner = place.within(element);
    Pose step;
    for (int i = 0; i < count; ++i) {
      step.rotation = place.model->compiler().rotation_of_euler(i * euler);
      inner.frame = place.frame * step;
      inner.suffix = fmt::format("{}{:0{}}{}", element.text_or("sep"), i,
                                 std::to_string(count).size(), place.suffix);
      read_within(element, inner);
      step.position = step * offset;
    }
  }

  // False if there is no body of that name within `parent`.
  bool attach_body(const std::string& name, const XmlElement& parent, const MjcfPlace& place) {
    return std::ranges::any_of(place.model->children(parent), [&](const XmlElement& element) {
      expansion_.visit(element, place.depth);
      if (element.name() == "body" && element.text_or("name") == name) {
        read_body(element, place);
        return true;
      }
      const bool holds_bodies = element.name() == "body" || element.name() == "frame";
      return holds_bodies && attach_body(name, element, place.within(element));
    });
  }

  void attach(const XmlElement& element, const MjcfPlace& place) {
    if (!element.has("model") || element.has("frame")) {
      element.fail("<attach> is read only for another model, or a body of one",
                   ErrorCode::unsupported_format);
    }
    MjcfPlace inner = place.within(element);
    inner.model = &place.model->model(element.text("model"), element);
    inner.defaults = &inner.model->main_class();
    inner.prefix += element.text("prefix");
    const std::string name = element.text_or("body", "world");
    if (name == "world") {
      read_world(inner);
      return;
    }
    for (const XmlElement& section : inner.model->sections("worldbody")) {
      if (attach_body(name, section, inner)) return;
    }
    element.fail("the model has no body named " + reading::quote(name));
  }

  void set_total_mass() {
    const XmlElement& element = model_.compiler().total_mass;
    const double sum = mass_of_links(file_.robot);
    if (!element || !(sum > 0)) return;
    const auto is_fused_away = [&](const Joint& joint) {
      return joint.parent == 0 && joint.type == JointType::fixed;
    };
    if (fuses_ && std::ranges::any_of(file_.robot.joints, is_fused_away)) {
      element.fail("'settotalmass' is not read where 'fusestatic' may take mass into the world",
                   ErrorCode::unsupported_format);
    }
    file_.total_mass = element;
    file_.mass_factor = element.number("settotalmass").value / sum;
    for (Link& link : file_.robot.links) {
      if (link.inertial) link.inertial = at_density(*link.inertial, file_.mass_factor);
    }
    file_.note(
        element, "scaled_masses",
        "'settotalmass' multiplies every mass and tensor by " + rounded(file_.mass_factor, 4));
  }

  RobotFile& file_;
  RobotInputs& inputs_;
  Expansion expansion_;
  MjcfModel model_;
  /// These have an entry for each link.
  std::vector<MjcfBody> bodies_;
  std::vector<std::vector<Joint>> joints_;
  std::size_t geoms_ = 0;
  bool fuses_ = false;
};

}  // namespace

double mass_of_links(const Robot& robot) {
  double sum = 0;
  for (const Link& link : robot.links) sum += link.inertial ? link.inertial->mass : 0;
  return sum;
}

RobotFile parse_mjcf(const XmlSource& source, RobotInputs& inputs) {
  RobotFile file{RobotFormat::mjcf, &source, {.source = source.name()}};
  MjcfParser(file, inputs).parse();
  return file;
}

}  // namespace inertia::robot
