#include "assembly/location.hpp"

namespace inertia {

Location Location::followed_by(const std::string& text) const {
  Location longer = *this;
  longer.path_ += text;
  return longer;
}

Location Location::member(std::string_view key) const {
  return followed_by((path_.empty() ? "" : ".") + (key.empty() ? "\"\"" : abridged(key)));
}

Location Location::element(std::size_t index) const {
  return followed_by('[' + std::to_string(index) + ']');
}

Location Location::named(std::string_view name) const {
  return name.empty() ? *this : followed_by(" (" + abridged(name) + ')');
}

void Location::refuse(const std::string& cause, ErrorCode code) const {
  throw Error(code, path_.empty() ? cause : path_ + ": " + cause, *source_);
}

}  // namespace inertia
