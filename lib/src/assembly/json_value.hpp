#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <inertia/error.hpp>
#include <inertia/types.hpp>

namespace inertia {

/// Paths as messages show them: "bodies[0].inertia".
std::string member_path(const std::string& parent, std::string_view key);
std::string element_path(const std::string& parent, std::size_t index);

/// A place in a JsonDocument. Asking for what it does not hold throws an Error that names the
/// file, the path and the cause.
class JsonValue {
 public:
  JsonValue(const nlohmann::json& value, const std::string& source, std::string path);

  const std::string& path() const { return path_; }
  /// The same place, with `name`, unless that is empty, in its path: "parts[0] (motor)".
  JsonValue named(std::string_view name) const;
  /// The value as JSON.
  std::string written() const;

  std::vector<std::string> keys() const;
  bool has(const std::string& key) const;
  std::optional<JsonValue> find(const std::string& key) const;
  JsonValue at(const std::string& key) const;
  /// `owner` is what the object describes: "a mesh".
  void allow_keys(const std::vector<std::string>& keys, std::string_view owner) const;
  /// The one of `keys` that the object has, if any.
  std::optional<std::string> one_of(const std::vector<std::string>& keys) const;

  bool is_object() const;
  bool is_text() const;
  bool is_array() const;
  std::vector<JsonValue> elements() const;

  bool truth() const;
  std::string text() const;
  /// Where the text stands among `names`.
  std::size_t choice(const std::vector<std::string>& names) const;
  /// Always finite.
  double number() const;
  /// A list of them, or one on its own.
  std::vector<double> numbers() const;
  /// `form` is for the message: "[x, y, z]".
  std::vector<double> numbers(std::size_t count, std::string_view form) const;
  Vector3 vector() const;

  bool truth_or_false(const std::string& key) const { return has(key) && at(key).truth(); }
  Vector3 vector_or_zero(const std::string& key) const;

  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::malformed) const;
  /// "must be EXPECTED, not VALUE".
  [[noreturn]] void expected(std::string_view what) const;

  /// Runs `work`, which reads no JSON, and lays any Error from it at this place.
  template <class Work>
  auto blame(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      refuse(error.what(),
             error.code() == ErrorCode::invalid_argument ? ErrorCode::malformed : error.code());
    }
  }

 private:
  const nlohmann::json& object() const;

  const nlohmann::json* value_;
  const std::string* source_;
  std::string path_;
};

}  // namespace inertia
