#include <gmock/gmock.h>

#include "write/sample_results.hpp"
#include "write/text_layout.hpp"

namespace inertia::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string text_with_product(double product, double relative_error) {
  MeshResult result = sample_result();
  Matrix3 tensor = 0.1 * Matrix3::Identity();
  tensor(0, 1) = tensor(1, 0) = product;
  result.analysis.properties = MassProperties(1, Vector3::Zero(), tensor);
  result.analysis.relative_error = relative_error;
  return as_text(result);
}

TEST(Text, AlignsTheTensorOnItsDecimalPoints) {
  EXPECT_THAT(as_text(sample_result()), HasSubstr("    1875   150    -200\n"
                                                  "     150  1500      30.5\n"
                                                  "    -200    30.5   975\n"));
}

TEST(Text, GivesUnitsStatusAndFindings) {
  EXPECT_THAT(as_text(sample_result()),
              AllOf(HasSubstr("2000 kg\n"), HasSubstr("(1, -2, 3) m\n"), HasSubstr("6 × 10 × 7 m"),
                    HasSubstr("repaired, relative error at most 1.3e-14"), HasSubstr("agrees"),
                    HasSubstr("holes: capped 2 holes"), Not(HasSubstr("assumed"))));
}

TEST(Text, SaysWhatWasAssumedOrSampled) {
  MeshResult result = sample_result();
  result.analysis.density_assumed = true;
  result.analysis.units_assumed = true;
  result.analysis.overlap_test = OverlapTest::sampled;
  result.analysis.cross_check->agrees = false;
  EXPECT_THAT(as_text(result), AllOf(HasSubstr("kg/m³ (assumed"), HasSubstr("mm (assumed"),
                                     HasSubstr("sampled"), HasSubstr("DISAGREES")));
}

TEST(Text, HidesOnlyRoundingNoise) {
  EXPECT_THAT(text_with_product(1e-19, 1e-15), Not(HasSubstr("1e-19")));
  EXPECT_THAT(text_with_product(3e-16, 1e-15), HasSubstr("3e-16"));
  EXPECT_THAT(text_with_product(0.00123, 0.05), HasSubstr("0.00123"));
}

TEST(Text, KeepsTinyValuesAndFarCentres) {
  MeshResult result = sample_result();
  result.analysis.properties =
      MassProperties(1e-9, {5400000.125, 0, 0}, 2.5e-12 * Matrix3::Identity());
  EXPECT_THAT(as_text(result), AllOf(HasSubstr("2.5e-12"), HasSubstr("(5400000.125, 0, 0)")));
}

TEST(Text, SpellsOutTheMassMatrixOnlyIfItFits) {
  MeshResult result = sample_result();
  EXPECT_THAT(as_text(result), Not(HasSubstr("diag(")));
  result.analysis.properties = result.analysis.properties.with_mass(1.234567e-20);
  EXPECT_THAT(as_text(result), HasSubstr("diag("));
}

TEST(Text, ShowsAFailedVerification) {
  EXPECT_THAT(as_text(sample_failed_verification()),
              AllOf(HasSubstr("FAILED"), HasSubstr("0 of 1 shapes passed")));
}

TEST(Text, NamesCannotSteerTheTerminal) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\x7f"), R"(a\x1b[2J\x0d\x0a\x7f)");
  EXPECT_EQ(printable("\xc2\x9b|\x9b|\xc0\x9b|\xe2\x80"), R"(\xc2\x9b|\x9b|\xc0\x9b|\xe2\x80)");
  EXPECT_EQ(printable("größe 部品 🔩"), "größe 部品 🔩");
  MeshResult result = sample_result();
  result.file = result.analysis.findings[0].message = "\x1b[2J";
  EXPECT_THAT(as_text(result) + as_text(Failure{"\x1b", "code", "\x1b"}), Not(HasSubstr("\x1b")));
}

TEST(Text, LimitsAreRoundedUp) {
  EXPECT_EQ(rounded_up(1.2001e-13), "1.3e-13");
  EXPECT_EQ(rounded_up(9.91e-7), "1e-06");
  EXPECT_EQ(rounded_up(0.1), "0.1");
  EXPECT_EQ(rounded_up(0), "0");
  EXPECT_EQ(rounded(-0.0), "0");
}

TEST(FailedChecks, OnlyADisagreementOrAStrictStatusFails) {
  Analysis analysis = sample_result().analysis;
  EXPECT_TRUE(failed_checks(analysis, false).empty());
  EXPECT_THAT(failed_checks(analysis, true), testing::ElementsAre(HasSubstr("repaired")));
  analysis.status = Status::exact;
  analysis.cross_check->agrees.reset();
  EXPECT_TRUE(failed_checks(analysis, true).empty());
  analysis.cross_check->agrees = false;
  EXPECT_THAT(failed_checks(analysis, false), testing::ElementsAre(HasSubstr("disagrees")));
}

}  // namespace
}  // namespace inertia::test
