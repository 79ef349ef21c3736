#include "robot_io/fixed_files.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

namespace inertia::robot {
namespace {

class FileCopier {
 public:
  using Path = std::filesystem::path;

  FileCopier(const RobotFile& file, XmlEdits edits, const Path& output, RobotInputs& inputs)
      : file_(file),
        of_inertials_(edits),
        edits_(std::move(edits)),
        inputs_(inputs),
        folder_(output.empty() ? file.source->folder() : inputs.resolved(output.parent_path())),
        output_((output.empty() ? Path(file.source->name()) : output).filename()),
        taken_{output_} {
    std::set<std::pair<XmlElement, std::string_view>> seen;
    for (const PathUse& use : file.paths) {
      if (seen.emplace(use.element, use.attribute == own_text ? "" : use.attribute).second)
        uses_[&use.element.source()].push_back(&use);
    }
  }

  void run(FixedRobotFile& fixed) {
    const XmlSource& main = *file_.source;
    follow_includes(main, fixed.includes);
    if (edits_.touches(main)) fixed.content = main.bytes_with(edits_.of(main));
    fixed.hunks = diff_hunks(main.text(), of_inertials_.of(main));
    const bool strands =
        folder_ != main.folder() && std::ranges::any_of(file_.paths, [&](const PathUse& use) {
          return use.included == nullptr && use.base == main.folder();
        });
    if (strands) {
      fixed.fix.robot.findings.push_back(
          {"moved_from_meshes",
           "the output names its meshes as the input does, so it finds them "
           "only from the input's folder"});
    }
  }

 private:
  // Whether the name would be looked for in the wrong folder.
  bool is_lost(const PathUse& use, bool moved) const {
    return !use.base.empty() && use.base != folder_ &&
           (moved ||
            (use.base == file_.source->folder() && use.base != use.element.source().folder()));
  }

  void point(const PathUse& use, const Path& target) {
    // MJCF would look for an asset in its `meshdir`. Not every libsdformat takes a relative
    // include.
    const bool absolute =
        file_.format == RobotFormat::mjcf ? use.included == nullptr : use.base.empty();
    const Path name = absolute ? target : target.lexically_proximate(folder_);
    if (Path(use.element.text(use.attribute)).lexically_normal() != name)
      edits_.set(use.element, use.attribute, name.string());
  }

  // Whether the source has to be beside the output. If so, it has the edits that it needs there.
  bool follow_includes(const XmlSource& source, std::vector<FixedInclude>& copies) {
    const bool is_main = &source == file_.source;
    bool moves = is_main || edits_.touches(source);
    for (const PathUse* use : uses_[&source]) {
      if (use->included != nullptr)
        moves = !copy_of(*use, copies).empty() || is_lost(*use, false) || moves;
    }
    if (!moves) return false;
    for (const PathUse* use : uses_[&source]) {
      if (use->included != nullptr && !copies_[use->included].empty()) {
        point(*use, copies_[use->included]);
      } else if (is_lost(*use, true) &&
                 (use->included != nullptr || use->base != file_.source->folder())) {
        point(*use, inputs_.resolved(use->target));
      }
    }
    return true;
  }

  // Empty if the original will do.
  Path copy_of(const PathUse& use, std::vector<FixedInclude>& copies) {
    const XmlSource& source = *use.included;
    const auto [entry, is_new] = copies_.try_emplace(&source);
    if (!is_new || !follow_includes(source, copies)) return entry->second;
    std::string content = source.bytes_with(edits_.of(source));
    entry->second = folder_ / free_name(use, content);
    copies.push_back({source.name(), entry->second, std::move(content),
                      diff_hunks(source.text(), of_inertials_.of(source))});
    return entry->second;
  }

  // No file is ever replaced, but one from an earlier run with the same result is taken again.
  Path free_name(const PathUse& use, const std::string& content) {
    const Path original = use.included->name();
    const bool plain =
        Path(use.element.text(use.attribute)).lexically_normal() == original.filename();
    // Every SDF model has a model.sdf.
    const Path stem =
        original.stem() == "model" ? original.parent_path().filename() : original.stem();
    for (int attempt = plain ? 0 : 1;; ++attempt) {
      const Path name = attempt == 0
                            ? original.filename().string()
                            : fmt::format("{}.{}{}{}", output_.stem().string(), stem.string(),
                                          attempt == 1 ? "" : fmt::format(".{}", attempt),
                                          original.extension().string());
      if (taken_.contains(name)) continue;
      const std::filesystem::file_type type = inputs_.files().type(folder_ / name);
      const bool usable = type == std::filesystem::file_type::regular
                              ? inputs_.files().read(folder_ / name, content.size() + 1) == content
                              : type <= std::filesystem::file_type::none;
      if (usable) return *taken_.insert(name).first;
    }
  }

  const RobotFile& file_;
  XmlEdits of_inertials_;
  XmlEdits edits_;
  RobotInputs& inputs_;
  Path folder_;
  Path output_;
  std::set<Path> taken_;
  std::map<const XmlSource*, std::vector<const PathUse*>> uses_;
  std::map<const XmlSource*, Path> copies_;
};

}  // namespace

void make_fixed_files(const RobotFile& file, XmlEdits edits, const std::filesystem::path& output,
                      RobotInputs& inputs, FixedRobotFile& fixed) {
  FileCopier(file, std::move(edits), output, inputs).run(fixed);
}

}  // namespace inertia::robot
