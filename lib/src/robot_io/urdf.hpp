#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/robot_model.hpp>

#include "io/encoding.hpp"
#include "robot_io/edits.hpp"

namespace inertia::robot {

/// In the order of WrittenInertial::entries.
inline constexpr std::array<const char*, 6> tensor_attributes{"ixx", "ixy", "ixz",
                                                              "iyy", "iyz", "izz"};

/// Right after <inertial>, it stands for Link::corrected.
inline constexpr std::string_view corrected_comment = "<!-- corrected by inertia robot fix -->";

/// Where a <link> and the parts of its <inertial> stand. A tag is from its '<' to past its '>'.
struct LinkSpans {
  Span link_tag;
  Span inertial_tag;
  Span mass_tag;
  Span mass;
  /// Empty where there is no <inertia>.
  std::optional<std::array<Span, 6>> entries;
  std::optional<Span> origin_tag;
  std::optional<Span> xyz;
  std::optional<Span> rpy;
  std::optional<Span> quaternion;
};

struct Urdf {
  /// Its meshes have only their names.
  Robot robot;
  /// The whole file, as UTF-8.
  std::string text;
  reading::Encoding encoding = reading::Encoding::utf8;
  /// One for each link. Those of a `world` that only joints name are empty.
  std::vector<LinkSpans> spans;
  /// An encoding that only the XML declaration tells, by name; else empty.
  std::string declared_encoding;

  /// UTF-8 in the file's encoding.
  std::string encoded(std::string_view utf8) const;
};

/// Throws Error with `source`, the line and the cause.
Urdf parse_urdf(std::string_view bytes, const std::string& source);

}  // namespace inertia::robot
