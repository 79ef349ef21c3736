#pragma once

#include <span>
#include <string>
#include <string_view>

#include <inertia/verify.hpp>
#include "analyze/preview.hpp"
#include "write/result.hpp"

// A page is a blank one, which holds the script and the style, and the data for it as JSON.
namespace inertia::report {

std::string filled_page(std::string_view blank, std::string_view data);

/// The analysis has a preview.
std::string model_data(MeshResult result);
std::string verification_data(std::span<const ShapeVerification> shapes);

}  // namespace inertia::report
