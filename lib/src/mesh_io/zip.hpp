#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct zip;

namespace inertia::reading {

/// A zip archive in memory. Names are compared without case, a leading slash or %20 escapes.
class ZipArchive {
 public:
  explicit ZipArchive(std::string_view bytes);

  bool has(std::string_view name) const;
  /// Those with this lower-case ending, in order.
  std::vector<std::string> names_ending(std::string_view ending) const;
  /// Throws if the entry is missing or damaged, or takes the total unpacked past the limit.
  std::string unpack(std::string_view name);

 private:
  struct Entry {
    std::uint64_t index;
    std::uint64_t size;
    /// And not encrypted.
    bool stored_or_deflated;
  };

  std::unique_ptr<zip, void (*)(zip*)> archive_;
  std::size_t packed_bytes_;
  std::map<std::string, Entry> entries_;
  std::uint64_t unpacked_ = 0;
};

}  // namespace inertia::reading
