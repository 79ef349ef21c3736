#include "batch/passed_over.hpp"

#include <fmt/core.h>

namespace inertia::batch {
namespace {

constexpr std::size_t most_names_told = 10;

}  // namespace

void PassedOver::add(std::string_view reason, const std::string& path) {
  Group& group = groups_[reason];
  if (++group.count <= most_names_told) group.names += (group.count > 1 ? ", " : "") + path;
}

std::vector<std::string> PassedOver::sentences() const {
  std::vector<std::string> all;
  all.reserve(groups_.size());
  for (const auto& [reason, group] : groups_) {
    const std::string rest = group.count > most_names_told
                                 ? fmt::format(" and {} more", group.count - most_names_told)
                                 : "";
    all.push_back(fmt::format("skipped {}{}: {}", group.names, rest, reason));
  }
  return all;
}

}  // namespace inertia::batch
