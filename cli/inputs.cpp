#include "inputs.hpp"

#include <cctype>
#include <filesystem>
#include <system_error>

#include "exit_status.hpp"

namespace inertia::cli {

namespace fs = std::filesystem;

Analysis analyze_protected(const Input& input, const Options& options,
                           const std::optional<std::string>& output) {
  std::vector<std::string> consulted;
  Analysis analysis = batch::analyze_input(input, options, consulted);
  if (output) protect_consulted(consulted, *output);
  return analysis;
}

std::string extension_of(const fs::path& file) {
  std::string extension = file.extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code ignored;
  if (fs::exists(first, ignored)) return fs::equivalent(first, second, ignored);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(first, ignored), ignored);
  return !resolved.empty() &&
         resolved == fs::weakly_canonical(fs::absolute(second, ignored), ignored);
}

void protect_inputs(const std::vector<Input>& inputs, const std::string& file) {
  std::error_code ignored;
  if (!fs::is_regular_file(file, ignored)) return;
  for (const Input& input : inputs) {
    if (is_same_file(file, input.name == "-" ? "/dev/stdin" : input.name))
      throw UsageError("the output would overwrite the input " + file);
  }
}

void protect_consulted(const std::vector<std::string>& consulted, const std::string& file) {
  for (const std::string& path : consulted) protect_inputs({{path == "-" ? "./-" : path}}, file);
}

}  // namespace inertia::cli
