#include <inertia/quantity.hpp>

#include <numbers>
#include <tuple>

#include "core/bodies.hpp"

namespace inertia::test {
namespace {

using Typed = std::tuple<const char*, Quantity, double>;

TEST(Quantity, MetricUnitsGiveTheDoubleOfTheSameDigits) {
  using enum Quantity;
  const std::vector<Typed> cases{{"54g", mass, 0.054},
                                 {" +54 Grams ", mass, 0.054},
                                 {"1.5t", mass, 1500},
                                 {"1.2mm", length, 0.0012},
                                 {"12e-1MM", length, 0.0012},
                                 {"\u22121\u00a0cm", length, -0.01},
                                 {"7 µm", length, 7e-6},
                                 {"2", length, 2},
                                 {"1.24g/cm3", density, 1240},
                                 {"2.7 g/cm³", density, 2700},
                                 {"1.1 g/cc", density, 1100},
                                 {"0.9kg/L", density, 900},
                                 {"7850 kg m^-3", density, 7850},
                                 {"2 grams per cubic centimeter", density, 2000},
                                 {"20%", fraction, 0.2},
                                 {"5ms", time, 0.005},
                                 {"50 g·cm²", inertia, 5e-6},
                                 {"3kgm2", inertia, 3},
                                 {"200 N*mm", torque, 0.2},
                                 {"2Nm", torque, 2},
                                 {"5 N.s", impulse, 5},
                                 {"981 cm/s**2", acceleration, 9.81}};
  for (const auto& [text, quantity, value] : cases)
    EXPECT_EQ(parse_quantity(text, quantity), value) << text;
}

// The factors are those of NIST Special Publication 811, to its seven digits.
TEST(Quantity, OtherUnitsHaveTheirDefinedSizes) {
  using enum Quantity;
  const std::vector<Typed> cases{{"1 lb", mass, 0.4535924},
                                 {"1oz", mass, 0.02834952},
                                 {"2 Inches", length, 0.0508},
                                 {"2\"", length, 0.0508},
                                 {"1 feet", length, 0.3048},
                                 {"1lb/in3", density, 27679.90},
                                 {"1 lb/ft^3", density, 16.01846},
                                 {"1 lbf", force, 4.448222},
                                 {"1 lbf ft", torque, 1.355818},
                                 {"30deg", angle, std::numbers::pi / 6},
                                 {"90°", angle, std::numbers::pi / 2},
                                 {"60 RPM", angular_speed, 2 * std::numbers::pi},
                                 {"180 degrees/s", angular_speed, std::numbers::pi},
                                 {"36 km/h", speed, 10}};
  for (const auto& [text, quantity, value] : cases)
    EXPECT_NEAR(parse_quantity(text, quantity), value, 3e-7 * value) << text;
}

TEST(Quantity, ALengthComesInTheUnitThatIsAskedFor) {
  EXPECT_EQ(parse_quantity("2cm", Quantity::length, Unit::millimetre), 20);
  EXPECT_EQ(parse_quantity("2", Quantity::length, Unit::millimetre), 2);
  EXPECT_EQ(parse_quantity("1ft", Quantity::length, Unit::inch), 12);
}

TEST(Quantity, RefusalsNameTheCause) {
  const auto refuses = [](const char* text, Quantity quantity, const char* cause) {
    expect_error(ErrorCode::invalid_argument, cause, [&] { parse_quantity(text, quantity); });
  };
  refuses("5mm", Quantity::mass, "not '5mm', which is a length");
  refuses("5%", Quantity::angle, "which is a fraction");
  refuses("1,24g/cm3", Quantity::density, "decimal mark");
  refuses("5 stone", Quantity::mass, "'stone' is no unit");
  refuses("1e308t", Quantity::mass, "range");
  for (const char* text : {"", "g", "nan", "inf g", "5 g/", "5 g g", "1 000", "0x10", "5 per g"})
    refuses(text, Quantity::mass, "must be a mass");
}

TEST(Quantity, UnitsTakeAnyCaseAndTheirLongNames) {
  EXPECT_EQ(parse_unit("Millimeters"), Unit::millimetre);
  EXPECT_EQ(parse_unit("INCH"), Unit::inch);
  EXPECT_EQ(parse_unit("microns"), Unit::micrometre);
  EXPECT_EQ(parse_unit("Metres"), Unit::metre);
  for (const char* name : {"ms", "m2", "g", "km", ""})
    expect_error(ErrorCode::invalid_argument, "the units are", [&] { parse_unit(name); });
}

TEST(Quantity, ShownUnitsFollowFromMassAndLength) {
  const ShownUnits small = parse_shown_units("mm,Grams");
  EXPECT_EQ(small.inertia().symbol, "g·mm²");
  EXPECT_DOUBLE_EQ(small.inertia().size, 1e-9);
  EXPECT_EQ(small.density.symbol, "g/cm³");
  EXPECT_NEAR(parse_shown_units("lb,in").density.size, 27679.90, 0.01);
  EXPECT_EQ(parse_shown_units("cm").mass.symbol, "kg");
  for (const char* text : {"", "g,", "g,kg", "g,s", "g,mm,m"})
    expect_error(ErrorCode::invalid_argument, "g,mm", [&] { parse_shown_units(text); });
}

}  // namespace
}  // namespace inertia::test
