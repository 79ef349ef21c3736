#include <inertia/option_table.hpp>

#include <array>

#include <gtest/gtest.h>

#include <inertia/error.hpp>

namespace inertia {
namespace {

TEST(OptionTable, RespellsOnlyRealOptions) {
  // As the library, the command line and Python have it.
  const std::vector<std::array<std::string, 3>> messages{
      {"use `shell`", "use --shell", "use shell="},
      {"`units=mm` or `scale=0.001`", "--units mm or --scale 0.001",
       R"(units="mm" or scale=0.001)"},
      {"`fill_rule`, `no_check`", "--fill-rule, --no-check", "fill_rule=, no_check=True"},
      {"`package=arm=DIR`", "--package arm=DIR", R"(packages={"arm": "DIR"})"},
      {"a`b.obj: use `wall`", "a`b.obj: use --wall", "a`b.obj: use wall="},
      {"`shells` `` `mass", "`shells` `` `mass", "`shells` `` `mass"},
      {"", "", ""}};
  for (const auto& [made, with_flags, with_keywords] : messages) {
    EXPECT_EQ(respell_options(made, OptionSpelling::library), made);
    EXPECT_EQ(respell_options(made, OptionSpelling::command_line), with_flags);
    EXPECT_EQ(respell_options(made, OptionSpelling::python), with_keywords);
  }
}

TEST(OptionTable, RefusesOptionsThatExcludeEachOther) {
  EXPECT_NO_THROW(check_settings({}, {"mass", "density_field", "samples"}));
  EXPECT_THROW(check_settings({}, {"material", "mass"}), Error);
  EXPECT_THROW(check_settings({}, {"density", "density_field"}), Error);
  EXPECT_THROW(check_settings({}, {"samples", "no_check"}), Error);
}

TEST(OptionTable, AFlagThatIsFalseChangesNothing) {
  Settings settings{{.exact = true, .cross_check = false}};
  for (const OptionInfo& option : option_table()) {
    if (option.kind != OptionKind::flag) continue;
    EXPECT_TRUE(option.set(settings, false));
  }
  EXPECT_TRUE(settings.options.exact);
  EXPECT_FALSE(settings.options.cross_check || settings.options.hull);
}

}  // namespace
}  // namespace inertia
