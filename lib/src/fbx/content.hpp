#pragma once

#include <string>
#include <string_view>

// What is done to a file's bytes, binary or text, before Assimp reads them. No edit moves a byte.
namespace inertia::fbx {

bool is_binary(std::string_view content);

/// Whether this is one of the file's strings, as the class of an object is.
bool has_string(std::string_view content, std::string_view word);

/// Whether a mesh is to be shown subdivided.
bool has_smooth_mesh(std::string_view content);

/// Renames every property of this name to hidden_name(). Assimp then leaves it alone, and hands it
/// over among its node's metadata.
void hide_property(std::string& content, std::string_view name);
std::string hidden_name(std::string_view name);

/// Assimp takes a number of more than 31 characters for zero.
void shorten_numbers(std::string& text);

}  // namespace inertia::fbx
