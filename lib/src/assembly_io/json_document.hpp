#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include <inertia/files.hpp>

#include "assembly_io/json_value.hpp"

namespace inertia {

inline constexpr std::size_t most_json_bytes = std::size_t{16} << 20;

/// Stops once it has more than a JsonDocument takes.
inline std::string read_json_text(const std::filesystem::path& file, Files& files) {
  return files.read(file, most_json_bytes + 1);
}

/// JSON as as_strict_json() takes it, in any Unicode encoding, in which no object repeats a key.
class JsonDocument {
 public:
  /// Throws an Error that names `source`, and the line or the key.
  JsonDocument(std::string_view text, std::string source);
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  /// Valid as long as the document.
  JsonValue root() const { return {*root_, Location(source_)}; }

 private:
  std::string source_;
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace inertia
