#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <inertia/analyze.hpp>
#include <inertia/batch.hpp>

namespace inertia::cli {

using batch::Input;

/// Throws UsageError if `output` is one of the files that the input refers to.
Analysis analyze_protected(const Input& input, const Options& options,
                           const std::optional<std::string>& output);

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& file);

/// Whether two names lead to one file, which need not exist yet.
bool is_same_file(const std::string& first, const std::string& second);

/// Throws UsageError if writing to `file` would replace an input.
void protect_inputs(const std::vector<Input>& inputs, const std::string& file);
void protect_consulted(const std::vector<std::string>& consulted, const std::string& file);

}  // namespace inertia::cli
