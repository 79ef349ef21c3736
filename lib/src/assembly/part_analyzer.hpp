#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <inertia/assembly.hpp>

#include "assembly/analyzed_shape.hpp"
#include "assembly/location.hpp"
#include "assembly/result.hpp"
#include "assembly/subtraction_check.hpp"

namespace inertia {

/// Each refuses what is past its limit: the levels of groups, and the parts in all of them.
void check_part_depth(int depth, const Location& where);
void check_part_count(std::size_t parts, const Location& where);

/// Refuses the options that mean nothing for an assembly, with an Error that names `source`.
void check_assembly_options(const Options& options, const std::string& source);

/// What the parts were made from, for whoever has to tell the user how far to trust them.
struct PartSources {
  std::vector<AnalyzedMesh> meshes;
  /// The paths of the parts that state no material.
  std::vector<std::string> assumed_densities;
  /// About how the parts are put together.
  std::vector<Finding> findings;
  /// The names of the options that some part left to the defaults.
  std::set<std::string_view> defaulted;
};

/// Analyses the parts of one assembly or scene. What many of them share is worked out once, and the
/// limits are for all of them together.
class PartAnalyzer {
 public:
  /// `defaults` are for the parts that do not say otherwise; a Mass is not looked at. Contact
  /// shapes stay empty unless they are asked for.
  PartAnalyzer(Options defaults, bool with_contact_shapes);

  /// An assembly that is a part of no other.
  AnalyzedShape whole(const Assembly& assembly);
  /// A part that is in no group.
  PlacedPart body(const AssemblyPart& part, const Location& where);

  const PartSources& sources() const { return sources_; }

 private:
  using SharedShape = std::shared_ptr<const AnalyzedShape>;

  /// What a part takes from the groups around it.
  struct Context {
    /// For a part that states no material, from the nearest group that does.
    std::optional<double> density;
    std::string material_name;
    /// The source of the inner assembly that holds the part, and ": ".
    std::string lead;
    int depth = 0;
    Pose whole_from_shape;

    /// A group's density is for the parts within it. Its mass, which is returned, scales them.
    std::optional<double> enter(const std::optional<Material>& material, const std::string& name,
                                const Location& where);
  };

  PlacedPart place(const AssemblyPart& part, const Location& where, Context context);
  AnalyzedShape sum(const Assembly& assembly, const Location& where, Context context);
  SharedShape group(const AssemblyPart& part, const Location& where, Context context);
  AnalyzedShape mesh(const AssemblyPart& part, const Location& where, const Context& context);
  AnalyzedShape primitive(const AssemblyPart& part, const Location& where, const Context& context);
  AnalyzedShape stated(const AssemblyPart& part, const Location& where) const;

  /// The defaults after the part's setup, with no unit but its own.
  Options options_of(const AssemblyPart& part, const Location& where);
  /// The part's own, else the density of its groups or of the defaults, else empty.
  std::optional<Material> material_of(const AssemblyPart& part, const Options& options,
                                      const Location& where, const Context& context);
  /// Null until the shape has been analysed with that density.
  SharedShape& known(const PartShape& shape, std::optional<double> density = std::nullopt);
  void count(std::size_t parts, std::size_t contact_points, const Location& where);

  Options defaults_;
  std::optional<Unit> default_units_;
  std::optional<double> default_density_;
  bool with_contact_shapes_;
  std::size_t parts_ = 0;
  std::size_t contact_points_ = 0;
  /// Each entry keeps its PartShape alive, so that no other gets the same address.
  std::map<std::pair<const PartShape::Content*, std::optional<double>>,
           std::pair<PartShape, SharedShape>>
      known_;
  /// For each mesh in `known_`, whether its file gives densities.
  std::map<const PartShape::Content*, bool> states_densities_;
  SubtractionCheck subtractions_;
  PartSources sources_;
};

}  // namespace inertia
