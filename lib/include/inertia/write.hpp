#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/inertial_block.hpp>
#include <inertia/option_table.hpp>
#include <inertia/results.hpp>
#include <inertia/verify.hpp>

// Results as the program prints them. docs/command-line.md lists the keys and the columns.
namespace inertia {

/// One JSON object on one line.
std::string to_json(const Analysis& analysis);
/// For a person. The layout and the wording may change.
std::string to_text(const Analysis& analysis);

/// Later versions may add formats. Those from `urdf` on are simulators' blocks.
enum class Format { text, json, csv, urdf, sdf, mjcf, usd, gltf };

std::span<const Format> formats();
std::string_view to_string(Format format);
/// Empty unless it is a simulator's block.
std::optional<BlockFormat> block_format(Format format);

struct Style {
  Format format = Format::text;
  /// How messages name the options.
  OptionSpelling spelling = OptionSpelling::library;
  /// Only for text, and not that of a verification or a robot.
  ShownUnits units;
};

/// Each gives whole lines. In CSV, the rows of these two come under results_header().
std::string render(const MeshResult& result, const Style& style);
std::string render(const Failure& failure, const Style& style);
std::string results_header(Format format);

std::string render(const PrimitiveResult& result, const Style& style);

/// The rest throw Error for a simulator's block.
std::string render(const BodyResult& result, const Style& style);
std::string render(std::span<const ShapeVerification> shapes, const Style& style);
std::string render(std::span<const NamedMaterial> table, const Style& style);
/// Comes under snapshots_header(). Throws Error, naming the body, where a value is not finite.
std::string render(const Snapshot& snapshot, const Style& style);
std::string snapshots_header(Format format, const ShownUnits& units = {});

/// These name the options as the library does: see respell_options().
///
/// A sentence for each check that failed: the cross-check, an exact status if `strict`, and an
/// error limit of at most `max_error`.
std::vector<std::string> failed_checks(const Analysis& analysis, bool strict,
                                       std::optional<double> max_error = std::nullopt);
std::vector<std::string> failed_checks(const ShapeVerification& shape);

/// A sentence for a status that is not exact, and one for each finding.
std::vector<std::string> caveats(const Analysis& analysis);
/// A sentence for each way in which the format's readers would not take these values as meant.
std::vector<std::string> block_caveats(const MassProperties& properties, BlockFormat format);

}  // namespace inertia
