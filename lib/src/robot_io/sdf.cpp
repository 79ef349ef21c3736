#include "robot_io/sdf.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "io/text.hpp"
#include "robot_io/sdf_joints.hpp"
#include "robot_io/sdf_link.hpp"

namespace inertia::robot {
namespace {

// Empty unless `name` is a relative path.
std::filesystem::path relative_sdf_path(const std::string& name, const XmlSource& source) {
  const std::filesystem::path path = name.substr(name.starts_with("file://") ? 7 : 0);
  if (path.is_absolute() || path.native().find("://") != std::string::npos) return {};
  return source.folder() / path;
}

// A model or a world, while it is read.
struct SdfScope {
  XmlElement element;
  /// What the robot's names of its links and joints begin with.
  std::string prefix;
  bool is_static = false;
  std::size_t depth = 0;
  /// The <static> of its <include>, which goes before its own.
  XmlElement static_override;
  FrameGraph frames;

  /// The links of a model within it, and the frame that their poses are in.
  struct Inner {
    std::size_t first_link;
    std::size_t end_link;
    std::string frame;
    XmlElement where;
  };
  std::vector<Inner> inner;

  bool is_world() const { return element.name() != "model"; }
};

class SdfParser {
 public:
  SdfParser(RobotFile& file, RobotInputs& inputs)
      : file_(file), inputs_(inputs), links_(file, inputs), joints_(file) {}

  void parse() {
    const XmlElement root = file_.source->root();
    sdf_version(*file_.source);
    note_assets(root, 0);
    std::vector<XmlElement> tops = root.children("world");
    const std::vector<XmlElement> models = root.children("model");
    if (!models.empty() || root.child("include"))
      tops.push_back(tops.empty() && models.size() == 1 ? models.front() : root);
    for (const XmlElement& top : tops) {
      if (file_.robot.name.empty()) file_.robot.name = top.text_or("name");
      SdfScope scope{top, tops.size() > 1 && top.has("name") ? top.text("name") + "::" : ""};
      read_scope(scope);
    }
    if (file_.robot.links.empty()) root.fail("the file has no <model> with a <link>");
    links_.finish();
    joints_.finish();
  }

 private:
  // Leaves the poses of its links in its own frame.
  void read_scope(SdfScope& scope) {
    const XmlElement& element = scope.element;
    expansion_.visit(element, scope.depth);
    for (const XmlElement& refused :
         {element.child("population"), element.child("state").child("insertions")}) {
      if (refused) {
        refused.fail(fmt::format("<{}> is not read; list its models in the file", refused.name()),
                     ErrorCode::unsupported_format);
      }
    }
    if (const XmlElement state = element.child("state"); state.child("model"))
      file_.note(state, "ignored_state", "the models stand as they are defined, not as saved here");
    for (const XmlElement& actor : element.children("actor")) note_actor(actor);
    scope.is_static = scope.is_static || sdf_flag(scope.static_override ? scope.static_override
                                                                        : element.child("static"));

    const std::size_t first_link = file_.robot.links.size();
    const std::vector<XmlElement> links = element.children("link");
    for (const XmlElement& link : links) {
      const std::string name = link.text("name");
      add_frame(scope, name, link, {}, links_.add(link, scope.prefix + name, scope.is_static), {});
    }
    for (const XmlElement& child : element.children()) {
      expansion_.visit(child, scope.depth);
      if (child.name() == "model") read_model(child, {}, scope);
      if (child.name() == "include") read_include(child, scope);
    }
    add_own_frames(scope, first_link);

    std::vector<Link>& all = file_.robot.links;
    for (std::size_t i = 0; i < links.size(); ++i) {
      all[first_link + i].root_pose = scope.frames.pose_of(links[i].text("name"), links[i]);
      links_.read_geometry(first_link + i, scope.frames);
      for (const XmlElement& part : links[i].children()) expansion_.visit(part, scope.depth);
    }
    for (const SdfScope::Inner& inner : scope.inner) {
      const Pose pose = scope.frames.pose_of(inner.frame, inner.where);
      for (std::size_t i = inner.first_link; i < inner.end_link; ++i)
        all[i].root_pose = pose * all[i].root_pose;
    }
    for (const XmlElement& joint : element.children("joint")) read_joint(joint, scope);
  }

  // Meshes, textures, scripts and the like, which a copy of the file must still find.
  void note_assets(const XmlElement& element, std::size_t depth) {
    expansion_.visit(element, depth);
    const std::string_view kind = element.name();
    if (kind == "include") return;
    if ((kind == "uri" || kind == "filename" || kind.ends_with("_map")) && element.has(own_text)) {
      const auto path = relative_sdf_path(element.text(own_text), element.source());
      if (!path.empty() && inputs_.files().type(path) > std::filesystem::file_type::none)
        file_.paths.push_back({element, own_text, path, element.source().folder()});
    }
    for (const XmlElement& child : element.children()) note_assets(child, depth + 1);
  }

  void note_actor(const XmlElement& actor) {
    file_.note(actor, "ignored_actor", "an actor follows a script and has no dynamics");
  }

  static void add_frame(SdfScope& scope, const std::string& name, const XmlElement& element,
                        const std::string& by_default, std::optional<std::size_t> link,
                        const std::string& attached_to) {
    const SdfPose pose(element.child("pose"));
    scope.frames.add(
        name, {element, pose.pose(), pose.relative_to.empty() ? by_default : pose.relative_to, link,
               attached_to});
  }

  void add_own_frames(SdfScope& scope, std::size_t first_link) const {
    const XmlElement& element = scope.element;
    SdfFrame own{.where = element, .attached_to = element.text_or("canonical_link")};
    if (!scope.is_world() && first_link < file_.robot.links.size()) own.link = first_link;
    const std::string own_name = scope.is_world() ? "world" : model_frame;
    scope.frames.add(own_name, own);
    for (const XmlElement& frame : element.children("frame")) {
      const std::string attached_to = frame.text_or("attached_to", own_name);
      add_frame(scope, frame.text("name"), frame, attached_to, {}, attached_to);
    }
    for (const XmlElement& joint : element.children("joint")) {
      const std::string child = end_of(joint, "child", scope);
      if (joint.has("name")) add_frame(scope, joint.text("name"), joint, child, {}, child);
    }
  }

  // The name of a joint's parent or child among the frames. Empty for the world.
  static std::string end_of(const XmlElement& joint, const char* role, const SdfScope& scope) {
    std::string name = joint.required_child(role).text(own_text);
    if (scope.frames.has(name)) return name;
    // Gazebo Classic also takes a name that begins with the model's own.
    const std::string own = scope.element.text_or("name") + "::";
    if (name.starts_with(own)) name.erase(0, own.size());
    return name == "world" ? "" : name;
  }

  void read_joint(const XmlElement& joint, SdfScope& scope) {
    FrameGraph& frames = scope.frames;
    const std::string child = end_of(joint, "child", scope);
    const SdfPose pose(joint.child("pose"));
    joints_.add(
        joint, scope.prefix,
        {frames.link_of(end_of(joint, "parent", scope), joint.child("parent")),
         frames.link_of(child, joint.child("child"))},
        frames.pose_of(pose.relative_to.empty() ? child : pose.relative_to, joint) * pose.pose(),
        frames);
  }

  // What `include` says, if there is one, goes before what the model does.
  void read_model(const XmlElement& model, const XmlElement& include, SdfScope& outer) {
    const XmlElement& where = include ? include : model;
    const std::string name = include.child("name").text_or(own_text, model.text_or("name"));
    if (name.empty()) where.fail("the model has no name");
    const bool merged = sdf_flag(include, "merge");
    const std::string lead = merged ? "" : name + "::";
    const std::string frame = merged ? "_merged__" + name + model_frame : name;
    if (outer.frames.has(frame)) where.fail("the name " + reading::quote(name) + " is taken");
    SdfScope scope{model, outer.prefix + lead, outer.is_static, outer.depth + 1,
                   include.child("static")};
    const std::size_t first_link = file_.robot.links.size();
    read_scope(scope);

    const SdfPose given((include.child("pose") ? include : model).child("pose"));
    Pose pose = given.pose();
    const std::string placed_by =
        include.child("placement_frame").text_or(own_text, model.text_or("placement_frame"));
    pose = pose * scope.frames.pose_of(placed_by, where).inverse();
    outer.frames.add(frame,
                     {where, pose, given.relative_to, scope.frames.link_of(model_frame, where)});
    outer.inner.push_back({first_link, file_.robot.links.size(), frame, where});
    for (std::size_t i = 0; i < scope.frames.size(); ++i) expansion_.visit(where, 0);
    outer.frames.add_all(scope.frames, lead, frame);
  }

  // The file that a model's folder offers: of those in its model.config, the latest version.
  std::filesystem::path file_of_model(const std::filesystem::path& folder, const XmlElement& uri) {
    std::string name = "model.sdf";
    if (inputs_.files().type(folder / "model.config") != std::filesystem::file_type::regular)
      return folder / name;
    std::pair<std::size_t, std::string> latest;
    for (const XmlElement& offer :
         inputs_.open(folder / "model.config", uri).root().children("sdf")) {
      const std::string version = offer.text_or("version");
      if (!offer.has(own_text) || std::pair(version.size(), version) < latest) continue;
      latest = {version.size(), version};
      name = offer.text(own_text);
    }
    return folder / name;
  }

  const XmlSource& included_by(const XmlElement& uri) {
    const std::string name = uri.text(own_text);
    std::filesystem::path path;
    try {
      path = inputs_.finder_in(uri.source().folder()).find(name, true);
    } catch (const Error& error) {
      uri.fail(fmt::format("cannot include {}: {}", reading::quote(name), error.cause()),
               ErrorCode::cannot_read);
    }
    const bool folder = inputs_.files().type(path) == std::filesystem::file_type::directory;
    const XmlSource& source = inputs_.open(folder ? file_of_model(path, uri) : path, uri);
    const bool relative = !relative_sdf_path(name, uri.source()).empty();
    file_.paths.push_back({uri, own_text, path, relative ? uri.source().folder() : "", &source});
    return source;
  }

  void read_include(const XmlElement& include, SdfScope& scope) {
    const XmlElement uri = include.required_child("uri");
    if (const XmlElement changes = include.child("experimental:params"))
      changes.fail("<experimental:params> is not read", ErrorCode::unsupported_format);
    const XmlSource& source = included_by(uri);
    const XmlElement root = source.root();
    if (root.name() != "sdf" && root.name() != "gazebo") {
      uri.fail(source.name() + " is no SDF; convert it first, as with: gz sdf -p FILE",
               ErrorCode::unsupported_format);
    }
    if (std::ranges::count(including_, &source) > 0) uri.fail(source.name() + " includes itself");
    sdf_version(source);
    if (seen_.insert(&source).second) note_assets(root, 0);
    including_.push_back(&source);
    if (const XmlElement model = root.child("model")) {
      read_model(model, include, scope);
    } else if (root.child("actor")) {
      note_actor(root.child("actor"));
    } else if (!root.child("light")) {
      uri.fail(source.name() + " has no <model>");
    }
    including_.pop_back();
  }

  RobotFile& file_;
  RobotInputs& inputs_;
  SdfLinks links_;
  SdfJoints joints_;
  Expansion expansion_;
  std::vector<const XmlSource*> including_;
  std::set<const XmlSource*> seen_;
};

}  // namespace

RobotFile parse_sdf(const XmlSource& source, RobotInputs& inputs) {
  RobotFile file{RobotFormat::sdf, &source, {.source = source.name()}};
  SdfParser(file, inputs).parse();
  return file;
}

}  // namespace inertia::robot
