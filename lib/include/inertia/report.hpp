#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include <inertia/scene_file.hpp>
#include <inertia/write.hpp>

// Pages to look at, each one HTML file that works offline: see docs/reports.md.
namespace inertia::report {

/// Whether the library was built with the pages' script. If not, making a page throws Error.
bool is_available();

/// Throws Error unless the analysis was made with Options::preview.
std::string model_page(MeshResult result, OptionSpelling spelling = OptionSpelling::library,
                       const ShownUnits& units = {});
std::string verification_page(std::span<const ShapeVerification> shapes);

/// The page for a simulation: evenly spaced frames, as many as fit, with the first and the last.
class MotionPage {
 public:
  /// The scene was loaded with previews. `notes` are shown as they are.
  MotionPage(const std::string& title, const SceneFile& file, std::span<const std::string> notes);
  ~MotionPage();

  /// To be called for each step, from 0.
  void add(std::uint64_t step, double time, std::span<const SceneBody> bodies);
  std::string html(const ShownUnits& units = {}) const;

 private:
  struct Frames;
  std::unique_ptr<Frames> frames_;
};

}  // namespace inertia::report
