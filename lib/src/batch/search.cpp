#include "batch/search.hpp"

#include <dirent.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

#include "assembly_io/any_input.hpp"
#include "batch/file_kinds.hpp"
#include "mesh_io/fbx.hpp"
#include "mesh_io/step.hpp"

namespace inertia::batch {
namespace {

namespace fs = std::filesystem;

struct OptionalFormat {
  std::span<const std::string_view> extensions;
  const reading::Module* module;
  std::string lack = reading::lack_of(*module);
};

std::span<const OptionalFormat> optional_formats() {
  static const std::array formats{OptionalFormat{step_extensions, &reading::step_module},
                                  OptionalFormat{fbx_extensions, &reading::fbx_module}};
  return formats;
}

bool is_named_as_input(const fs::path& file) {
  return has_extension(file, mesh_extensions) ||
         std::ranges::any_of(optional_formats(), [&](const OptionalFormat& format) {
           return has_extension(file, format.extensions) && reading::is_installed(*format.module);
         });
}

// Why a file that is no input may look like one; empty if it does not.
std::string_view why_passed_over(const fs::path& file, JsonKind json) {
  constexpr auto packed = std::to_array<std::string_view>({".gz", ".bz2", ".xz", ".zst", ".zip"});
  if (json == JsonKind::scene) return "a scene is for 'inertia simulate'";
  if (json == JsonKind::unclear)
    return "an assembly has a list of \"parts\"; name the file itself to see what is wrong";
  if (is_named_as_input(file)) return "not a regular file";
  for (const OptionalFormat& format : optional_formats()) {
    if (has_extension(file, format.extensions)) return format.lack;
  }
  if (has_extension(file, robot_extensions)) return "a robot is for 'inertia robot'";
  if (has_extension(file, foreign_extensions))
    return "that format cannot be read; export it as STEP, 3MF, glTF, OBJ or STL";
  if (has_extension(file, packed) && is_named_as_input(file.stem())) return "unpack it first";
  return {};
}

// A pipe would keep the run waiting. A broken link counts, so that it is reported.
bool is_input_file(const fs::path& file, PassedOver* passed_over) {
  std::error_code ignored;
  const fs::file_status status = fs::status(file, ignored);
  if (is_named_as_input(file) && (fs::is_regular_file(status) || !fs::exists(status))) return true;
  const JsonKind json = kind_among_files(file);
  if (json == JsonKind::assembly) return true;
  const std::string_view reason = fs::is_directory(status)
                                      ? "a link to a folder is followed only where it is named"
                                      : why_passed_over(file, json);
  if (passed_over != nullptr && !reason.empty()) passed_over->add(reason, file.string());
  return false;
}

bool is_subfolder(const std::string& folder, const dirent& entry) {
  if (entry.d_type != DT_UNKNOWN) return entry.d_type == DT_DIR;
  std::error_code ignored;
  return fs::is_directory(fs::symlink_status(fs::path(folder) / entry.d_name, ignored));
}

Error nothing_found() {
  std::string cause = "the folder holds no mesh files; looked for";
  for (const std::string_view extension : mesh_extensions) cause.append(" *").append(extension);
  for (const OptionalFormat& format : optional_formats()) {
    if (!reading::is_installed(*format.module)) continue;
    for (const std::string_view extension : format.extensions) cause.append(" *").append(extension);
  }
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

std::optional<Input> Search::next(PassedOver* passed_over) {
  std::optional<Input> input = next_below(passed_over);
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

std::optional<Input> Search::next_below(PassedOver* passed_over) {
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
    } else if (is_input_file(path, passed_over)) {
      return Input{std::move(path)};
    }
  }
  return std::nullopt;
}

}  // namespace inertia::batch
