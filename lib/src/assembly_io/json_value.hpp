#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include <inertia/quantity.hpp>
#include <inertia/types.hpp>

#include "assembly/location.hpp"

namespace inertia {

/// A value in a JsonDocument. Asking for what it does not hold throws an Error that names the
/// file, the path and the cause.
class JsonValue : public Location {
 public:
  JsonValue(const nlohmann::json& value, Location where)
      : Location(std::move(where)), value_(&value) {}

  JsonValue with_name(std::string_view name) const { return {*value_, named(name)}; }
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
  /// Always finite. Text is read as by parse_quantity(), unless the quantity is none.
  double number(Quantity quantity = Quantity::none, Unit length_unit = Unit::metre) const;
  /// A list of them, or one on its own.
  std::vector<double> numbers(Quantity quantity = Quantity::none,
                              Unit length_unit = Unit::metre) const;
  /// `form` is for the message: "[x, y, z]".
  std::vector<double> numbers(std::size_t count, std::string_view form,
                              Quantity quantity = Quantity::none) const;
  Vector3 vector(Quantity quantity) const;

  bool truth_or_false(const std::string& key) const { return has(key) && at(key).truth(); }
  Vector3 vector_or_zero(const std::string& key, Quantity quantity) const;

  /// "must be EXPECTED, not VALUE".
  [[noreturn]] void expected(std::string_view what) const;

 private:
  const nlohmann::json& object() const;

  const nlohmann::json* value_;
};

}  // namespace inertia
