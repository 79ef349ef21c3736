#include "write/csv.hpp"

#include <cmath>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "core/utf8.hpp"
#include "write/motion.hpp"

namespace inertia {
namespace {

// Cells by the name of their column. A column that has none stays empty.
using CsvRow = std::map<std::string, std::string, std::less<>>;

// Programs may count columns, so new ones go at the end of a header.
constexpr std::string_view body_columns =
    "status,volume,surface_area,mass,density,center_x,center_y,center_z,ixx,iyy,izz,ixy,ixz,iyz,"
    "principal_1,principal_2,principal_3,quaternion_w,quaternion_x,quaternion_y,quaternion_z,"
    "about_ixx,about_iyy,about_izz,about_ixy,about_ixz,about_iyz,moment_about_axis,"
    "low_x,low_y,low_z,high_x,high_y,high_z,density_assumed,units,units_assumed";
constexpr std::string_view check_columns = "cross_check_agrees,cross_check_standard_error";
constexpr std::string_view motion_columns =
    "velocity_x,velocity_y,velocity_z,angular_velocity_x,angular_velocity_y,angular_velocity_z,"
    "angular_momentum_x,angular_momentum_y,angular_momentum_z,kinetic_energy";

std::string mesh_columns() {
  std::string columns = fmt::format(
      "file,{},triangles,relative_error,overlap_test,{},findings,error_code,error_message,part_"
      "shares",
      body_columns, check_columns);
  for (const std::string_view shape : {"hull", "box"}) {
    columns += fmt::format(
        ",{0}_volume,{0}_mass,{0}_center_x,{0}_center_y,{0}_center_z,{0}_ixx,{0}_iyy,{0}_izz,{0}_"
        "ixy,{0}_ixz,{0}_iyz",
        shape);
  }
  return columns + ",part_mass_shares,part_inertia_shares,mass_low,mass_high,body";
}

std::string csv_line(std::string_view columns, const CsvRow& row) {
  std::string line;
  while (true) {
    const std::size_t comma = columns.find(',');
    if (const auto cell = row.find(columns.substr(0, comma)); cell != row.end())
      line += cell->second;
    if (comma == std::string_view::npos) return line + '\n';
    line += ',';
    columns.remove_prefix(comma + 1);
  }
}

std::string csv_table(const std::string& columns, const std::vector<CsvRow>& rows) {
  std::string table = columns + '\n';
  for (const CsvRow& row : rows) table += csv_line(columns, row);
  return table;
}

// "-", the name of standard input, is no formula.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  return first != std::string_view::npos && text != "-" &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

std::string number_cell(double value) {
  return std::isfinite(value) ? fmt::format("{}", value + 0.0) : "";
}

std::string truth_cell(bool value) { return value ? "true" : "false"; }

// A list is text to a spreadsheet, and one that begins with a minus sign would be a formula.
void add_to_list(std::string& cell, double value) {
  if (!cell.empty()) cell += ' ';
  if (cell.starts_with('-')) cell.insert(0, "'");
  cell += number_cell(value);
}

void add_cells(CsvRow& row, const std::string& prefix, std::string_view suffixes,
               const Eigen::VectorXd& values) {
  for (Eigen::Index i = 0; i < values.size(); ++i)
    row[prefix + suffixes[i]] = number_cell(values[i]);
}

void add_tensor_cells(CsvRow& row, const std::string& prefix, const Matrix3& tensor) {
  constexpr std::string_view axes = "xyz";
  for (int i = 0; i < 3; ++i) {
    for (int j = i; j < 3; ++j) row[prefix + axes[i] + axes[j]] = number_cell(tensor(i, j));
  }
}

void add_body_cells(CsvRow& row, const MassProperties& properties, const Bounds& bounds,
                    const Answer& answer) {
  row["mass"] = number_cell(properties.mass());
  add_cells(row, "center_", "xyz", properties.center_of_mass());
  add_tensor_cells(row, "i", properties.inertia_about_center());
  add_cells(row, "principal_", "123", properties.principal().moments);
  add_cells(row, "quaternion_", "xyzw", properties.principal_quaternion().coeffs());
  if (answer.inertia_about) add_tensor_cells(row, "about_i", *answer.inertia_about);
  if (answer.moment_about_axis) row["moment_about_axis"] = number_cell(*answer.moment_about_axis);
  add_cells(row, "low_", "xyz", bounds.min());
  add_cells(row, "high_", "xyz", bounds.max());
}

void add_stand_in_cells(CsvRow& row, const std::string& prefix,
                        const std::optional<StandIn>& shape) {
  if (!shape) return;
  row[prefix + "volume"] = number_cell(shape->volume);
  row[prefix + "mass"] = number_cell(shape->properties.mass());
  add_cells(row, prefix + "center_", "xyz", shape->properties.center_of_mass());
  add_tensor_cells(row, prefix + "i", shape->properties.inertia_about_center());
}

void add_check_cells(CsvRow& row, const std::optional<CrossCheck>& check) {
  if (!check) return;
  if (check->agrees) row["cross_check_agrees"] = truth_cell(*check->agrees);
  row["cross_check_standard_error"] = number_cell(check->standard_error);
}

std::string dimensions_cell(const Primitive& primitive) {
  std::vector<std::string> words;
  for (const auto& [name, values] : primitive.dimensions())
    words.push_back(fmt::format("{}={}", name, fmt::join(values, ",")));
  return csv_text(fmt::format("{}", fmt::join(words, " ")));
}

std::string findings_cell(const Analysis& analysis) {
  std::string codes;
  for (const Finding& finding : analysis.findings)
    codes.append(codes.empty() ? "" : " ").append(finding.code);
  return csv_text(codes);
}

void append_cells(std::string& line, const Eigen::Ref<const Eigen::VectorXd>& values) {
  for (const double value : values) line.append(number_cell(value)).push_back(',');
}

}  // namespace

// Semicolons and tabs are quoted too, because many spreadsheets also split there.
std::string csv_text(std::string_view text) {
  std::string cell = looks_like_formula(text) ? "'" : "";
  for (const char character : as_utf8(text)) cell.append(character == '"' ? 2 : 1, character);
  return text.find_first_of(",\"\r\n;\t") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string csv_header() { return mesh_columns() + '\n'; }

std::string to_csv(const MeshResult& result) {
  const Analysis& analysis = result.analysis;
  CsvRow row{{"file", csv_text(result.file)},
             {"status", csv_text(to_string(analysis.status))},
             {"volume", number_cell(analysis.volume)},
             {"surface_area", number_cell(analysis.surface_area)},
             {"density", analysis.volume > 0 ? number_cell(analysis.density) : ""},
             {"density_assumed", truth_cell(analysis.density_assumed)},
             {"units", csv_text(to_string(analysis.units))},
             {"units_assumed", truth_cell(analysis.units_assumed)},
             {"triangles", std::to_string(analysis.triangles)},
             {"relative_error", number_cell(analysis.relative_error)},
             {"overlap_test", csv_text(to_string(analysis.overlap_test))},
             {"findings", findings_cell(analysis)}};
  if (analysis.body) row["body"] = csv_text(*analysis.body);
  add_body_cells(row, analysis.properties, analysis.bounds, result.answer);
  add_check_cells(row, analysis.cross_check);
  for (const Part& part : analysis.parts) add_to_list(row["part_shares"], part.share);
  for (const Component& part : analysis.components) {
    add_to_list(row["part_shares"], part.volume_share);
    add_to_list(row["part_mass_shares"], part.mass_share);
    add_to_list(row["part_inertia_shares"], part.inertia_share);
  }
  if (const auto& range = analysis.mass_range) {
    row["mass_low"] = number_cell((*range)[0]);
    row["mass_high"] = number_cell((*range)[1]);
  }
  add_stand_in_cells(row, "hull_", analysis.hull);
  add_stand_in_cells(row, "box_", analysis.box);
  return csv_line(mesh_columns(), row);
}

std::string to_csv(const Failure& failure) {
  return csv_line(mesh_columns(), {{"file", csv_text(failure.file)},
                                   {"body", csv_text(failure.body.value_or(""))},
                                   {"error_code", csv_text(failure.code)},
                                   {"error_message", csv_text(failure.message)}});
}

std::string to_csv(const PrimitiveResult& result) {
  const Primitive& primitive = result.primitive;
  CsvRow row{{"shape", csv_text(primitive.shape())},
             {"dimensions", dimensions_cell(primitive)},
             {"status", csv_text(to_string(Status::exact))},
             {"volume", number_cell(primitive.volume())},
             {"surface_area", number_cell(primitive.surface_area())},
             {"density", result.density ? number_cell(*result.density) : ""},
             {"density_assumed", truth_cell(result.density_assumed)},
             {"units", csv_text(to_string(result.units.value_or(Unit::metre)))},
             {"units_assumed", truth_cell(!result.units)}};
  add_body_cells(row, result.properties, primitive.bounds(), result.answer);
  return csv_table(fmt::format("shape,dimensions,{}", body_columns), {row});
}

std::string to_csv(std::span<const ShapeVerification> shapes) {
  std::vector<CsvRow> rows;
  for (const ShapeVerification& shape : shapes) {
    CsvRow row{{"shape", csv_text(shape.primitive.shape())},
               {"dimensions", dimensions_cell(shape.primitive)},
               {"table_volume", number_cell(shape.table.volume)},
               {"integrated_volume", number_cell(shape.integrated.volume)},
               {"error", number_cell(shape.error)},
               {"tolerance", number_cell(shape.tolerance)},
               {"order", shape.order ? number_cell(*shape.order) : ""},
               {"passed", truth_cell(shape.passed)}};
    add_tensor_cells(row, "table_i", shape.table.properties.inertia_about_center());
    add_tensor_cells(row, "integrated_i", shape.integrated.properties.inertia_about_center());
    add_check_cells(row, shape.cross_check);
    rows.push_back(row);
  }
  return csv_table(fmt::format("shape,dimensions,table_volume,table_ixx,table_iyy,table_izz,"
                               "integrated_volume,integrated_ixx,integrated_iyy,integrated_izz,"
                               "error,tolerance,order,{},passed",
                               check_columns),
                   rows);
}

std::string to_csv(std::span<const NamedMaterial> table) {
  std::vector<CsvRow> rows;
  for (const NamedMaterial& material : table) {
    rows.push_back({{"name", csv_text(material.name)},
                    {"density", number_cell(material.density.kg_per_m3)},
                    {"description", csv_text(material.description)},
                    {"source", csv_text(material.source)}});
  }
  return csv_table("name,density,description,source", rows);
}

std::string to_csv(const BodyResult& result) {
  CsvRow row{{"density_assumed", truth_cell(result.source.density_assumed)},
             {"frame", csv_text(to_string(result.frame))},
             {"mass", number_cell(result.mass_matrix(0, 0))},
             {"kinetic_energy", number_cell(result.kinetic_energy)}};
  if (const auto& mesh = result.source.mesh) {
    row["file"] = csv_text(mesh->file);
    row["status"] = csv_text(to_string(mesh->analysis.status));
    row["relative_error"] = number_cell(mesh->analysis.relative_error);
    row["findings"] = findings_cell(mesh->analysis);
  }
  add_tensor_cells(row, "i", result.mass_matrix.bottomRightCorner<3, 3>());
  add_tensor_cells(row, "inverse_i", result.inverse_mass_matrix.bottomRightCorner<3, 3>());
  add_cells(row, "velocity_", "xyz", result.velocity.head<3>());
  add_cells(row, "angular_velocity_", "xyz", result.velocity.tail<3>());
  add_cells(row, "momentum_", "xyz", result.momentum.head<3>());
  add_cells(row, "angular_momentum_", "xyz", result.momentum.tail<3>());
  if (result.contact) {
    add_cells(row, "jacobian_", "123456", result.contact->jacobian);
    row["effective_mass"] = number_cell(result.contact->effective_mass);
  }
  return csv_table(
      fmt::format("file,status,relative_error,findings,density_assumed,frame,mass,ixx,iyy,izz,ixy,"
                  "ixz,iyz,inverse_ixx,inverse_iyy,inverse_izz,inverse_ixy,inverse_ixz,inverse_iyz,"
                  "momentum_x,momentum_y,momentum_z,{},jacobian_1,jacobian_2,jacobian_3,"
                  "jacobian_4,jacobian_5,jacobian_6,effective_mass",
                  motion_columns),
      {row});
}

std::string csv_snapshot_header() {
  return fmt::format(
      "time,body,name,position_x,position_y,position_z,quaternion_w,quaternion_x,quaternion_y,"
      "quaternion_z,center_x,center_y,center_z,{}\n",
      motion_columns);
}

// In the order of the header and not by name, for there may be millions of rows.
std::string to_csv(const Snapshot& snapshot) {
  std::string rows;
  for (std::size_t i = 0; i < snapshot.bodies.size(); ++i) {
    const RigidBody& body = snapshot.bodies[i].body;
    rows += fmt::format("{},{},{},", snapshot.time, i, csv_text(snapshot.names[i]));
    append_cells(rows, body.position());
    append_cells(rows, scalar_first(body.orientation().quaternion()));
    append_cells(rows, body.center_of_mass());
    append_cells(rows, body.velocity());
    append_cells(rows, body.angular_velocity());
    append_cells(rows, body.angular_momentum());
    rows += number_cell(body.kinetic_energy()) + '\n';
  }
  return rows;
}

}  // namespace inertia
