#include "mesh_io/step.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/name_choice.hpp"
#include "io/encoding.hpp"
#include "io/text.hpp"
#include "mesh_io/cad_model.hpp"
#include "mesh_io/step_stated.hpp"

namespace inertia::reading {
namespace {

constexpr std::string_view step_start = "ISO-10303-21";
constexpr std::size_t most_cad_nodes = 200'000;
constexpr int deepest_cad_node = 64;

/// From its first keyword to its last. Throws if it is cut off.
std::string_view exchange_structure(std::string_view text) {
  constexpr std::string_view last_keyword = "END-ISO-10303-21";
  const std::size_t end = text.rfind(last_keyword);
  if (end == std::string_view::npos) {
    const std::string_view rest = without_padding(text);
    throw Error(ErrorCode::malformed,
                "the STEP file is cut off: it ends without 'END-ISO-10303-21;'", {},
                line_at(text, rest.data() + rest.size()));
  }
  return text.substr(0, end + last_keyword.size());
}

Cloud cloud_of_moments(const step::Moments& sums, const step::Point& origin, double unit,
                       int dimension) {
  const Eigen::Map<const Eigen::Matrix4d> moments(sums.data());
  const double weight = moments(3, 3);
  if (!(weight > 0)) return {};
  const Vector3 mean = moments.col(3).head<3>() / weight;
  const Matrix3 scatter = moments.topLeftCorner<3, 3>() - weight * mean * mean.transpose();
  const double size = std::pow(unit, dimension);
  return {weight / size, (Vector3(origin.data()) + mean) / unit, scatter / (size * unit * unit)};
}

/// `unit` is in millimetres.
CadBody cad_body_of(step::Body body, double unit) {
  const step::BodyValues& values = body.values;
  step::Moments within_chords = values.volume;
  for (std::size_t i = 0; i < within_chords.size(); ++i)
    within_chords[i] -= values.beyond_chords[i];
  const double cube = unit * unit * unit;
  CadBody made{.kind = values.kind,
               .volume = cloud_of_moments(values.volume, values.origin, unit, 3),
               .area = cloud_of_moments(values.area, values.origin, unit, 2),
               .bounds = {Vector3(Vector3(values.low.data()) / unit),
                          Vector3(Vector3(values.high.data()) / unit)},
               .doubt = values.doubt / cube,
               .faces = {{}, std::move(body.corners)},
               .sags = std::move(body.sags),
               .within_chords = cloud_of_moments(within_chords, values.origin, unit, 3),
               .between_chords = values.between_chords / cube,
               .untessellated = values.untessellated / cube};
  for (const step::Point& point : body.vertices)
    made.faces.vertices.emplace_back(Vector3(point.data()) / unit);
  for (float& sag : made.sags) sag /= static_cast<float>(unit);
  return made;
}

/// Reads the files again for a finer tessellation, once for each fineness.
class FinerBodies {
 public:
  FinerBodies(std::vector<std::string> texts, double unit, std::size_t count)
      : texts_(std::move(texts)), unit_(unit), count_(count) {}

  CadBodies at(double fineness) {
    const std::scoped_lock lock(mutex_);
    if (known_.contains(fineness)) return known_[fineness];
    std::vector<CadBody> bodies;
    for (const std::string& text : texts_) {
      const std::string answer = run_module(step_module, text, {fmt::format("{}", fineness)});
      for (step::Body& body : step::get_answer(wire::Reader(answer)).bodies)
        bodies.push_back(cad_body_of(std::move(body), unit_));
    }
    if (bodies.size() != count_)
      throw Error(ErrorCode::malformed, "Open CASCADE could not tessellate every solid finely");
    return known_[fineness] = std::make_shared<const std::vector<CadBody>>(std::move(bodies));
  }

 private:
  std::vector<std::string> texts_;
  double unit_;
  std::size_t count_;
  std::mutex mutex_;
  std::map<double, CadBodies> known_;
};

/// Writes out every use of the products of a file, and of the files that it refers to.
class StepReader {
 public:
  explicit StepReader(const Input& input) : input_(input) {}

  Mesh read() && {
    const File& file = load({}, input_.content);
    add_node(file, file.answer.products.size() - 1, {}, 0);
    std::vector<Index> leaves;
    for (Index n = 0; n < model_.nodes.size(); ++n) {
      if (model_.nodes[n].body != no_index) leaves.push_back(n);
    }
    if (leaves.empty()) refuse_no_faces();
    Mesh mesh = mesh_of_bodies(model_, leaves, bodies_);
    mesh.units = unit_;
    if (file.answer.unit == 0) {
      mesh.findings.push_back(
          {"unit_missing", "the STEP file states no unit of length, so millimetres were taken"});
    }
    if (auto finding = compare_with_stated(stated_, bodies_, metres_per(unit_), model_.nodes))
      mesh.findings.push_back(std::move(*finding));
    note_losses(mesh);
    const auto finer =
        std::make_shared<FinerBodies>(std::move(texts_), millimetres(), bodies_.size());
    model_.finer = [finer](double fineness) { return finer->at(fineness); };
    model_.bodies = std::make_shared<const std::vector<CadBody>>(std::move(bodies_));
    mesh.cad = std::make_shared<const CadModel>(std::move(model_));
    return mesh;
  }

 private:
  struct File {
    std::filesystem::path name;
    step::Answer answer;
    std::size_t first_body;
    std::size_t first_product;
  };

  double millimetres() const { return metres_per(unit_) / metres_per(Unit::millimetre); }

  const File& load(const std::filesystem::path& name, std::string_view text) {
    texts_.push_back(std::string(exchange_structure(text)) + ";\n");
    step::Answer answer = step::get_answer(wire::Reader(run_module(step_module, texts_.back())));
    for (const Unit unit :
         {Unit::metre, Unit::centimetre, Unit::micrometre, Unit::inch, Unit::foot}) {
      if (files_.empty() && std::abs(answer.unit / metres_per(unit) - 1) < 1e-6) unit_ = unit;
    }
    for (const char* kind : {"TESSELLATED_SOLID", "TESSELLATED_SHELL"})
      holds_triangles_ = holds_triangles_ || text.find(kind) != std::string_view::npos;
    const std::size_t first_body = bodies_.size();
    for (step::Body& body : answer.bodies)
      bodies_.push_back(cad_body_of(std::move(body), millimetres()));
    lost_ += answer.lost;
    const std::size_t first_product = std::exchange(products_, products_ + answer.products.size());
    return files_[name] = {name, std::move(answer), first_body, first_product};
  }

  const File& referred_to(const File& from, const std::string& given) {
    // Programs write the path that the part had on their own machine.
    const std::filesystem::path name = given.substr(given.find_last_of("/\\") + 1);
    std::string relative = given;
    std::ranges::replace(relative, '\\', '/');
    const bool is_below = !relative.starts_with('/') && relative.find(':') == std::string::npos;
    const std::filesystem::path file =
        (from.name.parent_path() / (is_below ? std::filesystem::path(relative) : name))
            .lexically_normal();
    if (const auto known = files_.find(file); known != files_.end()) return known->second;
    if (!input_.open) {
      throw Error(ErrorCode::cannot_read,
                  fmt::format("a part is in the file {}, so the STEP assembly must be named as a "
                              "file too",
                              quoted_name(given)));
    }
    std::string uri;
    for (const char c : file.string()) uri += c == '%' ? std::string("%25") : std::string(1, c);
    const std::string_view content = input_.open(uri);
    try {
      std::string storage;
      return load(file, decode_text(content, storage));
    } catch (const Error& error) {
      throw Error(
          error.code(),
          fmt::format("a part of this STEP assembly is in the file {}: {}{}", quoted_name(given),
                      error.line() > 0 ? fmt::format("line {}: ", error.line()) : "",
                      error.cause()));
    }
  }

  void check_limits(int depth) const {
    if (model_.nodes.size() > most_cad_nodes || depth > deepest_cad_node) {
      throw Error(ErrorCode::out_of_range,
                  fmt::format("the STEP assembly is past the limits of {} uses of products and "
                              "solids, and of {} levels",
                              most_cad_nodes, deepest_cad_node));
    }
  }

  /// `node` has its parent, its placement and the density from above.
  void add_node(const File& file, std::size_t index, CadNode node, int depth) {
    check_limits(depth);
    const step::Product& product = file.answer.products[index];
    node.name = product.name;
    node.product = static_cast<Index>(file.first_product + index);
    const auto number = static_cast<Index>(model_.nodes.size());
    model_.nodes.push_back(std::move(node));
    add_content(file, product, number, depth);
  }

  void add_content(const File& file, const step::Product& product, Index number, int depth) {
    if (product.stated.density > 0) model_.nodes[number].density = product.stated.density;
    if (product.stated.volume > 0) {
      const double unit = millimetres();
      stated_.push_back({number, product.stated.volume / (unit * unit * unit)});
      if (product.stated.has_centroid)
        stated_.back().centroid = Vector3(product.stated.centroid.data()) / unit;
    }
    if (!product.file.empty()) {
      // The one product of that file is this very one.
      const File& other = referred_to(file, product.file);
      if (!within_.insert(&other).second) {
        throw Error(ErrorCode::malformed,
                    fmt::format("the STEP file {} is a part of itself", quoted_name(product.file)));
      }
      check_limits(depth);
      const step::Product& whole = other.answer.products.back();
      const bool is_one = whole.uses.size() == 1 && !whole.uses.front().is_body;
      add_content(other, is_one ? other.answer.products[whole.uses.front().index] : whole, number,
                  depth + 1);
      within_.erase(&other);
    } else if (product.uses.empty() && (depth > 1 || holds_triangles_)) {
      // One that is a part of nothing may stand for a material.
      without_shape_.insert(model_.nodes[number].name);
    }
    for (std::size_t u = 0; u < product.uses.size(); ++u) {
      const step::Use& use = product.uses[u];
      CadNode inner{.parent = number,
                    .placement = model_.nodes[number].placement * placement_of(use),
                    .in_parent = placement_of(use),
                    .density = model_.nodes[number].density};
      if (!use.is_body) {
        add_node(file, use.index, std::move(inner), depth + 1);
        continue;
      }
      // Most programs give each solid a name that says nothing.
      if (product.uses.size() > 1 && product.body_names[u] != "NONE")
        inner.name = product.body_names[u];
      inner.body = static_cast<Index>(file.first_body + use.index);
      model_.nodes.push_back(std::move(inner));
    }
  }

  CadPlacement placement_of(const step::Use& use) const {
    CadPlacement placement = CadPlacement::Identity();
    placement.matrix().topRows<3>() =
        Eigen::Map<const Eigen::Matrix<double, 3, 4, Eigen::RowMajor>>(use.placement.data());
    placement.translation() /= millimetres();
    return placement;
  }

  [[noreturn]] void refuse_no_faces() const {
    if (holds_triangles_) {
      throw Error(ErrorCode::unsupported_format,
                  "the STEP file holds only triangles (AP242 tessellated geometry), which are not "
                  "read; export it with its exact geometry, or as a mesh");
    }
    throw Error(lost_ > 0 ? ErrorCode::malformed : ErrorCode::no_solid,
                lost_ > 0 ? "Open CASCADE could make nothing of the STEP file's solids"
                          : "the STEP file has no solids and no surfaces");
  }

  void note_losses(Mesh& mesh) const {
    if (lost_ > 0) {
      mesh.findings.push_back({"unread_geometry",
                               fmt::format("{} of the file's solids, faces and placements could "
                                           "not be read; the error limit does not cover that",
                                           lost_),
                               lost_});
    }
    if (!without_shape_.empty()) {
      mesh.findings.push_back(
          {"empty_parts",
           fmt::format("{} ha{} no solids or surfaces{}, and so no mass",
                       some_names(without_shape_), without_shape_.size() == 1 ? "s" : "ve",
                       holds_triangles_ ? " but triangles, which are not read" : ""),
           without_shape_.size()});
    }
    mesh.incomplete = lost_ > 0 || (!without_shape_.empty() && holds_triangles_);
  }

  const Input& input_;
  Unit unit_ = Unit::millimetre;
  std::map<std::filesystem::path, File> files_;
  /// The files whose products are being written out.
  std::set<const File*> within_;
  std::vector<std::string> texts_;
  std::vector<CadBody> bodies_;
  std::size_t products_ = 0;
  CadModel model_;
  std::vector<StatedShape> stated_;
  std::uint64_t lost_ = 0;
  NameSet without_shape_;
  bool holds_triangles_ = false;
};

}  // namespace

bool begins_as_step(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    const std::size_t end = text.starts_with("/*") ? text.find("*/") : std::string_view::npos;
    if (end == std::string_view::npos) return text.starts_with(step_start);
    text.remove_prefix(end + 2);
  }
}

Mesh read_step(const Input& input) { return StepReader(input).read(); }

}  // namespace inertia::reading
