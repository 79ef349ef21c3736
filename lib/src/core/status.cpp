#include <inertia/status.hpp>

namespace inertia {

std::string_view to_string(Status status) {
  if (status == Status::exact) return "exact";
  return status == Status::repaired ? "repaired" : "estimated";
}

}  // namespace inertia
