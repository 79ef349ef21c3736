#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace inertia {
namespace reading {
class InputFile;
}

/// A file as it was at one moment.
struct FileStamp {
  std::string path;
  /// Differs once the file has been written, replaced, made or removed.
  std::string state;
  /// Whether a later change is sure to show. It is not for a pipe, nor for a file that was written
  /// within the last tick of the file system's clock.
  bool settled = false;

  static FileStamp of(const std::string& path);
  bool still_holds() const { return of(path).state == state; }
};

/// Where readers take their files from, and the record of which they asked for. Use one for each
/// job. Several threads may share it.
class Files {
 public:
  /// The file system.
  Files();
  /// These contents under these names, and nothing else: no file is opened, and none is stamped.
  explicit Files(std::map<std::filesystem::path, std::string> contents);
  ~Files();
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;

  /// The bytes of a file, pipe or device, up to 2 GiB. It stops once it has at least `enough`.
  /// Throws Error.
  std::string read(const std::filesystem::path& file, std::size_t enough = std::string::npos);
  /// What is there, behind any links.
  std::filesystem::file_type type(const std::filesystem::path& file);
  /// As std::filesystem::canonical. It stamps nothing.
  std::filesystem::path canonical(const std::filesystem::path& file, std::error_code& error) const;

  /// Each file that was read or asked about, even if missing, as it was just before the first time.
  std::vector<FileStamp> stamps() const;
  /// A file that has changed since it was stamped, or of which a part could not be read.
  std::optional<std::string> unsteady_file() const;

 private:
  friend class reading::InputFile;
  struct State;
  std::unique_ptr<State> state_;
};

/// What is left of it, with the limits of Files::read.
std::string read_standard_input(std::size_t enough = std::string::npos);

/// Large meshes are mapped into memory, so one that is cut short while it is read raises SIGBUS.
/// After this call the reader throws Error instead. It sets the process's handler for that signal,
/// which the library never does unasked.
void survive_truncated_files();

}  // namespace inertia
