#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace inertia {

/// A file that is written whole or not at all: the content goes to a temporary file beside the
/// target, which takes the target's place on commit().
///
/// A symbolic link is followed, and an existing file keeps its mode. A device or a pipe cannot be
/// replaced, so it is written directly. Every failure throws Error with ErrorCode::cannot_write.
class OutputFile {
 public:
  /// `temporary` is a name beside the target that the caller has to itself; what is there is
  /// removed. Without it, an unused name is found.
  explicit OutputFile(const std::filesystem::path& file,
                      const std::filesystem::path& temporary = {});
  /// Without commit(), leaves the target as it was.
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Not buffered: pass large pieces.
  void write(std::string_view content);
  void commit();

  /// Empty where the target is written directly, and after commit().
  const std::filesystem::path& temporary() const { return temporary_; }

 private:
  void create_temporary(const std::filesystem::path& reserved);
  void discard() noexcept;
  [[noreturn]] void fail(int error_number);

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  int descriptor_ = -1;
};

/// The file that an OutputFile would replace or create. Empty if it would write directly.
std::optional<std::filesystem::path> replaced_by_output(const std::filesystem::path& file);

}  // namespace inertia
