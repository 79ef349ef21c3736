#include <inertia/robot_output.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include <fmt/core.h>

#include "core/principal.hpp"
#include "write/csv.hpp"
#include "write/json_values.hpp"
#include "write/robot_parts.hpp"
#include "write/text_layout.hpp"

namespace inertia {
namespace {

std::optional<DeclaredInertial> computed_values(const LinkAudit& link) {
  if (!link.computed) return std::nullopt;
  const MassProperties& body = link.computed->properties;
  return DeclaredInertial{body.mass(), body.center_of_mass(), body.inertia_about_center()};
}

std::string finding_codes(const std::vector<Finding>& findings, const char* separator) {
  std::string codes;
  for (const Finding& finding : findings) {
    if (!codes.ends_with(finding.code)) codes += (codes.empty() ? "" : separator) + finding.code;
  }
  return codes;
}

std::string short_triple(const Vector3& values) {
  const Vector3 shown =
      (values.array().abs() < 1e-12 * values.cwiseAbs().maxCoeff()).select(0, values);
  return rounded(shown[0], 3) + ' ' + rounded(shown[1], 3) + ' ' + rounded(shown[2], 3);
}

std::vector<std::string> table_row(const std::string& name, std::string_view verdict,
                                   const char* kind,
                                   const std::optional<DeclaredInertial>& values) {
  if (!values) return {name, std::string(verdict), kind, "none"};
  return {name,
          std::string(verdict),
          kind,
          rounded(values->mass, 4),
          short_triple(values->center_of_mass),
          short_triple(principal_inertia(values->inertia_about_center).moments)};
}

std::vector<std::string> computed_row(const LinkAudit& link, double limit) {
  std::vector<std::string> row = table_row("", "", "computed", computed_values(link));
  if (limit > 0.02)
    row.back() += limit > 1 ? " ±100% or more" : " ±" + rounded_up(100 * limit) + '%';
  return row;
}

Json json_link(const std::string& file, const LinkAudit& link, OptionSpelling spelling) {
  Json declared;
  if (const auto& values = link.declared) {
    declared = json_inertial(*values);
    if (link.computed) {
      declared["volume"] = json_number(link.computed->volume);
      declared["density"] = json_number(values->mass / link.computed->volume);
    }
  }
  constexpr std::array inertial_sources{"stated", "derived", "unused", "assumed"};
  Json fields{
      {"verdict", to_string(link.verdict)},
      {"findings", json_findings(link.findings, spelling)},
      {"declared", declared},
      {"computed",
       link.computed ? json_of(MeshResult{file, *link.computed, {}}, spelling) : Json()},
      {"line", link.line},
      {"inertial_source", inertial_sources.at(static_cast<std::size_t>(link.inertial_source))}};
  if (!link.source.empty()) fields["source"] = link.source;
  return fields;
}

constexpr std::array value_columns{"mass", "center_x", "center_y", "center_z", "ixx",
                                   "iyy",  "izz",      "ixy",      "ixz",      "iyz"};

std::string csv_values(const std::optional<DeclaredInertial>& values) {
  std::string cells;
  if (!values) return cells.append(value_columns.size(), ',');
  const Vector3& c = values->center_of_mass;
  const Matrix3& i = values->inertia_about_center;
  for (const double value :
       {values->mass, c[0], c[1], c[2], i(0, 0), i(1, 1), i(2, 2), i(0, 1), i(0, 2), i(1, 2)})
    cells += fmt::format(",{}", value + 0.0);
  return cells;
}

// A table, worst first, and then the findings.
std::string audit_text(const std::string& file, const RobotAudit& audit, OptionSpelling spelling) {
  TextRows rows{
      {"Link", "Verdict", "", "Mass (kg)", "Centre of mass (m)", "Principal moments (kg·m²)"}};
  std::string findings;
  std::string counts;
  for (const Verdict verdict :
       {Verdict::impossible, Verdict::suspect, Verdict::unchecked, Verdict::ok}) {
    std::size_t count = 0;
    for (const LinkAudit& link : audit.links) {
      if (link.verdict != verdict) continue;
      ++count;
      rows.push_back(
          table_row(printable(link.name), to_string(verdict), "declared", link.declared));
      if (link.computed) rows.push_back(computed_row(link, link.computed->relative_error));
      const std::string included = link.source.empty() ? "" : link.source + ", ";
      findings += finding_list(fmt::format("{} ({}line {})", link.name, included, link.line),
                               link.findings, spelling);
    }
    if (count > 0)
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, to_string(verdict));
  }
  findings += finding_list("The whole file", audit.findings, spelling);
  return fmt::format("{}: {}\n\n{}{}", printable(file), counts, aligned_table(rows, 2), findings);
}

std::string audit_json(const std::string& file, const RobotAudit& audit, OptionSpelling spelling) {
  // Adding by key would search all the earlier ones, and the names are known to differ.
  Json::object_t links;
  links.reserve(audit.links.size());
  for (const LinkAudit& link : audit.links)
    links.emplace_back(link.name, json_link(file, link, spelling));
  return json_text({{"schema", json_schema},
                    {"file", file},
                    {"robot", audit.name},
                    {"links", std::move(links)},
                    {"findings", json_findings(audit.findings, spelling)}}) +
         '\n';
}

std::string audit_csv(const std::string& file, const RobotAudit& audit) {
  std::string rows;
  for (const LinkAudit& link : audit.links) {
    rows += fmt::format("{},{},{},{},{}{}{}\n", csv_text(file), csv_text(link.name), link.line,
                        to_string(link.verdict), finding_codes(link.findings, " "),
                        csv_values(link.declared), csv_values(computed_values(link)));
  }
  return rows;
}

// A percentage, or the traces' ratio where that says more.
std::string tensor_change(const Matrix3& before, const Matrix3& after) {
  if (before == after) return "0%";
  if (before.isZero(0)) return "new";
  const double ratio = after.trace() / before.trace();
  if (std::isfinite(ratio) && ratio > 0 && (ratio > 2 || ratio < 0.5))
    return "×" + rounded(ratio, 3);
  return rounded(100 * (after - before).norm() / before.norm(), 3) + '%';
}

std::vector<std::string> change_row(const LinkFix& link, OptionSpelling spelling) {
  const DeclaredInertial before = link.before.value_or(DeclaredInertial{});
  const DeclaredInertial after = link.after.value_or(DeclaredInertial{});
  std::string mass = rounded(after.mass, 4);
  if (before.mass != after.mass)
    mass = (link.before ? rounded(before.mass, 4) : "none") + " → " + mass;
  const double moved = 1000 * (after.center_of_mass - before.center_of_mass).norm();
  const std::string codes = finding_codes(link.findings, ", ");
  return {printable(link.name), mass, link.before ? rounded(moved < 1e-6 ? 0 : moved, 3) : "new",
          tensor_change(before.inertia_about_center, after.inertia_about_center),
          (codes.empty() ? "" : codes + ": ") + printable(respell_options(link.message, spelling))};
}

// patch ends a name at a space unless a tab follows it, and takes C's escapes between quotes.
std::string patch_name(const std::string& name) {
  const bool plain = printable(name) == name && !name.starts_with('"') && !name.starts_with(' ') &&
                     !name.ends_with(' ');
  if (plain) return name.find(' ') == std::string::npos ? name : name + '\t';
  std::string escaped;
  for (const unsigned char byte : name) {
    const bool safe = byte >= ' ' && byte < 0x7f && byte != '"' && byte != '\\';
    escaped += safe ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return '"' + escaped + '"';
}

}  // namespace

std::string fix_summary(const RobotFix& fix, OptionSpelling spelling) {
  TextRows rows{{"Link", "Mass (kg)", "Centre moved (mm)", "Tensor", "Why"}};
  std::string left;
  std::string impossible;
  for (const LinkFix& link : fix.links) {
    const std::string name = '\'' + printable(link.name) + '\'';
    if (link.rewritten) {
      rows.push_back(change_row(link, spelling));
    } else {
      const std::string codes = finding_codes(link.findings, ", ");
      left +=
          fmt::format("  link {}: {}{}\n", name, printable(respell_options(link.message, spelling)),
                      codes.empty() ? "" : " [" + codes + ']');
    }
    if (link.verdict_after == Verdict::impossible)
      impossible += (impossible.empty() ? "" : ", ") + name;
  }
  for (const LinkFix& link : fix.links) {
    const auto missing = std::ranges::find(link.findings, "missing_mesh", &Finding::code);
    if (link.rewritten || missing == link.findings.end()) continue;
    left +=
        "The first missing mesh: " + printable(respell_options(missing->message, spelling)) + '\n';
    break;
  }
  if (!impossible.empty())
    left += wrapped("The robot is not mended. Still impossible: " + impossible, 0, 100) + '\n';
  for (const Finding& finding : fix.robot.findings)
    left += "  " + printable(respell_options(finding.message, spelling)) + '\n';
  return (rows.size() > 1 ? aligned_table(rows, 2) + cost_table(fix.costs) : "") + left;
}

std::string render(const std::string& file, const RobotAudit& audit, const Style& style) {
  if (style.format == Format::text) return audit_text(file, audit, style.spelling);
  if (style.format == Format::json) return audit_json(file, audit, style.spelling);
  if (style.format == Format::csv) return audit_csv(file, audit);
  throw Error(ErrorCode::invalid_argument, "an audit is written as text, json or csv");
}

std::string audit_header(Format format) {
  if (format != Format::csv) return {};
  std::string header = "file,link,line,verdict,findings";
  for (const char* kind : {"declared", "computed"}) {
    for (const char* column : value_columns) header += fmt::format(",{}_{}", kind, column);
  }
  return header + '\n';
}

std::string unified_diff(const FixedRobotFile& fixed, const std::string& old_name,
                         const std::string& new_name) {
  const auto headed = [](const std::string& from, const std::string& to, const std::string& hunks) {
    return hunks.empty()
               ? hunks
               : fmt::format("--- {}\n+++ {}\n{}", patch_name(from), patch_name(to), hunks);
  };
  std::string diff = headed(old_name, new_name, fixed.hunks);
  for (const FixedInclude& include : fixed.includes) {
    // patch refuses an absolute path.
    std::error_code error;
    std::string name = std::filesystem::proximate(include.original, error);
    if (error) name = include.original;
    diff += headed(name, name, include.hunks);
  }
  return diff;
}

}  // namespace inertia
