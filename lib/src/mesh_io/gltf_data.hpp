#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "mesh_io/graph.hpp"
#include "mesh_io/input.hpp"

namespace inertia::reading {

using Json = nlohmann::json;

/// The value of a key; null if there is none.
const Json& member(const Json& object, const char* key);
/// The same for a key that must be an array; empty if there is none.
const Json& array_member(const Json& object, const char* key);
std::uint64_t count_member(const Json& object, const char* key,
                           std::optional<std::uint64_t> otherwise = {});
/// Empty if there is no such key. Otherwise there must be `count` numbers.
std::vector<double> numbers_member(const Json& object, const char* key, std::size_t count);

[[noreturn]] void refuse_gltf_extension(std::string_view name);

/// A glTF document, of version 1 or 2, with its buffers. Those are opened when first used.
class GltfData {
 public:
  GltfData(const Input& input, std::string_view json, std::string_view binary);

  const Json& root() const { return root_; }
  /// An entry of a top-level list, by its index, or in version 1 by its id.
  const Json& item(const char* list, const Json& reference) const;
  std::string_view view(const Json& reference);
  /// An accessor's numbers, which must come in records of `width`.
  std::vector<double> numbers(const Json& reference, std::size_t width);

  Allowance allowance;

 private:
  std::string_view buffer(const Json& reference);
  /// The bytes that a view or its compression names.
  std::string_view slice(const Json& entry);
  std::string_view unpacked(const Json& compression);
  std::string_view open_buffer(const std::string& uri);
  std::vector<double> decode(const Json& place, std::uint64_t type, std::uint64_t count,
                             std::size_t width);

  decltype(Input::open) open_;
  std::string_view binary_;
  Json root_;
  /// Also the views that were unpacked.
  std::map<const Json*, std::string_view> buffers_;
  std::deque<std::string> embedded_;
  std::set<const char*> opened_;
};

}  // namespace inertia::reading
