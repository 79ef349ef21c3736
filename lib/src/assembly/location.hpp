#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <inertia/error.hpp>

#include "core/utf8.hpp"

namespace inertia {

/// Where something stands in an assembly or a scene, as messages show it: "parts[0] (motor).mass".
class Location {
 public:
  /// The whole of `source`, which has to outlive this and all locations within it.
  explicit Location(const std::string& source) : source_(&source) {}

  const std::string& path() const { return path_; }
  Location member(std::string_view key) const;
  Location element(std::size_t index) const;
  /// The same, with `name` in its path unless that is empty.
  Location named(std::string_view name) const;

  [[noreturn]] void refuse(const std::string& cause, ErrorCode code = ErrorCode::malformed) const;

  /// Runs `work`, and lays any Error from it here. A bad argument is then a fault of the input.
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
  Location followed_by(const std::string& text) const;

  const std::string* source_;
  std::string path_;
};

}  // namespace inertia
