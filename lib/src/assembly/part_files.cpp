#include "assembly/part_files.hpp"

#include <string>
#include <system_error>

#include "io/file_watch.hpp"

namespace inertia {

std::filesystem::path read_file_name(const JsonValue& name, const std::filesystem::path& folder) {
  const std::string given = name.text();
  if (given.empty() || given.find('\0') != std::string::npos) name.expected("a file's name");
  std::filesystem::path file = folder / given;
  reading::FileWatch::note(file);
  std::error_code ignored;
  if (std::filesystem::exists(file, ignored) && !std::filesystem::is_regular_file(file, ignored))
    name.refuse(file.string() + ": not a regular file", ErrorCode::cannot_read);
  return file;
}

std::filesystem::path identity_of(const std::filesystem::path& path) {
  std::error_code error;
  std::filesystem::path resolved = std::filesystem::canonical(path.empty() ? "." : path, error);
  return error ? path : resolved;
}

}  // namespace inertia
