#include "mesh_io/model_files.hpp"

#include <algorithm>
#include <system_error>

#include <inertia/error.hpp>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& file, const fs::path& folder) {
  const fs::path relative = file.lexically_relative(folder);
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

// Links count only if they stay beside the model, or beside the file that the model is a link to.
std::string_view ModelFiles::buffer(const std::string& uri) {
  const auto refuse = [&](const std::string& why) {
    throw Error(ErrorCode::cannot_read, "the file " + quote(uri) + " " + why);
  };
  std::string name = percent_decoded(uri);
  std::replace(name.begin(), name.end(), '\\', '/');
  if (uri.find(':') < uri.find('/')) refuse("is a URL; only local files are opened");
  const fs::path relative = fs::path(name).lexically_normal();
  if (relative.empty() || name.find('\0') != std::string::npos) refuse("is not a file's name");
  if (relative.is_absolute() || *relative.begin() == "..") refuse("is outside the model's folder");

  const fs::path file = name_.parent_path() / relative;
  const fs::file_type type = files_.type(file);
  std::error_code error;
  const fs::path folder = files_.canonical(fs::absolute(name_, error).parent_path(), error);
  const fs::path target = files_.canonical(folder / relative, error);
  if (error) refuse("cannot be read: " + error.message());
  if (!lies_within(target, folder) &&
      !lies_within(target, files_.canonical(name_, error).parent_path())) {
    refuse("is a link to outside the model's folder");
  }
  if (type != fs::file_type::regular) refuse("is not a regular file");
  try {
    return buffers_.try_emplace(target, files_, file).first->second.content();
  } catch (const Error& fault) {
    throw Error(fault.code(), "the file " + quote(uri) + ": " + fault.cause());
  }
}

void ModelFiles::check_steady() const {
  model_.check_steady();
  for (const auto& [name, file] : buffers_) file.check_steady();
}

}  // namespace inertia::reading
