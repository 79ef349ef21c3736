#pragma once

#include <STEPControl_Reader.hxx>
#include <StepData_StepModel.hxx>
#include <cstddef>
#include <string>
#include <string_view>

namespace inertia::step {

/// Throws a Refusal if the file that was read is damaged where it matters for its solids. The
/// reader would go on without what it cannot make out.
void refuse_faults(STEPControl_Reader& reader, std::string_view content);

/// How many solids and placements are of a kind that the reader does not know, and so passes over.
std::size_t count_unknown_parts(const StepData_StepModel& model);

/// Throws a Refusal for a file that the reader could not parse.
[[noreturn]] void refuse_syntax(const std::string& printed);

}  // namespace inertia::step
