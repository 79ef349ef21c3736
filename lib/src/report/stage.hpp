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
  /// `group` is the body or link that it moves with.
  void add(const std::shared_ptr<const ShapePreview>& shape, const std::string& name,
           const Pose& pose, std::size_t group, bool subtracted = false);
  /// All the shapes within it. A part that has none becomes a point.
  void add(const Preview& preview, std::size_t group);

  /// Simplifies the shapes until they share `bytes`. Marks and samples are for `with_findings`.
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
