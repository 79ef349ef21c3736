#include <cmath>
#include <random>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "write/sample_results.hpp"

namespace inertia::test {
namespace {

using nlohmann::ordered_json;

ordered_json parsed(const std::string& text) { return ordered_json::parse(text); }

TEST(Json, HasTheDocumentedKeysInOrderOnOneLine) {
  const std::string line = as_json(sample_result({Vector3(0, 0, 0), Vector3(0, 0, 2)}));
  EXPECT_EQ(line.find('\n'), line.size() - 1);
  const ordered_json object = parsed(line);
  std::string keys;
  for (const auto& item : object.items()) keys += item.key() + ' ';
  EXPECT_EQ(keys,
            "schema file status volume surface_area mass density density_assumed triangles units "
            "units_assumed bounds center_of_mass inertia principal_moments principal_axes "
            "principal_quaternion mass_matrix inertia_about moment_about_axis relative_error "
            "overlap_test cross_check findings ");
  // Izz + m (x² + y²)
  EXPECT_EQ(object["moment_about_axis"], 975 + 2000 * 5);
}

TEST(Json, PutsEachValueUnderItsKey) {
  const ordered_json object = parsed(as_json(sample_result()));
  const ordered_json expected = parsed(R"({
    "schema": 1, "file": "part.obj", "status": "repaired", "volume": 4, "surface_area": 21,
    "mass": 2000, "density": 500, "density_assumed": false, "triangles": 12, "units": "mm",
    "bounds": [[-1, -4, 0], [5, 6, 7]], "center_of_mass": [1, -2, 3],
    "inertia": [[1875, 150, -200], [150, 1500, 30.5], [-200, 30.5, 975]],
    "relative_error": 1.21e-14, "overlap_test": "exact",
    "cross_check": {"volume": 4.5, "center_of_mass": [7, 8, 9],
                    "inertia": [[3750, 300, -400], [300, 3000, 61], [-400, 61, 1950]],
                    "standard_error": 0.002, "samples": 4096, "agrees": true},
    "findings": [{"code": "holes", "message": "capped 2 holes", "count": 2, "size": 0.5,
                  "places": [[[0, 1, 2], [3, 4, 5]]], "effect": 0.25},
                 {"code": "overlap", "message": "counted once", "count": null, "size": null,
                  "places": [], "effect": null}]})");
  for (const auto& item : expected.items()) EXPECT_EQ(object[item.key()], item.value());
  EXPECT_EQ(object["mass_matrix"][3], parsed("[0, 0, 0, 1875, 150, -200]"));
  EXPECT_FALSE(object.contains("inertia_about") || object.contains("moment_about_axis"));
}

TEST(Json, GivesTheAxesAsColumnsAndTheQuaternionWithWFirst) {
  const ordered_json object = parsed(as_json(sample_result()));
  const std::vector<double> q = object["principal_quaternion"];
  const std::vector<double> moments = object["principal_moments"];
  const Matrix3 turn = Quaternion(q[0], q[1], q[2], q[3]).toRotationMatrix();
  const Matrix3 tensor = turn * Vector3(moments.data()).asDiagonal() * turn.transpose();
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      EXPECT_NEAR(object["principal_axes"][i][j], turn(i, j), 1e-14);
      EXPECT_NEAR(object["inertia"][i][j], tensor(i, j), 1e-10);
    }
  }
}

TEST(Json, NumbersReadBackToTheSameDouble) {
  std::mt19937_64 random(1);
  MeshResult result = sample_result();
  for (int exponent = -1070; exponent < 960; exponent += 7) {
    result.analysis.volume = std::ldexp(static_cast<double>(random() >> 11), exponent);
    EXPECT_EQ(parsed(as_json(result))["volume"].get<double>(), result.analysis.volume);
  }
}

TEST(Json, HasNoNegativeZero) {
  MeshResult result = sample_result();
  result.analysis.bounds.min() = Vector3(-0.0, -0.0, -0.0);
  EXPECT_THAT(as_json(result), testing::HasSubstr(R"("bounds":[[0.0,0.0,0.0],)"));
}

TEST(Json, WhatIsNotKnownIsNull) {
  MeshResult result = sample_result();
  result.analysis.cross_check->agrees.reset();
  EXPECT_TRUE(parsed(as_json(result))["cross_check"].at("agrees").is_null());
  result.analysis.cross_check.reset();
  EXPECT_TRUE(parsed(as_json(result)).at("cross_check").is_null());
}

TEST(Json, AnyNameStaysText) {
  const Failure failure = failure_of("a\"\n\xff.obj", Error(ErrorCode::malformed, "why", "", 7));
  EXPECT_EQ(parsed(as_json(failure)), parsed(R"({"schema": 1, "file": "a\"\n\\xff.obj",
      "error": {"code": "malformed", "message": "a\"\n\\xff.obj:7: why"}})"));
}

TEST(Json, AThinShapeHasNoDensity) {
  const ordered_json rod = parsed(as_json(sample_rod()));
  EXPECT_EQ(rod["shape"], "rod");
  EXPECT_EQ(rod["dimensions"], parsed(R"({"length": 2})"));
  EXPECT_TRUE(rod.at("density").is_null());
}

TEST(Json, ShowsAFailedVerification) {
  const ordered_json sphere = parsed(as_json(sample_failed_verification()))["shapes"]["sphere"];
  EXPECT_EQ(sphere["table"]["volume"], 4);
  EXPECT_EQ(sphere["integrated"]["mass"], 2.5);
  EXPECT_EQ(sphere["error"], 0.5);
  EXPECT_EQ(sphere["cross_check"]["agrees"], false);
  EXPECT_EQ(sphere["passed"], false);
}

}  // namespace
}  // namespace inertia::test
