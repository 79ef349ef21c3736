#pragma once

#include <variant>
#include <vector>

#include <inertia/analyze.hpp>

#include "batch/search.hpp"
#include "io/file_watch.hpp"
#include "write/result.hpp"

namespace inertia::batch {

using Outcome = std::variant<MeshResult, Failure>;
using Stamps = std::vector<reading::FileStamp>;

/// Throws Error, also if a file keeps changing while it is read. Either way `stamps` gets the files
/// that were consulted: the input, an assembly's parts, a glTF's buffers.
Analysis analyze_input(const Input& input, const Options& options, Stamps& stamps);

/// Whatever goes wrong with one input must not stop the others, so it becomes a Failure.
Outcome try_input(const Input& input, const Options& options, const Query& query, Stamps& stamps);
Outcome try_input(const Input& input, const Options& options, const Query& query = {});

}  // namespace inertia::batch
