#pragma once

#include <string>

#include <inertia/batch.hpp>

namespace inertia::batch {

/// Record::page for a TablePage, as text that a journal can keep: the cells and, on a second line,
/// the details.
std::string table_row(const MeshResult& result, const Job& job);
std::string table_row(const Failure& failure, const Job& job);

}  // namespace inertia::batch
