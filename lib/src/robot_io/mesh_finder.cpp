#include "robot_io/mesh_finder.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <utility>

#include <pugixml.hpp>

#include <inertia/error.hpp>

#include "io/text.hpp"

namespace inertia::robot {
namespace {

namespace fs = std::filesystem;

bool is_plain_file(Files& files, const fs::path& path) {
  return files.type(path) == fs::file_type::regular;
}

std::vector<fs::path> folders_in_variable(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): we never set one
  std::istringstream list(value != nullptr ? value : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) folders.emplace_back(folder);
  }
  return folders;
}

// Empty unless the folder has a package.xml.
std::string package_in(Files& files, const fs::path& folder) {
  const fs::path file = folder / "package.xml";
  if (!is_plain_file(files, file)) return {};
  std::string text;
  try {
    text = files.read(file);
  } catch (const Error&) {
    // One that we may not read belongs to somebody else's package.
    return {};
  }
  pugi::xml_document manifest;
  if (!manifest.load_buffer(text.data(), text.size(),
                            pugi::parse_default | pugi::parse_trim_pcdata))
    return {};
  return manifest.child("package").child_value("name");
}

// Breadth first and in the order of names, down to each package and not into it.
void crawl_packages(Files& files, const fs::path& root, std::size_t most_folders,
                    std::map<std::string, fs::path>& packages) {
  std::vector<fs::path> queue{root};
  for (std::size_t next = 0; next < std::min(queue.size(), most_folders); ++next) {
    const fs::path folder = queue[next];
    if (is_plain_file(files, folder / "CATKIN_IGNORE")) continue;
    if (const std::string name = package_in(files, folder); !name.empty()) {
      packages.emplace(name, folder);
      continue;
    }
    const auto first = static_cast<std::ptrdiff_t>(queue.size());
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->is_directory(ignored) && !entry->path().filename().native().starts_with('.'))
        queue.push_back(entry->path());
    }
    std::sort(queue.begin() + first, queue.end());
  }
}

// With the slashes of Windows turned, and URL escapes resolved. No file's name has a NUL.
std::string unescaped(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  std::string plain = reading::percent_decoded(name);
  return plain.find('\0') == std::string::npos ? plain : name;
}

// The package and the path within it, if `name` has that form.
std::optional<std::pair<std::string, std::string>> split_package(std::string_view name) {
  if (name.starts_with("file://")) name.remove_prefix(7);
  for (const std::string_view lead : {"package://", "model://", "$(find ", "$(find-pkg-share "}) {
    if (!name.starts_with(lead)) continue;
    name.remove_prefix(std::min(name.size(), name.find_first_not_of("/ ", lead.size())));
    const std::size_t end = std::min(name.size(), name.find_first_of(lead[0] == '$' ? " )" : "/"));
    const std::size_t rest = std::min(name.size(), name.find_first_not_of(" )/", end));
    return std::pair(std::string(name.substr(0, end)), std::string(name.substr(rest)));
  }
  return std::nullopt;
}

}  // namespace

MeshFinder::MeshFinder(Files& files, const Path& folder, std::map<std::string, Path> packages)
    : files_(files), given_(std::move(packages)) {
  std::error_code error;
  Path at = files_.canonical(folder.empty() ? "." : folder, error);
  if (error) at = folder;
  for (above_.push_back(at); at.has_relative_path(); above_.push_back(at)) at = at.parent_path();
}

const std::vector<fs::path>& MeshFinder::folders_of(const std::string& package) {
  const auto [entry, is_new] = folders_.try_emplace(package);
  std::vector<Path>& folders = entry->second;
  if (!is_new) return folders;
  if (const auto given = given_.find(package); given != given_.end()) {
    folders.push_back(given->second);
    return folders;
  }
  const std::vector<Path> roots = folders_in_variable("ROS_PACKAGE_PATH");
  if (!crawled_) {
    crawled_.emplace();
    for (const Path& root : roots) crawl_packages(files_, root, 20000, *crawled_);
  }
  if (const auto found = crawled_->find(package); found != crawled_->end())
    folders.push_back(found->second);
  for (const Path& root : roots) {
    folders.push_back(root / package);
    if ((root / "").parent_path().filename() == package) folders.push_back(root);
  }
  for (const Path& prefix : folders_in_variable("AMENT_PREFIX_PATH"))
    folders.push_back(prefix / "share" / package);
  for (const char* variable :
       {"GZ_SIM_RESOURCE_PATH", "IGN_GAZEBO_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "SDF_PATH"}) {
    for (const Path& root : folders_in_variable(variable)) folders.push_back(root / package);
  }
  for (const Path& folder : above_) {
    if (package_in(files_, folder) == package) folders.push_back(folder);
    folders.push_back(folder / package);
  }
  // A Gazebo project keeps them beside its worlds/.
  for (std::size_t i = 0; i < std::min<std::size_t>(above_.size(), 2); ++i)
    folders.push_back(above_[i] / "models" / package);
  const auto exists = [&](const Path& folder) {
    return files_.type(folder) == fs::file_type::directory;
  };
  if (std::ranges::any_of(folders, exists)) return folders;
  if (const auto found = siblings().find(package); found != siblings().end())
    folders.push_back(found->second);
  return folders;
}

const std::map<std::string, fs::path>& MeshFinder::siblings() {
  // As far as from urdf/ by way of its package and its repository to the workspace's src/.
  constexpr std::size_t most_levels = 5;
  if (siblings_) return *siblings_;
  std::map<std::string, Path>& packages = siblings_.emplace();
  for (std::size_t i = 0; i < std::min(above_.size(), most_levels); ++i) {
    // The file system's root and the folders in it, such as /home, are no workspace.
    if (above_[i].parent_path().has_relative_path())
      crawl_packages(files_, above_[i], 500, packages);
  }
  return packages;
}

std::vector<fs::path> MeshFinder::candidates(const std::string& name) {
  std::vector<Path> files;
  if (const auto parts = split_package(name)) {
    for (const Path& folder : folders_of(parts->first)) files.push_back(folder / parts->second);
    return files;
  }
  const std::string path = name.substr(name.starts_with("file://") ? 7 : 0);
  if (path.find("://") != std::string::npos)
    throw Error(ErrorCode::cannot_read, "only local files are opened");
  files.push_back(above_.front() / path);
  // Many a file in urdf/ names its meshes from the package's folder.
  if (above_.size() > 1) files.push_back(above_[1] / path);
  return files;
}

fs::path MeshFinder::find(const std::string& name, bool or_folder) {
  for (const std::string& spelling : {name, unescaped(name)}) {
    for (const Path& file : candidates(spelling)) {
      std::error_code error;
      Path found = files_.canonical(file, error);
      if (error) continue;
      const fs::file_type type = files_.type(found);
      if (type == fs::file_type::regular || (or_folder && type == fs::file_type::directory))
        return found;
    }
  }
  const auto parts = split_package(name);
  if (!parts) throw Error(ErrorCode::cannot_read, "there is no such file");
  for (const Path& folder : folders_of(parts->first)) {
    if (files_.type(folder) == fs::file_type::directory)
      throw Error(ErrorCode::cannot_read, "there is no such file in " + folder.string());
  }
  // Another package may have a mesh of the same name, so this is only a suggestion.
  const auto likely = std::ranges::find_if(
      above_, [&](const Path& folder) { return is_plain_file(files_, folder / parts->second); });
  throw Error(ErrorCode::cannot_read,
              "the package was not found; give its folder with `package=" + parts->first + "=DIR`" +
                  (likely == above_.end() ? "" : ", which may be " + likely->string()));
}

}  // namespace inertia::robot
