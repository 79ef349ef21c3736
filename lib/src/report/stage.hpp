#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "analyze/preview.hpp"
#include "write/json_values.hpp"

namespace inertia::report {

/// The shapes of a page, each stored once, and the places where they stand.
class Stage {
 public:
  /// `group` is the body, link or part that it belongs to. What has no shape becomes a point.
  void add(const Preview::Instance& instance, std::size_t group);
  void add(const Preview& preview, std::size_t group);
  /// Each instance in a group of its own, from `first_group` on.
  void add_apart(const Preview& preview, std::size_t first_group);

  /// Simplifies the shapes until they share `bytes`. Marks, cuts and samples are for
  /// `with_findings`.
  Json json(std::size_t bytes, bool with_findings,
            OptionSpelling spelling = OptionSpelling::library) const;

 private:
  struct Shape {
    std::shared_ptr<const ShapePreview> preview;
    std::string name;
  };

  bool has_room();

  std::vector<Shape> shapes_;
  std::map<const ShapePreview*, std::size_t> numbers_;
  Json instances_ = Json::array();
  Json points_ = Json::array();
  std::size_t left_out_ = 0;
};

}  // namespace inertia::report
