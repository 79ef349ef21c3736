#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace inertia::batch {

/// What a search left out although it looks like an input. Its memory does not grow with them.
class PassedOver {
 public:
  /// `reason` has to outlive this.
  void add(std::string_view reason, const std::string& path);
  /// One for each reason, with the first few names.
  std::vector<std::string> sentences() const;

 private:
  struct Group {
    std::size_t count = 0;
    std::string names;
  };
  std::map<std::string_view, Group> groups_;
};

}  // namespace inertia::batch
