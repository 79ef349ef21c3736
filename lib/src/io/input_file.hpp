#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace inertia::reading {

/// The content of a file, pipe or device. A large file is mapped; anything else is copied.
class InputFile {
 public:
  /// Throws an Error that names the file.
  explicit InputFile(const std::filesystem::path& file);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  std::string_view content() const { return mapped_.empty() ? copy_ : mapped_; }

  /// Stops a part that has been parsed from counting as our memory. It stays readable.
  void release(std::string_view part) const;

 private:
  std::string_view mapped_;
  std::string copy_;
  std::string name_;
  /// Only under a FileWatch, which is told of a fault.
  std::optional<std::size_t> guard_;
};

/// Calls `read`, and throws Error if an InputFile within it was cut short while it was mapped.
/// Under a FileWatch of the caller's, that is left to the caller.
void refusing_damage(const std::function<void()>& read);

/// All that is left of it, up to 2 GiB. It stops once it has at least `enough` bytes.
std::string read_standard_input(std::size_t enough = std::string::npos);

/// The same for a file. It is never mapped, so it may be cut short meanwhile.
std::string read_beginning(const std::filesystem::path& file, std::size_t enough);

}  // namespace inertia::reading
