#include <inertia/write.hpp>

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "write/csv.hpp"
#include "write/failure.hpp"
#include "write/json_values.hpp"
#include "write/motion.hpp"
#include "write/noted_block.hpp"
#include "write/text.hpp"

namespace inertia {
namespace {

struct FormatInfo {
  Format format;
  std::string_view name;
  std::optional<BlockFormat> block;
};

constexpr std::array<FormatInfo, 8> format_table{{{Format::text, "text"},
                                                  {Format::json, "json"},
                                                  {Format::csv, "csv"},
                                                  {Format::urdf, "urdf", BlockFormat::urdf},
                                                  {Format::sdf, "sdf", BlockFormat::sdf},
                                                  {Format::mjcf, "mjcf", BlockFormat::mjcf},
                                                  {Format::usd, "usd", BlockFormat::usd},
                                                  {Format::gltf, "gltf", BlockFormat::gltf}}};
static_assert(std::is_sorted(format_table.begin(), format_table.end(),
                             [](const auto& a, const auto& b) { return a.format < b.format; }));

const FormatInfo& info_of(Format format) {
  const auto index = static_cast<std::size_t>(format);
  if (index >= format_table.size()) throw Error(ErrorCode::invalid_argument, "unknown format");
  return format_table[index];
}

void refuse_block(Format format) {
  if (!block_format(format)) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the format {} holds only a body's mass properties", to_string(format)));
}

// An XML comment cannot hold the two hyphens of a flag.
OptionSpelling spelling_in(const Style& style) {
  const Format format = style.format;
  const bool is_xml = format == Format::urdf || format == Format::sdf || format == Format::mjcf;
  return is_xml && style.spelling == OptionSpelling::command_line ? OptionSpelling::library
                                                                  : style.spelling;
}

}  // namespace

std::string to_json(const Analysis& analysis) {
  return render(MeshResult{.analysis = analysis}, {Format::json});
}

std::string to_text(const Analysis& analysis) {
  return render(MeshResult{.analysis = analysis}, {Format::text});
}

std::span<const Format> formats() {
  static constexpr auto all = [] {
    std::array<Format, format_table.size()> values{};
    std::transform(format_table.begin(), format_table.end(), values.begin(),
                   [](const FormatInfo& info) { return info.format; });
    return values;
  }();
  return all;
}

std::string_view to_string(Format format) { return info_of(format).name; }

std::optional<BlockFormat> block_format(Format format) { return info_of(format).block; }

std::string results_header(Format format) { return format == Format::csv ? csv_header() : ""; }

std::string render(const MeshResult& result, const Style& style) {
  if (const auto block = block_format(style.format))
    return noted_block(result, *block, spelling_in(style));
  if (style.format == Format::json) return json_text(json_of(result, style.spelling)) + '\n';
  return style.format == Format::csv ? to_csv(result) : to_text(result, style);
}

std::string render(const Failure& failure, const Style& style) {
  const Failure shown{failure.file, failure.code, message_of(failure, spelling_in(style)),
                      failure.body};
  if (const auto block = block_format(style.format)) return noted_block(shown, *block);
  if (style.format == Format::json) return json_text(json_of(shown)) + '\n';
  return style.format == Format::csv ? to_csv(shown) : to_text(shown);
}

std::string render(const PrimitiveResult& result, const Style& style) {
  if (const auto block = block_format(style.format)) return noted_block(result, *block);
  if (style.format == Format::json) return json_text(json_of(result)) + '\n';
  return style.format == Format::csv ? to_csv(result) : to_text(result, style);
}

std::string render(const BodyResult& result, const Style& style) {
  refuse_block(style.format);
  if (style.format == Format::json) return json_text(json_of(result, style.spelling)) + '\n';
  return style.format == Format::csv ? to_csv(result) : to_text(result, style);
}

std::string render(std::span<const ShapeVerification> shapes, const Style& style) {
  refuse_block(style.format);
  if (style.format == Format::json) return json_text(json_of(shapes)) + '\n';
  return style.format == Format::csv ? to_csv(shapes) : to_text(shapes);
}

std::string render(std::span<const NamedMaterial> table, const Style& style) {
  refuse_block(style.format);
  if (style.format == Format::json) return json_text(json_of(table)) + '\n';
  return style.format == Format::csv ? to_csv(table) : to_text(table, style.units);
}

std::string render(const Snapshot& snapshot, const Style& style) {
  refuse_block(style.format);
  if (snapshot.names.size() != snapshot.bodies.size())
    throw Error(ErrorCode::invalid_argument, "a snapshot needs one name for each body");
  check_finite(snapshot);
  if (style.format == Format::json) return json_line(snapshot);
  return style.format == Format::csv ? to_csv(snapshot) : to_text(snapshot, style.units);
}

std::string snapshots_header(Format format, const ShownUnits& units) {
  refuse_block(format);
  if (format == Format::json) return "";
  return format == Format::csv ? csv_snapshot_header() : text_snapshot_header(units);
}

}  // namespace inertia
