#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <inertia/mesh.hpp>

namespace inertia {

class Files;

struct ReadOptions {
  /// At most this many threads; 0 means one for each core. It never changes the result.
  unsigned threads = 0;
  /// Where files are taken from, and recorded. Null means the file system.
  Files* files = nullptr;
};

/// Reads an OBJ, OFF, STL, PLY, glTF, GLB, COLLADA, FBX, 3MF or STEP file. The content tells the
/// format, not the name. A node graph becomes one mesh, with every instance in its place. STEP
/// gives coarse triangles, and its true solids in Mesh::cad.
/// Throws Error with the file, the line and the cause.
Mesh read_mesh(const std::filesystem::path& file, const ReadOptions& options = {});

/// The same for a file's content in memory. Errors name `source`. No file is opened, so a glTF
/// must hold its own buffers.
Mesh parse_mesh(std::string_view content, const std::string& source = {},
                const ReadOptions& options = {});

/// Writes the format that the extension names (.obj, .off or .stl), whole or not at all.
/// OBJ and OFF read back to the same doubles; STL is binary and holds floats.
void write_mesh(const std::filesystem::path& file, const Mesh& mesh);

}  // namespace inertia
