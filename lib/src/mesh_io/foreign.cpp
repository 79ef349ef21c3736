#include "mesh_io/foreign.hpp"

#include <array>

#include <fmt/core.h>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  /// In lower case; must also occur near the start.
  std::string_view mention;
  std::string_view name;
  std::string_view advice = "export it as glTF, 3MF, OBJ or STL";
};

constexpr std::string_view unpack = "unpack it first";
constexpr std::string_view download = "download the raw file instead";
constexpr std::string_view tessellate = "export it as STEP from a CAD program";
constexpr std::string_view no_mesh = "give a mesh file";

// The first that fits counts.
constexpr auto signatures = std::to_array<Signature>({
    {"version https://", "git-lfs", "a Git LFS pointer", "fetch the mesh with 'git lfs pull'"},
    {"/annex/objects/", "", "a git-annex pointer", "fetch the mesh with 'git annex get'"},
    {"<", "<x3d", "an X3D file"},
    {"<", "<amf", "an AMF file"},
    {"<", "<vtkfile", "a VTK file"},
    {"<", "<robot", "a URDF robot description", no_mesh},
    {"<", "<!doctype html", "an HTML web page", download},
    {"<", "<html", "an HTML web page", download},
    {"<", "<head", "an HTML web page", download},
    {"<", "<body", "an HTML web page", download},
    {"<?xml", "", "an XML file", no_mesh},
    {"**ABCDEFGHIJKLMNOPQRSTUVWXYZ", "", "a Parasolid file", tessellate},
    {"3D Geometry File Format", "", "a Rhino 3DM file", tessellate},
    {"DBRep_DrawableShape", "", "an Open CASCADE BREP file", tessellate},
    {"AC10", "\0\0\0"sv, "a DWG drawing", tessellate},
    {"AutoCAD Binary DXF", "", "a DXF drawing"},
    {"0", "section", "a DXF drawing"},
    {"999", "section", "a DXF drawing"},
    {"\xD0\xCF\x11\xE0", "", "a compound document, such as a SolidWorks or Inventor part",
     tessellate},
    {"{\\rtf", "", "an RTF document", "save it as plain text"},
    {"{", "\"", "a JSON file", no_mesh},
    {"BLENDER", "rend", "a Blender file"},
    {"#usda", "", "a USD file"},
    {"PXR-USDC", "", "a USD file"},
    {"#VRML", "", "a VRML file"},
    {"# vtk DataFile", "", "a VTK file"},
    {"$MeshFormat", "", "a Gmsh file"},
    {"PK\x03\x04", "", "a zip archive", unpack},
    {"\x1F\x8B", "", "a gzip archive", unpack},
    {"BZh", "1ay&sy", "a bzip2 archive", unpack},
    {"\xFD\x37zXZ", "", "an xz archive", unpack},
    {"\x28\xB5\x2F\xFD", "", "a Zstandard archive", unpack},
    {"7z\xBC\xAF", "", "a 7-Zip archive", unpack},
    {"Rar!", "", "a RAR archive", unpack},
    {"%PDF-", "", "a PDF document", no_mesh},
    {"\x89PNG", "", "a PNG image", no_mesh},
    {"\xFF\xD8\xFF", "", "a JPEG image", no_mesh},
    {"\177ELF", "", "compiled code", no_mesh},
    {"\x64\x86", ".text", "compiled code", no_mesh},
    {"\x4C\x01", ".text", "compiled code", no_mesh},
    {"\0\5\26\7"sv, "", "the macOS metadata of another file", no_mesh},
});

/// IGES has lines of 80 columns, of which the last 8 are the section's letter and a number.
bool is_iges(std::string_view content) {
  if (content.size() < 80) return false;
  const std::string_view label = content.substr(72, 8);
  return label == "S      1" || label == "S0000001";
}

bool is_tar(std::string_view content) {
  return content.size() >= 512 && content.substr(257, 5) == "ustar" && content[99] == '\0';
}

std::string description(std::string_view name, std::string_view advice) {
  return fmt::format("this is {}, not a mesh format that can be read; {}", name, advice);
}

}  // namespace

std::optional<std::string> describe_foreign(std::string_view content) {
  if (is_iges(content)) return description("an IGES file", tessellate);
  if (is_tar(content)) return description("a tar archive", unpack);
  const std::size_t first = std::min(content.find_first_not_of(" \t\r\n"), content.size());
  const std::string_view head = content.substr(first, 2048);
  for (const Signature& signature : signatures) {
    if (head.starts_with(signature.start) && mentions(head, signature.mention)) {
      return description(signature.name, signature.advice);
    }
  }
  return std::nullopt;
}

}  // namespace inertia::reading
