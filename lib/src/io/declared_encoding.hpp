#pragma once

#include <string>
#include <string_view>

// The encodings that only an XML declaration tells, such as windows-1252 and Shift_JIS.
namespace inertia::reading {

/// The name in the declaration, if it is not UTF-8 and the bytes convert from it and back without
/// loss. Else empty.
std::string declared_encoding(std::string_view bytes);

/// By iconv's names. What cannot be converted becomes '?'.
std::string recoded(std::string_view bytes, const std::string& from, const std::string& to);

}  // namespace inertia::reading
