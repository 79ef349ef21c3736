#include "assembly_io/json_value.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/suggest.hpp"

namespace inertia {

std::string JsonValue::written() const { return value_->dump(-1, ' ', true); }

const nlohmann::json& JsonValue::object() const {
  if (!value_->is_object()) expected("an object, {...}");
  return *value_;
}

std::vector<std::string> JsonValue::keys() const {
  std::vector<std::string> names;
  for (const auto& entry : object().items()) names.push_back(entry.key());
  return names;
}

bool JsonValue::has(const std::string& key) const { return object().contains(key); }

std::optional<JsonValue> JsonValue::find(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  return at(key);
}

JsonValue JsonValue::at(const std::string& key) const {
  if (!has(key)) member(key).refuse("the key is missing");
  return {value_->at(key), member(key)};
}

void JsonValue::allow_keys(const std::vector<std::string>& keys, std::string_view owner) const {
  for (const auto& entry : object().items()) {
    if (std::find(keys.begin(), keys.end(), entry.key()) != keys.end()) continue;
    at(entry.key())
        .refuse(fmt::format("unknown key{}: {} takes {}", did_you_mean(abridged(entry.key()), keys),
                            owner, fmt::join(keys, ", ")));
  }
}

std::optional<std::string> JsonValue::one_of(const std::vector<std::string>& keys) const {
  std::optional<std::string> given;
  for (const std::string& key : keys) {
    if (!has(key)) continue;
    if (given) at(key).refuse(fmt::format("cannot be given together with '{}'", *given));
    given = key;
  }
  return given;
}

bool JsonValue::is_object() const { return value_->is_object(); }

bool JsonValue::is_text() const { return value_->is_string(); }

bool JsonValue::is_array() const { return value_->is_array(); }

std::vector<JsonValue> JsonValue::elements() const {
  if (!is_array()) expected("a list, [...]");
  std::vector<JsonValue> list;
  list.reserve(value_->size());
  for (const nlohmann::json& entry : *value_) list.emplace_back(entry, element(list.size()));
  return list;
}

bool JsonValue::truth() const {
  if (!value_->is_boolean()) expected("true or false");
  return value_->get<bool>();
}

std::string JsonValue::text() const {
  if (!value_->is_string()) expected("text in quotes");
  return value_->get<std::string>();
}

std::size_t JsonValue::choice(const std::vector<std::string>& names) const {
  const auto found = std::find(names.begin(), names.end(), text());
  if (found == names.end()) expected(fmt::format("\"{}\"", fmt::join(names, "\" or \"")));
  return found - names.begin();
}

double JsonValue::number(Quantity quantity, Unit length_unit) const {
  if (is_text() && quantity != Quantity::none)
    return blame([&] { return parse_quantity(text(), quantity, length_unit); });
  if (!value_->is_number()) expected("a number");
  return value_->get<double>();
}

std::vector<double> JsonValue::numbers(Quantity quantity, Unit length_unit) const {
  if (!is_array()) return {number(quantity, length_unit)};
  std::vector<double> values;
  for (const JsonValue& entry : elements()) values.push_back(entry.number(quantity, length_unit));
  return values;
}

std::vector<double> JsonValue::numbers(std::size_t count, std::string_view form,
                                       Quantity quantity) const {
  if (!is_array() || value_->size() != count) expected(fmt::format("{} numbers, {}", count, form));
  return numbers(quantity);
}

Vector3 JsonValue::vector(Quantity quantity) const {
  return Vector3(numbers(3, "[x, y, z]", quantity).data());
}

Vector3 JsonValue::vector_or_zero(const std::string& key, Quantity quantity) const {
  if (!has(key)) return Vector3::Zero();
  return at(key).vector(quantity);
}

void JsonValue::expected(std::string_view what) const {
  refuse(fmt::format("must be {}, not {}", what, abridged(written())));
}

}  // namespace inertia
