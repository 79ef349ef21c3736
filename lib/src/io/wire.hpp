#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// The bytes that a module answers with. Both ends come from one build and run on one machine, so
// values go as they lie in memory.
namespace inertia::wire {

/// Begins every answer. Count it up whenever the layout of any module's answer changes.
inline constexpr std::string_view greeting = "inertia module 2\n";

/// What follows the greeting. Then come the answer as text, or else a cause and a line.
enum class Outcome : std::uint8_t { done, malformed, unsupported_format, out_of_range, no_solid };

class Writer {
 public:
  template <class Value>
  void put(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class Value>
  void put_list(const std::vector<Value>& values) {
    static_assert(std::is_trivially_copyable_v<Value>);
    put_text({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)});
  }
  void put_text(std::string_view text) {
    put(std::uint64_t{text.size()});
    bytes_ += text;
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// Throws std::out_of_range where the bytes end early.
class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class Value>
  Value get() {
    Value value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
  template <class Value>
  std::vector<Value> get_list() {
    const std::string_view bytes = get_text();
    std::vector<Value> values(bytes.size() / sizeof(Value));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Value));
    return values;
  }
  std::string_view get_text() { return take(get<std::uint64_t>()); }

 private:
  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw std::out_of_range("a module's answer ends early");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace inertia::wire
