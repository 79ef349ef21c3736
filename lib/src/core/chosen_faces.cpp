#include "core/chosen_faces.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/groups.hpp"

namespace inertia {
namespace {

/// Where ranges of a mesh's faces go when it is split.
class FaceRuns {
 public:
  FaceRuns(std::span<const Index> group_of_face, Index groups) {
    std::vector<Index> sizes(groups);
    for (Index f = 0; f < group_of_face.size(); ++f) {
      const Index group = group_of_face[f];
      if (group == no_index) continue;
      if (f == 0 || group_of_face[f - 1] != group) runs_.push_back({f, f, group, sizes[group]});
      ++runs_.back().end;
      ++sizes[group];
    }
  }

  /// For each group that gets some of these faces, the range that they have there.
  std::map<Index, std::pair<Index, Index>> split(Index begin, Index end) const {
    std::map<Index, std::pair<Index, Index>> ranges;
    for (auto run = std::ranges::upper_bound(runs_, begin, {}, &Run::end);
         run != runs_.end() && run->begin < end && begin < end; ++run) {
      const auto there = [&](Index f) {
        return run->begin_in_group + std::clamp(f, run->begin, run->end) - run->begin;
      };
      ranges.try_emplace(run->group, there(begin), 0).first->second.second = there(end);
    }
    return ranges;
  }

 private:
  struct Run {
    Index begin;
    Index end;
    Index group;
    Index begin_in_group;
  };
  std::vector<Run> runs_;
};

}  // namespace

Mesh described_as(Mesh faces, const Mesh& whole) {
  faces.units = whole.units;
  faces.source = whole.source;
  faces.findings = whole.findings;
  faces.up = whole.up;
  faces.incomplete = whole.incomplete;
  faces.print_settings = whole.print_settings;
  faces.cad = whole.cad;
  return faces;
}

std::vector<Mesh> split_faces(const Mesh& mesh, std::span<const Index> group_of_face,
                              Index groups) {
  std::vector<Mesh> meshes(groups);
  const Groups members(group_of_face.size(), groups, [&](Index f) { return group_of_face[f]; });
  // The last group that used each vertex, and its number there.
  std::vector<std::pair<Index, Index>> copies(mesh.vertices.size(), {no_index, 0});
  std::vector<Index> corners;
  for (Index group = 0; group < groups; ++group) {
    Mesh& part = meshes[group];
    for (const Index f : members[group]) {
      corners.clear();
      for (const Index vertex : mesh.face(f)) {
        if (copies[vertex].first != group) {
          copies[vertex] = {group, static_cast<Index>(part.vertices.size())};
          part.vertices.push_back(mesh.vertices[vertex]);
        }
        corners.push_back(copies[vertex].second);
      }
      part.add_face(corners);
    }
  }
  const FaceRuns runs(group_of_face, groups);
  const auto hand_on = [&](auto list) {
    for (const auto& item : mesh.*list) {
      for (const auto& [group, range] : runs.split(item.begin, item.end)) {
        auto& copy = (meshes[group].*list).emplace_back(item);
        copy.begin = range.first;
        copy.end = range.second;
      }
    }
  };
  hand_on(&Mesh::names);
  hand_on(&Mesh::negative_volumes);
  return meshes;
}

void ModelNames::add(const std::string& name, NamedFaces::Kind kind, bool is_shared) {
  if (name.empty()) return;
  (kind == NamedFaces::Kind::material ? materials : is_shared ? shared : own).insert(name);
}

void ModelNames::add(const Mesh& mesh) {
  for (const NamedFaces& faces : mesh.names) {
    if (faces.begin < faces.end) add(faces.name, faces.kind, faces.is_shared);
  }
}

NameSet ModelNames::all() const {
  NameSet names = own;
  names.insert(shared.begin(), shared.end());
  names.insert(materials.begin(), materials.end());
  return names;
}

Mesh chosen_faces(const Mesh& mesh, const NameChoice& choice, bool kept_above) {
  // By how many the names that keep a face, and those that drop it, outnumber the last face's.
  std::vector<int> keeping(mesh.face_count() + 1);
  std::vector<int> dropping(keeping.size());
  keeping[0] = kept_above || !choice.has_only() ? 1 : 0;
  for (const NamedFaces& faces : mesh.names) {
    const auto count = [&](std::vector<int>& steps, bool counts) {
      if (!counts || faces.kind == NamedFaces::Kind::material) return;
      ++steps[faces.begin];
      --steps[faces.end];
    };
    count(keeping, choice.keeps(faces.name, faces.is_shared));
    count(dropping, choice.drops(faces.name, faces.is_shared));
  }
  std::partial_sum(keeping.begin(), keeping.end(), keeping.begin());
  std::partial_sum(dropping.begin(), dropping.end(), dropping.begin());
  std::vector<Index> group_of_face(mesh.face_count());
  for (std::size_t f = 0; f < group_of_face.size(); ++f)
    group_of_face[f] = keeping[f] > 0 && dropping[f] == 0 ? 0 : no_index;
  return std::move(split_faces(mesh, group_of_face, 1).front());
}

Mesh chosen_faces(const Mesh& mesh, std::span<const std::string> only,
                  std::span<const std::string> exclude) {
  ModelNames names;
  names.add(mesh);
  Mesh faces = chosen_faces(mesh, NameChoice(only, exclude, names.own, names.shared), false);
  if (faces.corners.empty()) refuse_empty_choice();
  return described_as(std::move(faces), mesh);
}

void refuse_empty_choice() { throw Error(ErrorCode::no_solid, "`exclude` leaves no faces"); }

}  // namespace inertia
