#include <cmath>
#include <map>
#include <utility>

#include <inertia/files.hpp>
#include <inertia/mesh_io.hpp>
#include <inertia/robot.hpp>

#include "core/parallel.hpp"
#include "io/text.hpp"
#include "robot_io/mesh_finder.hpp"
#include "robot_io/urdf_edits.hpp"

namespace inertia {
namespace {

std::string content_of_robot(const std::filesystem::path& file, const RobotOptions& options) {
  Files on_disk;
  Files& files = options.files != nullptr ? *options.files : on_disk;
  if (files.type(file) == std::filesystem::file_type::directory)
    throw Error(ErrorCode::cannot_read, "this is a folder, not a URDF file", file);
  return files.read(file, largest_robot_file + 1);
}

void use_mesh(const std::shared_ptr<const Mesh>& mesh, const std::filesystem::path& file,
              MeshShape& shape) {
  shape.mesh = mesh;
  const std::string extension = file.extension();
  shape.may_be_y_up =
      reading::is_keyword(extension, ".glb") || reading::is_keyword(extension, ".gltf");
  if (!reading::is_keyword(extension, ".3mf") || !mesh->units) return;
  // ROS ignores the unit of a 3MF file, so a scale that is nearer to that unit than to 1 is the
  // same conversion, and not a second one.
  const double unit = metres_per(*mesh->units);
  const double scale = std::cbrt(std::abs(shape.scale.prod()));
  if (std::abs(std::log(scale / unit)) < std::abs(std::log(scale))) shape.scale /= unit;
}

// Each file is read once, and its users share the mesh.
void load_meshes(Robot& model, const RobotOptions& options, const std::filesystem::path& folder) {
  Files on_disk;
  Files& files = options.files != nullptr ? *options.files : on_disk;
  robot::MeshFinder finder(files, folder, options.packages);
  std::map<std::string, std::vector<MeshShape*>> users;
  const auto locate = [&](std::vector<LinkGeometry>& kind, bool wanted) {
    for (LinkGeometry& geometry : kind) {
      auto* shape = std::get_if<MeshShape>(&geometry.shape);
      if (shape == nullptr || !shape->fault.empty()) continue;
      try {
        if (wanted) {
          users[finder.find(shape->name)].push_back(shape);
        } else {
          shape->fault = "`geometry` left it out when the robot was read";
        }
      } catch (const Error& error) {
        shape->fault = error.cause();
      }
    }
  };
  for (Link& link : model.links) {
    locate(link.visuals, options.geometry != RobotGeometry::collision);
    locate(link.collisions, options.geometry != RobotGeometry::visual);
  }
  const std::vector<std::pair<std::string, std::vector<MeshShape*>>> meshes(users.begin(),
                                                                            users.end());
  with_threads(options.threads, [&] {
    parallel_for(meshes.size(), [&](std::size_t i) {
      const auto& [file, shapes] = meshes[i];
      try {
        const auto mesh = std::make_shared<const Mesh>(read_mesh(file, {.files = &files}));
        for (MeshShape* shape : shapes) use_mesh(mesh, file, *shape);
      } catch (const Error& error) {
        for (MeshShape* shape : shapes) shape->fault = error.what();
      }
    });
  });
}

}  // namespace

Robot parse_robot(std::string_view content, const RobotOptions& options,
                  const std::filesystem::path& folder, const std::string& source) {
  Robot model = robot::parse_urdf(content, source).robot;
  load_meshes(model, options, folder);
  return model;
}

Robot read_robot(const std::filesystem::path& file, const RobotOptions& options) {
  return parse_robot(content_of_robot(file, options), options, file.parent_path(), file);
}

RobotAudit audit_robot(const std::filesystem::path& file, const RobotOptions& options) {
  return audit_inertials(read_robot(file, options), options);
}

RobotAudit audit_urdf(std::string_view urdf, const RobotOptions& options,
                      const std::filesystem::path& folder) {
  return audit_inertials(parse_robot(urdf, options, folder), options);
}

FixedRobotFile fix_robot_content(std::string_view content, const FixOptions& choice,
                                 const RobotOptions& options, const std::filesystem::path& folder,
                                 const std::string& source) {
  robot::Urdf urdf = robot::parse_urdf(content, source);
  load_meshes(urdf.robot, options, folder);
  RobotFix fix = fix_inertials(urdf.robot, choice, options);
  const std::vector<robot::Edit> edits = inertial_edits(urdf, fix.robot);
  if (edits.empty()) return {std::move(fix), std::string(content)};
  if (urdf.encoded(urdf.text) != content) {
    throw Error(ErrorCode::malformed,
                "the text has bytes that are invalid in its encoding, and a fix would lose them",
                source);
  }
  return {std::move(fix), urdf.encoded(edited(urdf.text, edits)), diff_hunks(urdf.text, edits)};
}

FixedRobotFile fix_robot(const std::filesystem::path& file, const FixOptions& choice,
                         const RobotOptions& options) {
  return fix_robot_content(content_of_robot(file, options), choice, options, file.parent_path(),
                           file);
}

}  // namespace inertia
