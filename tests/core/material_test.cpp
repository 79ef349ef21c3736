#include "core/material.hpp"

#include "core/bodies.hpp"
#include "core/suggest.hpp"

namespace inertia::test {
namespace {

TEST(Material, IsFoundInAnySpelling) {
  EXPECT_EQ(density_of("Steel").kg_per_m3, 7850);
  EXPECT_EQ(density_of("PLA").kg_per_m3, 1240);
  EXPECT_EQ(density_of("aluminium").kg_per_m3, 2700);
  EXPECT_EQ(density_of("aluminum").kg_per_m3, 2700);
  EXPECT_EQ(density_of("Stainless steel").kg_per_m3, 8000);
  EXPECT_EQ(density_of("stainless_steel").kg_per_m3, 8000);
}

TEST(Material, AlloysGoByTheirNumbers) {
  for (const char* name : {"6061", "Al6061", "6061-T6", "aluminum 6061", "6061 Aluminium"})
    EXPECT_EQ(density_of(name).kg_per_m3, 2700) << name;
  for (const char* name : {"304", "SS304", "316L", "AISI 304 stainless steel"})
    EXPECT_EQ(density_of(name).kg_per_m3, 8000) << name;
  EXPECT_EQ(density_of("Carbon Fiber").kg_per_m3, density_of("CFRP").kg_per_m3);
  for (const char* name : {"steel 6061", "60610", "1304"})
    expect_error(ErrorCode::invalid_argument, "unknown material", [&] { density_of(name); });
  expect_error(ErrorCode::invalid_argument, "eps-foam", [] { density_of("foam"); });
  expect_error(ErrorCode::invalid_argument, "walnut", [] { density_of("wood"); });
}

TEST(Material, TableIsSortedAndSourced) {
  std::string_view previous;
  for (const NamedMaterial& row : materials()) {
    EXPECT_LT(previous, row.name);
    EXPECT_EQ(density_of(row.name).kg_per_m3, row.density.kg_per_m3);
    EXPECT_FALSE(row.source.empty());
    previous = row.name;
  }
}

TEST(Material, ErrorsNameTheCause) {
  expect_error(ErrorCode::invalid_argument, "'steeel' (did you mean 'steel'?)",
               [] { density_of("steeel"); });
  for (const double bad : {0.0, -1.0, double{NAN}, double{INFINITY}}) {
    expect_error(ErrorCode::invalid_argument, "density", [&] { check_material(Density{bad}); });
    expect_error(ErrorCode::invalid_argument, "mass", [&] { check_material(Mass{bad}); });
  }
}

TEST(Suggest, OffersOnlyNamesThatAreClose) {
  const std::vector<std::string> names{"mass", "material", "oak", "stainless-steel", "x"};
  EXPECT_EQ(nearest_name("msas", names), "mass");
  EXPECT_EQ(nearest_name("MATRIAL", names), "material");
  EXPECT_EQ(nearest_name("stainless", names), "stainless-steel");
  for (const char* far : {"", "y", "elm", "unobtainium"}) EXPECT_EQ(did_you_mean(far, names), "");
}

}  // namespace
}  // namespace inertia::test
