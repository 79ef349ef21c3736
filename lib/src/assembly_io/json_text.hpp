#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <inertia/error.hpp>

// JSON as people type it, in UTF-8.
namespace inertia {

/// With spaces for comments and for a comma that ends a list, and slashes for those backslashes in
/// a file's path that begin no escape. Every byte keeps its place.
std::string as_strict_json(std::string_view text);

/// A path from Windows. JSON has made a tab of the \t in "meshes\top.stl", which is undone.
std::string with_forward_slashes(std::string_view path);

/// Comments aside.
bool begins_as_json_object(std::string_view text);

/// Whether the lower-case `key` stands before a colon, in any case and in any quotes or none.
bool mentions_key(std::string_view text, std::string_view key);

/// With the line, the column, and an excerpt with a caret under the byte at `offset`. `cause` is
/// the parser's, for a mistake that is none of the usual ones.
Error json_syntax_error(std::string_view text, std::size_t offset, const std::string& cause,
                        const std::string& source);

}  // namespace inertia
