#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "assembly/json_value.hpp"

namespace inertia {

inline constexpr std::size_t most_json_bytes = std::size_t{16} << 20;
inline constexpr std::size_t most_json_depth = 64;

/// Throws an Error that names `source` if this is past the limit.
void check_json_length(std::size_t bytes, const std::string& source);

/// All that `stream` holds. Throws an Error that names `source`, at once if it is past the limit.
std::string read_json_text(std::FILE* stream, const std::string& source);
std::string read_json_text(const std::string& file);

/// JSON in which no object repeats a key.
class JsonDocument {
 public:
  /// Throws an Error that names `source`, and the line or the key.
  JsonDocument(std::string_view text, std::string source);
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  /// Valid as long as the document.
  JsonValue root() const { return {*root_, source_, ""}; }

 private:
  std::string source_;
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace inertia
