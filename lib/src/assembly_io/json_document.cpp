#include "assembly_io/json_document.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "assembly_io/json_text.hpp"
#include "io/encoding.hpp"

namespace inertia {
namespace {

constexpr std::size_t most_json_depth = 64;

// The library's message, less its own code and position, and the token, which has any length.
std::string syntax_cause(std::string_view message) {
  message = message.substr(0, std::min(message.find("; last read"), std::size_t{240}));
  for (const std::string_view lead : {"] ", " - "}) {
    if (const std::size_t at = message.find(lead); at != std::string_view::npos)
      message.remove_prefix(at + lead.size());
  }
  return std::string(message);
}

// The tree that the library builds keeps only the last of two equal keys, so this looks first.
class StrictnessCheck final : public nlohmann::json_sax<nlohmann::json> {
 public:
  StrictnessCheck(std::string_view text, std::string source)
      : text_(text), source_(std::move(source)) {}

  bool null() override { return count_value(); }
  bool boolean(bool /*value*/) override { return count_value(); }
  bool number_integer(number_integer_t /*value*/) override { return count_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*token*/) override {
    return count_value();
  }
  bool string(string_t& /*value*/) override { return count_value(); }
  bool binary(binary_t& /*value*/) override { return count_value(); }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    levels_.back().key = name;
    if (levels_.back().keys.insert(name).second) return true;
    location().refuse("the key is given twice");
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::size_t last = std::clamp<std::size_t>(bytes_read, 1, text_.size() + 1) - 1;
    throw json_syntax_error(text_, last, syntax_cause(error.what()), source_);
  }

 private:
  struct Level {
    std::set<std::string> keys;
    std::string key;
    std::size_t values = 0;
  };

  bool count_value() {
    if (!levels_.empty()) ++levels_.back().values;
    return true;
  }

  bool enter() {
    if (levels_.size() == most_json_depth) {
      location().refuse(fmt::format("nested deeper than the limit of {}", most_json_depth),
                        ErrorCode::out_of_range);
    }
    levels_.emplace_back();
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return count_value();
  }

  Location location() const {
    Location where(source_);
    for (const Level& level : levels_)
      where = level.keys.empty() ? where.element(level.values) : where.member(level.key);
    return where;
  }

  std::string_view text_;
  std::string source_;
  std::vector<Level> levels_;
};

}  // namespace

JsonDocument::JsonDocument(std::string_view text, std::string source) : source_(std::move(source)) {
  if (text.size() > most_json_bytes) {
    throw Error(ErrorCode::out_of_range,
                fmt::format("longer than the limit of {} MiB", most_json_bytes >> 20), source_);
  }
  std::string storage;
  text = reading::decode_text(text, storage);
  // The library takes a zero byte for the end, and would ignore what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw json_syntax_error(text, zero, "it holds a zero byte", source_);
  }
  StrictnessCheck check(text, source_);
  const std::string strict = as_strict_json(text);
  nlohmann::json::sax_parse(strict, &check);
  root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(strict));
}

JsonDocument::~JsonDocument() = default;

}  // namespace inertia
