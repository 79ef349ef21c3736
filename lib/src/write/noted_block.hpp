#pragma once

#include <string>

#include <inertia/write.hpp>

// A simulator's block, with notes on what it is of and how far to trust it: comments, or in glTF
// the node's name and extras.
namespace inertia {

std::string noted_block(const MeshResult& result, BlockFormat format, OptionSpelling spelling);
std::string noted_block(const PrimitiveResult& result, BlockFormat format);
/// Only the notes, in the place of the block.
std::string noted_block(const Failure& failure, BlockFormat format);

}  // namespace inertia
