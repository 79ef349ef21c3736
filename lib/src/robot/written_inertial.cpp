#include "robot/written_inertial.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>
#include <vector>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "core/rounded.hpp"
#include "core/tensor.hpp"

namespace inertia::robot {
namespace {

constexpr int written_digits = 12;

template <class Entry>
Matrix3 matrix_of_entries(const Entry& at) {
  return (Matrix3() << at(0), at(1), at(2), at(1), at(3), at(4), at(2), at(4), at(5)).finished();
}

void assign(Number& number, double value) {
  if (value == number.value) return;
  if (auto written = parse_number(rounded(value, written_digits))) number = std::move(*written);
}

// The power of ten of the last digit written.
int last_place(const Number& number) {
  const std::string& text = number.text;
  const std::size_t end = std::min(text.find_first_of("eE"), text.size());
  const std::size_t point = text.find('.');
  const long exponent = end < text.size() ? std::strtol(&text[end + 1], nullptr, 10) : 0;
  const std::size_t decimals = point < end ? std::min<std::size_t>(end - point - 1, 400) : 0;
  return static_cast<int>(std::clamp(exponent, -400L, 300L)) - static_cast<int>(decimals);
}

int first_place(double value) {
  return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-13));
}

// Half a step for each of some numbers that were printed alike: to so many digits or to so many
// decimals, perhaps without the zeros at the end.
std::vector<double> half_steps(std::span<const Number> numbers, int least_digits) {
  constexpr int none = 1000;
  int digits = least_digits;
  int finest = none;
  int highest = -none;
  bool fixed_decimals = numbers.size() > 1 && last_place(numbers[0]) <= -3;
  for (const Number& number : numbers) {
    fixed_decimals = fixed_decimals && last_place(number) == last_place(numbers[0]) &&
                     number.text.find_first_of("eE") == std::string::npos;
    if (number.value == 0) continue;
    digits = std::max(digits, first_place(number.value) - last_place(number) + 1);
    finest = std::min(finest, last_place(number));
    highest = std::max(highest, first_place(number.value));
  }
  // Exporters that drop the zeros round to six decimals.
  if (fixed_decimals) {
    finest = last_place(numbers[0]);
  } else if (finest != -6) {
    finest = std::min(finest, highest - least_digits + 1);
  }
  std::vector<double> steps;
  for (const Number& number : numbers) {
    const int place =
        number.value == 0 ? finest : std::max(finest, first_place(number.value) - digits + 1);
    steps.push_back(std::pow(10.0, place) / 2);
  }
  return steps;
}

}  // namespace

std::optional<Number> parse_number(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('+') ? 1 : 0);
  double value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = fast_float::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value) || text.starts_with("+-"))
    return std::nullopt;
  return Number{value, std::string(text)};
}

Quaternion rotation_of_rpy(const Vector3& rpy) {
  return Eigen::AngleAxisd(rpy.z(), Vector3::UnitZ()) *
         Eigen::AngleAxisd(rpy.y(), Vector3::UnitY()) *
         Eigen::AngleAxisd(rpy.x(), Vector3::UnitX());
}

bool are_equal(const DeclaredInertial& a, const DeclaredInertial& b) {
  return a.mass == b.mass && a.center_of_mass == b.center_of_mass &&
         a.inertia_about_center == b.inertia_about_center;
}

std::optional<WrittenInertial> written_inertial(const Link& link) {
  if (!link.inertial) return std::nullopt;
  const auto& [mass, center, tensor] = *link.inertial;
  if (link.written && are_equal(link.written->declared(), *link.inertial)) return *link.written;
  const auto shortest = [](double value) { return Number{value, fmt::format("{}", value)}; };
  return WrittenInertial{
      .mass = shortest(mass),
      .xyz = {shortest(center.x()), shortest(center.y()), shortest(center.z())},
      .entries = {shortest(tensor(0, 0)), shortest(tensor(0, 1)), shortest(tensor(0, 2)),
                  shortest(tensor(1, 1)), shortest(tensor(1, 2)), shortest(tensor(2, 2))}};
}

void set_inertial(Link& link, const WrittenInertial& inertial) {
  link.inertial = inertial.declared();
  link.written = std::make_shared<const WrittenInertial>(inertial);
}

WrittenInertial with_tensor(WrittenInertial inertial, const Matrix3& tensor) {
  inertial.set_tensor(tensor);
  return inertial;
}

Rounding rounding_of(const WrittenInertial& inertial) {
  const auto of_tensor = [&](int least_digits) {
    const std::vector<double> steps = half_steps(inertial.entries, least_digits);
    return matrix_of_entries([&](std::size_t i) { return steps[i]; });
  };
  const std::vector<double> center = half_steps(inertial.xyz, 2);
  const double mass = inertial.mass.value;
  // Nobody makes up three products that differ, or that are as large as unequal moments.
  const Matrix3 tensor = inertial.tensor();
  const Vector3 products = Vector3(tensor(0, 1), tensor(0, 2), tensor(1, 2)).cwiseAbs();
  const Vector3 moments = tensor.diagonal();
  const bool like_a_rod =
      products.minCoeff() > 0.2 * moments.maxCoeff() && moments.minCoeff() < moments.maxCoeff();
  const bool measured =
      products.minCoeff() > 0 && (products.minCoeff() < products.maxCoeff() || like_a_rod);
  return {mass > 0 ? half_steps({&inertial.mass, 1}, 2).front() / mass : 0,
          std::hypot(center[0], center[1], center[2]), of_tensor(measured ? 1 : 2), of_tensor(1)};
}

}  // namespace inertia::robot

namespace inertia {

Matrix3 WrittenInertial::tensor() const {
  return robot::matrix_of_entries([&](std::size_t i) { return entries.at(i).value; });
}

Matrix3 WrittenInertial::in_own_axes(const Matrix3& in_link_axes) const {
  return symmetric_part(axes().transpose() * in_link_axes * axes());
}

DeclaredInertial WrittenInertial::declared() const {
  return {mass.value, center(), symmetric_part(axes() * tensor() * axes().transpose())};
}

void WrittenInertial::set_mass(double value) { robot::assign(mass, value); }

void WrittenInertial::set_center(const Vector3& value) {
  for (int i = 0; i < 3; ++i) robot::assign(xyz.at(i), value[i]);
}

void WrittenInertial::set_tensor(const Matrix3& value) {
  std::size_t next = 0;
  for (int i = 0; i < 3; ++i) {
    for (int j = i; j < 3; ++j) robot::assign(entries.at(next++), value(i, j));
  }
}

}  // namespace inertia
