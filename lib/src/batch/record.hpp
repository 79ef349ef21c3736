#pragma once

#include <vector>

#include <inertia/batch.hpp>
#include <inertia/files.hpp>

namespace inertia::batch {

using Stamps = std::vector<FileStamp>;

/// A record, and the state in which it found each file that it consulted.
struct StampedRecord {
  Record record;
  Stamps stamps;
};

StampedRecord stamped_record_of(const Input& input, const Job& job);

}  // namespace inertia::batch
