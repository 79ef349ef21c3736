#pragma once

#include <chrono>
#include <cstdio>
#include <set>

#include "support/robot_peer.hpp"

namespace inertia::test {

struct FilePeer {
  const char* name;
  std::set<std::filesystem::path> extensions;
  PeerRobot (*load)(const std::filesystem::path&);
  Storage stored = nullptr;
  /// Whether it reads the meshes too, so that its time can stand beside an audit's.
  bool reads_meshes = false;
};

template <class Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline bool compare_folder(const FilePeer& peer, const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(absolute(folder))) {
    if (peer.extensions.contains(entry.path().extension())) files.insert(entry.path());
  }
  int loaded = 0;
  int agree = 0;
  int agree_as_stored = 0;
  int refused = 0;
  double loading = 0;
  double auditing = 0;
  for (const std::filesystem::path& file : files) {
    PeerRobot theirs;
    const double seconds = seconds_for([&] { theirs = peer.load(file); });
    if (!theirs) continue;
    ++loaded;
    try {
      const Robot ours = read_robot(file, {.inertials_only = true});
      const std::string difference = difference_from(*theirs, ours, peer.stored);
      if (!difference.empty()) fmt::print("- {}: {}\n", file.string(), difference);
      agree_as_stored += difference.empty() ? 1 : 0;
      agree += difference_from(*theirs, ours).empty() ? 1 : 0;
      if (!peer.reads_meshes) continue;
      auditing += seconds_for([&] { audit_robot(file); });
      loading += seconds;
    } catch (const Error& error) {
      ++refused;
      fmt::print("- Refused: {}\n", error.what());
    }
  }
  if (loaded == 0) return true;
  fmt::print("\nOf the {} files that {} loads, {} agree and {} are refused. The target is 98%.\n",
             loaded, peer.name, agree, refused);
  if (peer.stored != nullptr)
    fmt::print("{} agree once our tensors have been stored as it stores them.\n", agree_as_stored);
  if (loading > 0)
    fmt::print("Our audits take {:.1f} times as long as it takes to load them.\n",
               auditing / loading);
  return 100 * agree >= 98 * loaded;
}

/// Compares each file in the folder that is the one argument. Returns 1 if the target is missed.
inline int compare_files(const FilePeer& peer, int argc, char** argv) {
  try {
    if (argc == 2) return compare_folder(peer, argv[1]) ? 0 : 1;
    std::fputs("give a folder\n", stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  return 2;
}

}  // namespace inertia::test
