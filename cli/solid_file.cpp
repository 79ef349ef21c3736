#include "solid_file.hpp"

#include <filesystem>

#include <inertia/files.hpp>
#include <inertia/mesh_io.hpp>
#include <inertia/output_file.hpp>

#include "exit_status.hpp"
#include "inputs.hpp"
#include "output.hpp"

namespace inertia::cli {

Option solid_file_option() {
  return {"write-solid", "FILE",
          "also write the surface that was weighed, in metres: OBJ, OFF or STL"};
}

std::optional<std::string> read_solid_file(const Arguments& arguments) {
  auto file = arguments.text("write-solid");
  if (!file) return std::nullopt;
  const std::string extension = extension_of(*file);
  if (extension != ".obj" && extension != ".off" && extension != ".stl")
    arguments.refuse("write-solid", "a name that ends in .obj, .off or .stl");
  arguments.allow_one_of({"write-solid", "resume"});
  for (const std::string& operand : arguments.operands()) protect_inputs({{operand}}, *file);
  for (const std::string other : {"output", "report"}) {
    if (arguments.has(other) && is_same_file(*file, *arguments.text(other)))
      throw UsageError("--write-solid and --" + other + " go to the same file");
  }
  std::error_code ignored;
  if (std::filesystem::is_regular_file(*file, ignored)) {
    // Each of the three formats, as we write it, says so in its first bytes.
    const std::string beginning = Files().read(*file, 1).substr(0, 40);
    if (!beginning.empty() && beginning.find("written by inertia") == std::string::npos)
      throw UsageError("--write-solid would overwrite " + *file + ", which inertia did not write");
  }
  if (replaced_by_output(*file)) const OutputFile trial(*file);
  return file;
}

void write_solid_file(const std::string& file, const batch::Record& record) {
  protect_consulted(record.consulted, file);
  if (record.surface) {
    write_mesh(file, *record.surface);
  } else {
    print_message("there is no result, so the solid was not written");
  }
}

}  // namespace inertia::cli
