#include "batch/search.hpp"

#include <dirent.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>
#include <utility>

#include "assembly_io/any_input.hpp"
#include "core/suggest.hpp"

namespace inertia::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 9> mesh_extensions{".obj", ".off", ".stl", ".ply", ".gltf",
                                                          ".glb", ".dae", ".zae", ".3mf"};

// A pipe would keep the run waiting. A broken link counts, so that it is reported.
bool is_mesh_file(const fs::path& file) {
  const std::string extension = table_spelling(file.extension().string());
  if (std::find(mesh_extensions.begin(), mesh_extensions.end(), extension) == mesh_extensions.end())
    return false;
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  return fs::is_regular_file(status) || !fs::exists(status);
}

bool is_subfolder(const std::string& folder, const dirent& entry) {
  if (entry.d_type != DT_UNKNOWN) return entry.d_type == DT_DIR;
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(fs::path(folder) / entry.d_name, ignored));
}

Error nothing_found() {
  std::string cause = "the folder holds no mesh files; looked for";
  for (const std::string_view extension : mesh_extensions) cause.append(" *").append(extension);
  return {ErrorCode::cannot_read, cause + " and assemblies in *.json"};
}

Error search_refused() {
  return {ErrorCode::cannot_read,
          "cannot search the folder: " + std::generic_category().message(errno)};
}

}  // namespace

Search::Search(std::string operand, std::size_t names_at_once)
    : operand_(std::move(operand)), names_at_once_(names_at_once) {
  std::error_code ignored;
  is_folder_ = operand_ != "-" && fs::is_directory(operand_, ignored);
  if (is_folder_) levels_.push_back({operand_});
}

std::optional<Input> Search::next() {
  std::optional<Input> input = next_below();
  if (std::exchange(gave_any_, true) || input) return input;
  return is_folder_ ? Input{operand_, nothing_found()} : Input{operand_};
}

// Keeps the first names after the last one taken, in a heap with the greatest on top.
std::optional<Error> Search::read_names(Level& level) const {
  level.has_more = false;
  const auto close = [](DIR* open) { ::closedir(open); };
  const std::unique_ptr<DIR, decltype(close)> folder(::opendir(level.folder.c_str()), close);
  if (!folder) return search_refused();
  std::vector<std::string>& names = level.names;
  std::string name;
  const dirent* entry = nullptr;
  for (errno = 0; (entry = ::readdir(folder.get())) != nullptr; errno = 0) {
    name = entry->d_name;
    if (name == "." || name == "..") continue;
    if (is_subfolder(level.folder, *entry)) name += '/';
    if (name <= level.last_taken) continue;
    if (names.size() == names_at_once_) {
      level.has_more = true;
      if (name > names.front()) continue;
      std::pop_heap(names.begin(), names.end());
      names.pop_back();
    }
    names.push_back(name);
    std::push_heap(names.begin(), names.end());
  }
  std::optional<Error> error;
  if (errno != 0) error = search_refused();
  std::sort(names.rbegin(), names.rend());
  return error;
}

std::optional<Input> Search::next_below() {
  while (!levels_.empty()) {
    Level& level = levels_.back();
    if (level.names.empty() && level.has_more) {
      if (auto error = read_names(level)) return Input{level.folder, std::move(error)};
    }
    if (level.names.empty()) {
      levels_.pop_back();
      continue;
    }
    level.last_taken = std::move(level.names.back());
    level.names.pop_back();
    std::string path = (fs::path(level.folder) / level.last_taken).string();
    if (path.ends_with('/')) {
      path.pop_back();
      levels_.push_back({std::move(path)});
    } else if (is_mesh_file(path) || is_assembly_among_files(path)) {
      return Input{std::move(path)};
    }
  }
  return std::nullopt;
}

}  // namespace inertia::batch
