#include "assembly/json_document.hpp"

#include <algorithm>
#include <cerrno>
#include <set>
#include <system_error>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace inertia {
namespace {

[[noreturn]] void refuse_unreadable(const std::string& source) {
  throw Error(ErrorCode::cannot_read,
              "cannot read the file: " + std::generic_category().message(errno), source);
}

std::size_t line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + std::count(before.begin(), before.end(), '\n');
}

// The library's message, less its own code and position, and the token, which has any length.
std::string syntax_cause(std::string_view message) {
  message = message.substr(0, std::min(message.find("; last read"), std::size_t{240}));
  for (const std::string_view lead : {"] ", " - "}) {
    if (const std::size_t at = message.find(lead); at != std::string_view::npos)
      message.remove_prefix(at + lead.size());
  }
  return "not valid JSON: " + std::string(message);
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
    throw Error(ErrorCode::malformed, path() + ": the key is given twice", source_);
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    throw Error(ErrorCode::malformed, syntax_cause(error.what()), source_,
                line_at(text_, std::max<std::size_t>(bytes_read, 1) - 1));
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
      throw Error(ErrorCode::out_of_range,
                  fmt::format("{}: nested deeper than the limit of {}", path(), most_json_depth),
                  source_);
    }
    levels_.emplace_back();
    return true;
  }

  bool leave() {
    levels_.pop_back();
    return count_value();
  }

  std::string path() const {
    std::string path;
    for (const Level& level : levels_)
      path = level.keys.empty() ? element_path(path, level.values) : member_path(path, level.key);
    return path;
  }

  std::string_view text_;
  std::string source_;
  std::vector<Level> levels_;
};

}  // namespace

void check_json_length(std::size_t bytes, const std::string& source) {
  if (bytes <= most_json_bytes) return;
  throw Error(ErrorCode::out_of_range,
              fmt::format("longer than the limit of {} MiB", most_json_bytes >> 20), source);
}

std::string read_json_text(std::FILE* stream, const std::string& source) {
  std::string text;
  std::vector<char> buffer(1 << 16);
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stream)) {
    text.append(buffer.data(), count);
    check_json_length(text.size(), source);
  }
  if (std::ferror(stream) != 0) refuse_unreadable(source);
  return text;
}

std::string read_json_text(const std::string& file) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(file.c_str(), "rb"), close);
  if (!stream) refuse_unreadable(file);
  return read_json_text(stream.get(), file);
}

JsonDocument::JsonDocument(std::string_view text, std::string source) : source_(std::move(source)) {
  // The library takes a zero byte for the end, and would ignore what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw Error(ErrorCode::malformed, "not valid JSON in UTF-8: it holds a zero byte", source_,
                line_at(text, zero));
  }
  StrictnessCheck check(text, source_);
  nlohmann::json::sax_parse(text, &check);
  root_ = std::make_unique<nlohmann::json>(nlohmann::json::parse(text));
}

JsonDocument::~JsonDocument() = default;

}  // namespace inertia
