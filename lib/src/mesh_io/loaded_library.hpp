#pragma once

#include <dlfcn.h>

#include <string>

#include <inertia/error.hpp>

namespace inertia::reading {

/// A shared library that is loaded for the first file that needs it, and stays. Linked, it would
/// slow every start.
class LoadedLibrary {
 public:
  /// `purpose` completes "... needs FILE".
  LoadedLibrary(const char* file, const std::string& purpose, const std::string& project)
      : handle_(::dlopen(file, RTLD_NOW | RTLD_LOCAL)),
        lack_(purpose + " needs " + file + "; install " + project) {}

  /// Throws Error if the library or the function is missing.
  template <class Function>
  void find(Function& function, const char* name) const {
    function = handle_ != nullptr ? reinterpret_cast<Function>(::dlsym(handle_, name)) : nullptr;
    if (function == nullptr) throw Error(ErrorCode::cannot_read, lack_);
  }

 private:
  void* handle_;
  std::string lack_;
};

}  // namespace inertia::reading
