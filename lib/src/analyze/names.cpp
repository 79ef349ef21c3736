#include <inertia/analyze.hpp>

namespace inertia {

std::string_view to_string(OverlapTest test) {
  return test == OverlapTest::exact ? "exact" : "sampled";
}

}  // namespace inertia
