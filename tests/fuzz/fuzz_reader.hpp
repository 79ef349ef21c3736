#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

/// Reads `prefix` and the data in one go and in tiny chunks. Aborts unless both give the same
/// error, or the same sound mesh.
void fuzz_reader(std::string_view prefix, const std::uint8_t* data, std::size_t size);
