#include "robot_io/inputs.hpp"

#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <inertia/mesh_io.hpp>
#include <inertia/robot.hpp>

#include "core/parallel.hpp"
#include "io/text.hpp"
#include "robot_io/mjcf_mesh.hpp"

namespace inertia::robot {

RobotInputs::RobotInputs(const RobotOptions& options)
    : options_(options), files_(options.files != nullptr ? *options.files : on_disk_) {}

bool RobotInputs::wants_meshes(bool visual) const {
  return !options_.inertials_only &&
         options_.geometry != (visual ? RobotGeometry::collision : RobotGeometry::visual);
}

MeshFinder& RobotInputs::finder_in(const Path& folder) {
  return finders_.try_emplace(folder, files_, folder, options_.packages).first->second;
}

RobotInputs::Path RobotInputs::resolved(const Path& path) const {
  std::error_code error;
  Path found = files_.canonical(path.empty() ? "." : path, error);
  return error ? path : found;
}

const XmlSource& RobotInputs::parse(std::string_view bytes, const std::string& name,
                                    const Path& folder) {
  if (bytes.size() > largest_robot_file) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("a robot's file may have at most {} MiB", largest_robot_file >> 20U),
                name);
  }
  return sources_.emplace_back(bytes, name, resolved(folder));
}

const XmlSource& RobotInputs::open(const Path& file, const XmlElement& include) {
  const Path path = resolved(file);
  const XmlSource*& source = opened_[path];
  if (source == nullptr) {
    if (files_.type(path) != std::filesystem::file_type::regular)
      include.fail(fmt::format("there is no file '{}'", file.string()), ErrorCode::cannot_read);
    const std::string bytes = files_.read(path, largest_robot_file + 1);
    opened_bytes_ += bytes.size();
    if (opened_bytes_ > largest_robot_file) {
      include.fail(
          fmt::format("the included files may have at most {} MiB", largest_robot_file >> 20U),
          ErrorCode::out_of_range);
    }
    source = &sources_.emplace_back(bytes, path, path.parent_path());
  }
  const auto other = substitutes_.find(source);
  return other != substitutes_.end() ? *other->second : *source;
}

void RobotInputs::substitute(const XmlSource& original, const XmlSource& replacement) {
  substitutes_[&original] = &replacement;
}

std::vector<std::string> RobotInputs::names() const {
  std::vector<std::string> names;
  names.reserve(opened_.size() + meshes_.size());
  for (const auto& entry : opened_) names.push_back(entry.first);
  for (const auto& entry : meshes_) names.push_back(entry.first);
  return names;
}

void RobotInputs::load_meshes(const std::vector<Path>& files) {
  std::vector<std::pair<const Path, LoadedMesh>*> fresh;
  for (const Path& file : files) {
    if (const auto [entry, is_new] = meshes_.try_emplace(file); is_new) fresh.push_back(&*entry);
  }
  with_threads(options_.threads, [&] {
    parallel_for(fresh.size(), [&](std::size_t i) {
      auto& [file, loaded] = *fresh[i];
      try {
        loaded.mesh =
            std::make_shared<const Mesh>(reading::is_keyword(file.extension().string(), ".msh")
                                             ? parse_msh(files_.read(file), file)
                                             : read_mesh(file, {.files = &files_}));
      } catch (const Error& error) {
        loaded.fault = error.what();
      }
    });
  });
}

}  // namespace inertia::robot
