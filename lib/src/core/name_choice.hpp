#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>

// Names and patterns as users type them, against the names that a model has.
namespace inertia {

using NameSet = std::set<std::string, std::less<>>;

/// `*` stands for any characters, `?` for one, `[a-z]` for one of those and `[!a-z]` for another.
bool fits_pattern(std::string_view name, std::string_view pattern);

/// `typed` itself if it is among `names`, else those that fit it as a pattern.
NameSet names_meant(std::string_view typed, const NameSet& names);

/// Between quotes, clipped, and without the characters that steer a terminal.
std::string quoted_name(std::string_view name);

/// "'a', 'b' and 3 more".
std::string quoted_names(const NameSet& names, std::size_t most);

/// Throws Error: "no KINDS is named 'TYPED'", with the nearest name and a list.
[[noreturn]] void refuse_unknown_name(std::string_view typed, const NameSet& names,
                                      std::string_view kinds);

/// What Options::only and Options::exclude come to for one model.
class NameChoice {
 public:
  /// `names` are those of objects, groups and nodes. `shared` are those of the meshes that nodes
  /// use, which count only for what fits none of the first. Throws Error for an entry of `only`
  /// that fits neither.
  NameChoice(std::span<const std::string> only, std::span<const std::string> exclude,
             const NameSet& names, const NameSet& shared = {});

  /// A face stays if it has no name that is dropped, and either there is no `only` or it has a name
  /// that is kept. The names of a face include those of the nodes above it.
  bool has_only() const { return has_only_; }
  bool keeps(std::string_view name, bool is_shared = false) const {
    return (is_shared ? kept_.shared : kept_.own).contains(name);
  }
  bool drops(std::string_view name, bool is_shared = false) const {
    return (is_shared ? dropped_.shared : dropped_.own).contains(name);
  }

 private:
  struct Names {
    NameSet own;
    NameSet shared;
  };
  bool has_only_;
  Names kept_;
  Names dropped_;
};

}  // namespace inertia
