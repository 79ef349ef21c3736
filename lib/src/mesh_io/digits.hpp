#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace inertia::reading {

/// Whether the functions here work on this processor.
inline constexpr bool reads_digits_at_once =
    std::endian::native == std::endian::little && FLT_EVAL_METHOD == 0;

struct Digits {
  std::uint32_t value;
  int count;
};

/// The digits that eight bytes begin with. No branch depends on how many there are.
[[gnu::always_inline]] inline Digits leading_digits(const char* text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  const std::uint64_t values = bytes ^ (ones * '0');
  const int count = std::countr_zero((values | (values + ones * 6)) & (ones * 0xF0)) / 8;
  // Neighbours are joined into values of two digits, then of four, then of eight.
  std::uint64_t value = values << (32 - 4 * count) << (32 - 4 * count);
  value = ((value * (1 + (10U << 8U))) >> 8U) & 0x00FF00FF00FF00FF;
  value = ((value * (1 + (100U << 16U))) >> 16U) & 0x0000FFFF0000FFFF;
  return {static_cast<std::uint32_t>((value * (1 + (10000ULL << 32U))) >> 32U), count};
}

/// How many bytes must follow `text` for short_decimal().
inline constexpr std::ptrdiff_t short_decimal_room = 27;

/// Reads the start of `text` as in "-12.375", with at most 15 digits, and gives where they end; or
/// else null. The digits and the power of ten are then exact doubles, so the quotient is rounded
/// correctly.
[[gnu::always_inline]] inline const char* short_decimal(const char* text, double& value) {
  static constexpr auto powers = [] {
    std::array<std::int64_t, 16> all{1};
    for (std::size_t i = 1; i < all.size(); ++i) all[i] = 10 * all[i - 1];
    return all;
  }();
  const int signs = *text == '-' ? 1 : 0;
  const Digits whole = leading_digits(text + signs);
  const char* point = text + signs + whole.count;
  if (*point != '.') return nullptr;
  const Digits first = leading_digits(point + 1);
  const Digits second = first.count == 8 ? leading_digits(point + 9) : Digits{};
  const int decimals = first.count + second.count;
  if (decimals == 0 || whole.count + decimals > 15) return nullptr;
  const std::int64_t digits =
      whole.value * powers[decimals] + first.value * powers[second.count] + second.value;
  value = static_cast<double>(digits) / static_cast<double>((1 - 2 * signs) * powers[decimals]);
  return point + 1 + decimals;
}

}  // namespace inertia::reading
