#include <inertia/material_file.hpp>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>
#include <boost/algorithm/string/trim.hpp>
#include <boost/tokenizer.hpp>

#include "assembly_io/json_document.hpp"
#include "assembly_io/json_text.hpp"
#include "assembly_io/part_reader.hpp"
#include "core/material.hpp"
#include "core/material_names.hpp"
#include "core/suggest.hpp"
#include "io/encoding.hpp"
#include "io/text.hpp"

namespace inertia {
namespace {

constexpr std::size_t most_own_materials = 10'000;

class OwnTable {
 public:
  explicit OwnTable(std::string file) : file_(std::move(file)) {}

  void add(OwnMaterial material) {
    check_material(material.density);
    const std::string key = material_key(material.name);
    if (key.empty()) throw Error(ErrorCode::malformed, "a material needs a name");
    const auto [known, is_new] = densities_.emplace(key, material.density.kg_per_m3);
    if (known->second != material.density.kg_per_m3) {
      throw Error(ErrorCode::malformed, fmt::format("'{}' is given twice, with different densities",
                                                    abridged(material.name)));
    }
    if (densities_.size() > most_own_materials) {
      throw Error(ErrorCode::out_of_range,
                  fmt::format("more materials than the limit of {}", most_own_materials));
    }
    if (material.source.empty()) material.source = file_;
    if (is_new) rows.push_back(std::move(material));
  }

  std::vector<OwnMaterial> rows;

 private:
  std::string file_;
  std::map<std::string, double> densities_;
};

void read_json_materials(const JsonValue& root, OwnTable& table) {
  const bool is_wrapped = root.has("materials");
  if (is_wrapped) root.allow_keys({"schema", "materials"}, "a file of materials");
  check_schema(root);
  const JsonValue list = is_wrapped ? root.at("materials") : root;
  for (const std::string& name : list.keys()) {
    if (!is_wrapped && name == "schema") continue;
    const JsonValue entry = list.at(name);
    OwnMaterial material{name};
    if (entry.is_object()) {
      entry.allow_keys({"density", "description", "source"}, "a material");
      if (entry.has("description")) material.description = entry.at("description").text();
      if (entry.has("source")) material.source = entry.at("source").text();
    }
    material.density = {
        (entry.is_object() ? entry.at("density") : entry).number(Quantity::density)};
    entry.blame([&] { table.add(material); });
  }
}

using Cells = std::vector<std::string>;

Cells cells_of(const std::string& line, char separator) {
  using Separator = boost::escaped_list_separator<char>;
  Cells cells;
  for (const std::string& cell : boost::tokenizer(line, Separator("", {separator}, "\"")))
    cells.push_back(boost::algorithm::trim_copy(cell));
  return cells;
}

// A spreadsheet's table, under a row that names its columns.
class MaterialColumns {
 public:
  explicit MaterialColumns(const std::string& header) {
    const std::size_t first = header.find_first_of(",;\t");
    separator_ = first == std::string::npos ? ',' : header[first];
    for (const std::string& title : cells_of(header, separator_)) {
      const std::size_t open = std::min(title.find_first_of("(["), title.size());
      titles_.push_back(table_spelling(boost::algorithm::trim_copy(title.substr(0, open))));
      if (titles_.back() == "material") titles_.back() = "name";
      if (titles_.back() == "density" && open < title.size())
        unit_ = title.substr(open + 1, title.find_first_of(")]") - open - 1);
    }
  }

  bool is_header() const {
    return std::ranges::count(titles_, "name") == 1 && std::ranges::count(titles_, "density") == 1;
  }

  OwnMaterial read(const std::string& line) const {
    const Cells cells = cells_of(line, separator_);
    if (cells.size() > titles_.size()) {
      throw Error(ErrorCode::malformed,
                  "the row has more cells than the header; the decimal mark is a point");
    }
    const auto cell = [&](const char* title) {
      const auto column =
          static_cast<std::size_t>(std::ranges::find(titles_, title) - titles_.begin());
      return column < cells.size() ? cells[column] : "";
    };
    const std::string density = cell("density") + (states_unit(cell("density")) ? "" : unit_);
    try {
      return {cell("name"),
              {parse_quantity(density, Quantity::density)},
              cell("description"),
              cell("source")};
    } catch (const Error& error) {
      throw Error(ErrorCode::malformed, "density: " + error.cause());
    }
  }

 private:
  char separator_;
  Cells titles_;
  std::string unit_;
};

void read_csv_materials(std::string_view text, const std::string& file, OwnTable& table) {
  std::optional<MaterialColumns> columns;
  std::size_t number = 0;
  for (const std::size_t start : reading::line_starts(text)) {
    ++number;
    const std::string line(text.substr(start, text.find_first_of("\r\n", start) - start));
    if (line.find_first_not_of(" \t,;\"") == std::string::npos || line.starts_with('#')) continue;
    try {
      if (columns && columns->is_header()) {
        table.add(columns->read(line));
      } else {
        columns.emplace(line);
      }
    } catch (const Error& error) {
      throw Error(ErrorCode::malformed, error.cause(), file, number);
    }
  }
  if (columns && columns->is_header()) return;
  throw Error(
      ErrorCode::malformed,
      R"(neither JSON, such as {"felt": "0.2 g/cm3"}, nor a table with the columns name and density)",
      file);
}

}  // namespace

std::vector<OwnMaterial> read_materials(const std::filesystem::path& file) {
  Files files;
  const std::string bytes = read_json_text(file, files);
  std::string storage;
  const std::string_view text = reading::decode_text(bytes, storage);
  OwnTable table(file.string());
  if (begins_as_json_object(text) || has_json_extension(file) || bytes.size() > most_json_bytes) {
    read_json_materials(JsonDocument(bytes, file.string()).root(), table);
  } else {
    read_csv_materials(text, file.string(), table);
  }
  return std::move(table.rows);
}

std::vector<NamedMaterial> materials_with(std::span<const OwnMaterial> own) {
  std::vector<NamedMaterial> table;
  std::set<std::string> keys;
  for (const OwnMaterial& row : own) {
    table.push_back({row.name, row.density, row.description, row.source});
    keys.insert(material_key(row.name));
  }
  for (const NamedMaterial& row : materials()) {
    if (!keys.contains(material_key(row.name))) table.push_back(row);
  }
  std::ranges::stable_sort(table, {}, [](const auto& row) { return table_spelling(row.name); });
  return table;
}

}  // namespace inertia
