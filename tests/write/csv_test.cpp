#include <map>

#include <gmock/gmock.h>

#include "write/sample_results.hpp"

namespace inertia::test {
namespace {

using Cells = std::map<std::string, std::string>;
using testing::IsSupersetOf;

// Reads a header and one row, by RFC 4180.
Cells cells_of(const std::string& table) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (std::size_t i = 0; i + 1 < table.size(); ++i) {
    if (table[i] == '"' && !(quoted && table[i + 1] == '"')) {
      quoted = !quoted;
    } else if (!quoted && (table[i] == ',' || table[i] == '\n')) {
      cells.emplace_back();
    } else {
      cells.back() += table[i];
      i += table[i] == '"' ? 1 : 0;
    }
  }
  const std::string header = table.substr(0, table.find('\n'));
  const std::size_t columns = std::count(header.begin(), header.end(), ',') + 1;
  EXPECT_EQ(cells.size(), 2 * columns);
  Cells row;
  for (std::size_t i = 0; i < columns; ++i) row[cells.at(i)] = cells.at(columns + i);
  return row;
}

std::string file_cell_for(const std::string& name) {
  return cells_of(results_header(Format::csv) + as_csv(Failure{name, "code", "message"}))
      .at("file");
}

TEST(Csv, FillsEveryColumnOfAResult) {
  MeshResult result = sample_result({Vector3(0, 0, 0), Vector3(0, 0, 1)});
  const MassProperties body = result.analysis.properties;
  result.analysis.components = {
      {.properties = result.analysis.properties, .mass_share = -0.5, .inertia_share = -0.125},
      {.properties = result.analysis.properties, .mass_share = 1.5, .inertia_share = 1.125}};
  result.analysis.parts = {{.properties = body, .share = 0.75},
                           {.properties = body, .share = 0.25}};
  result.analysis.hull = StandIn{body.with_mass(4000), 8};
  result.analysis.box = StandIn{body.with_mass(8000), 16};
  result.analysis.mass_range = {1900, 2250};
  result.analysis.body = "lid";
  const Cells row = cells_of(results_header(Format::csv) + as_csv(result));
  EXPECT_THAT(row, IsSupersetOf(Cells{{"file", "part.obj"},
                                      {"body", "lid"},
                                      {"mass_low", "1900"},
                                      {"mass_high", "2250"},
                                      {"mass", "2000"},
                                      {"center_y", "-2"},
                                      {"iyy", "1500"},
                                      {"ixy", "150"},
                                      {"ixz", "-200"},
                                      {"iyz", "30.5"},
                                      {"about_ixy", "4150"},
                                      {"moment_about_axis", "10975"},
                                      {"low_y", "-4"},
                                      {"high_z", "7"},
                                      {"relative_error", "1.21e-14"},
                                      {"cross_check_agrees", "true"},
                                      {"findings", "holes overlap"},
                                      {"part_shares", "0.75 0.25 0 0"},
                                      {"part_mass_shares", "'-0.5 1.5"},
                                      {"part_inertia_shares", "'-0.125 1.125"},
                                      {"hull_volume", "8"},
                                      {"hull_ixy", "300"},
                                      {"box_mass", "8000"}}));
  for (const auto& [column, cell] : row)
    EXPECT_EQ(cell.empty(), column.starts_with("error_")) << column;
}

TEST(Csv, AFailureHasTheSameColumns) {
  EXPECT_THAT(
      cells_of(results_header(Format::csv) + as_csv(Failure{"a.obj", "malformed", "one, two"})),
      IsSupersetOf(
          Cells{{"mass", ""}, {"error_code", "malformed"}, {"error_message", "one, two"}}));
}

TEST(Csv, QuotingKeepsAnyName) {
  for (const char* name : {"a,b.obj", "say \"x\".obj", "\"", "two\nlines", "a;=1", "ü.stl", "-"})
    EXPECT_EQ(file_cell_for(name), name);
}

TEST(Csv, ANameCannotBeAFormula) {
  for (const std::string name : {"=1+1.obj", "+1", "-1+2", "@SUM(1,2)", "\t=1", "\r=1", "  =1"})
    EXPECT_EQ(file_cell_for(name), "'" + name);
}

TEST(Csv, OtherTablesBringTheirHeader) {
  EXPECT_THAT(cells_of(as_csv(sample_rod())),
              IsSupersetOf(Cells{{"dimensions", "length=2"}, {"density", ""}, {"izz", "0"}}));
  EXPECT_THAT(
      cells_of(as_csv(sample_failed_verification())),
      IsSupersetOf(Cells{{"table_ixx", "2"}, {"integrated_izz", "1"}, {"passed", "false"}}));
  const std::vector<NamedMaterial> table{{"cork", {240}, "light, soft", "a book"}};
  EXPECT_EQ(as_csv(table), "name,density,description,source\ncork,240,\"light, soft\",a book\n");
}

}  // namespace
}  // namespace inertia::test
