#include <gmock/gmock.h>

#include <inertia/report.hpp>

#include "write/sample_results.hpp"

namespace inertia::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Style, EveryFormatSpellsOptionsAsAsked) {
  MeshResult result = sample_result();
  result.analysis.findings = {{"holes", "use `units=mm`"}};
  const Failure failure{"a.obj", "no_solid", "a.obj: use `units=mm`"};
  for (const Format format : formats()) {
    // An XML comment cannot hold two hyphens, and JSON and CSV escape quotes.
    const bool is_xml = format == Format::urdf || format == Format::sdf || format == Format::mjcf;
    for (const auto& [spelling, shown] :
         {std::pair{OptionSpelling::library, "use `units=mm`"},
          {OptionSpelling::command_line, is_xml ? "use `units=mm`" : "--units mm"},
          {OptionSpelling::python, "use units="}}) {
      EXPECT_THAT(render(failure, {format, spelling}), HasSubstr(shown)) << to_string(format);
      // A result's row has only the findings' codes.
      if (format == Format::csv) continue;
      EXPECT_THAT(render(result, {format, spelling}), HasSubstr(shown)) << to_string(format);
    }
  }
}

TEST(Style, TheWritersOwnWordsNameNoFlag) {
  Analysis analysis = sample_result().analysis;
  analysis.density_assumed = analysis.units_assumed = true;
  analysis.overlap_test = OverlapTest::sampled;
  EXPECT_THAT(to_text(analysis) + failed_checks(analysis, true).at(0),
              AllOf(HasSubstr("`units`"), HasSubstr("`strict`"), Not(HasSubstr("--"))));
}

TEST(Style, LinesAreBrokenAfterRespelling) {
  // With the label and the code, "--units mm" ends in column 80.
  MeshResult result = sample_result();
  result.analysis.findings = {{"c", std::string(48, 'x') + " `units=mm`"}};
  EXPECT_THAT(render(result, {Format::text, OptionSpelling::command_line}),
              HasSubstr("x --units mm\n"));
  result.analysis.findings[0].message.insert(0, "x");
  EXPECT_THAT(render(result, {Format::text, OptionSpelling::command_line}),
              HasSubstr("x --units\n" + std::string(18, ' ') + "mm\n"));
}

TEST(Style, AnAnalysisAloneIsAResultWithoutAName) {
  MeshResult result = sample_result();
  result.file.clear();
  EXPECT_EQ(to_json(result.analysis), as_json(result));
  EXPECT_THAT(to_text(result.analysis), testing::StartsWith("  Mass "));
}

TEST(Style, WhatCannotBeWrittenIsRefused) {
  EXPECT_THROW(render(materials(), {Format::urdf}), Error);
  EXPECT_THROW(snapshots_header(Format::gltf), Error);
  EXPECT_THROW(render(sample_result(), {static_cast<Format>(8)}), Error);
  EXPECT_THROW(report::model_page(sample_result()), Error);
  const std::vector<std::string> one_name(1);
  EXPECT_THROW(render(Snapshot{0, {}, one_name}, {Format::csv}), Error);
}

}  // namespace
}  // namespace inertia::test
