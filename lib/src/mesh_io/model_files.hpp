#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "io/input_file.hpp"

namespace inertia::reading {

/// A model's file and the buffers beside it, which stay open until the model has been read.
class ModelFiles {
 public:
  ModelFiles(Files& files, const std::filesystem::path& model)
      : files_(files), name_(model), model_(files, model) {}

  const InputFile& model() const { return model_; }
  /// Throws Error unless `uri` names a regular file within the model's folder.
  std::string_view buffer(const std::string& uri);
  /// As InputFile::check_steady, for them all.
  void check_steady() const;

 private:
  Files& files_;
  std::filesystem::path name_;
  InputFile model_;
  /// By canonical name, so that many spellings of one file do not earn an allowance many times.
  std::map<std::filesystem::path, InputFile> buffers_;
};

}  // namespace inertia::reading
