#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <span>
#include <string_view>

#include "core/suggest.hpp"

// What a file's name says of it.
namespace inertia::batch {

inline constexpr auto mesh_extensions = std::to_array<std::string_view>(
    {".obj", ".off", ".stl", ".ply", ".gltf", ".glb", ".dae", ".zae", ".3mf"});

inline constexpr auto step_extensions = std::to_array<std::string_view>({".step", ".stp"});
inline constexpr auto fbx_extensions = std::to_array<std::string_view>({".fbx"});

/// Of meshes and CAD models that are not read, or only by a module.
inline constexpr auto foreign_extensions = std::to_array<std::string_view>(
    {".step", ".stp",    ".iges",   ".igs", ".brep", ".x-t",     ".x-b",        ".sat",
     ".sab",  ".sldprt", ".sldasm", ".ipt", ".iam",  ".catpart", ".catproduct", ".prt",
     ".f3d",  ".fcstd",  ".3dm",    ".skp", ".scad", ".dxf",     ".dwg",        ".ifc",
     ".jt",   ".fbx",    ".blend",  ".3ds", ".max",  ".amf",     ".x3d",        ".wrl",
     ".vtk",  ".vtp",    ".msh",    ".drc", ".vrm",  ".usdz",    ".usdc"});

inline constexpr auto robot_extensions =
    std::to_array<std::string_view>({".urdf", ".xacro", ".sdf", ".mjcf"});

/// In any case. An underscore counts as a hyphen.
inline bool has_extension(const std::filesystem::path& file,
                          std::span<const std::string_view> extensions) {
  return std::ranges::count(extensions, table_spelling(file.extension().string())) > 0;
}

}  // namespace inertia::batch
