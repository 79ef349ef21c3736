#pragma once

#include <string>

#include <inertia/write.hpp>

namespace inertia {

/// With the options respelled, but not the file's name, which may hold backticks too.
inline std::string message_of(const Failure& failure, OptionSpelling spelling) {
  const std::size_t name = failure.message.starts_with(failure.file) ? failure.file.size() : 0;
  return failure.message.substr(0, name) + respell_options(failure.message.substr(name), spelling);
}

/// "FILE", or "FILE: BODY".
inline std::string title_of(const std::string& file, const std::optional<std::string>& body) {
  return !body ? file : file.empty() ? *body : file + ": " + *body;
}

}  // namespace inertia
