#include <inertia/bake.hpp>

#include <zlib.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>
#include <set>
#include <system_error>
#include <utility>

#include <fmt/core.h>

#include <inertia/mesh_io.hpp>
#include <inertia/output_file.hpp>
#include <inertia/output_guard.hpp>
#include <inertia/write.hpp>

#include "batch/file_kinds.hpp"
#include "batch/search.hpp"
#include "core/name_choice.hpp"
#include "io/output_file.hpp"
#include "io/text.hpp"
#include "write/gltf_file.hpp"

namespace inertia {
namespace {

namespace fs = std::filesystem;

/// Absolute, and behind the links that are there.
fs::path real_path(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::absolute(file.empty() ? "." : file, error);
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole.lexically_normal() : real;
}

bool is_below(const fs::path& file, const fs::path& folder) {
  const fs::path relative = real_path(file).lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

/// Never throws, unlike fs::status.
fs::file_status status_of(const fs::path& file) {
  std::error_code ignored;
  return fs::status(file, ignored);
}

/// As the reader takes a buffer's.
fs::path path_of_uri(const std::string& uri, const fs::path& model) {
  std::string name = reading::percent_decoded(uri);
  std::ranges::replace(name, '\\', '/');
  return model.parent_path() / fs::path(name).lexically_normal();
}

std::string uri_of_path(const fs::path& path) {
  std::string uri;
  for (const char c : path.string()) {
    const bool is_plain = reading::is_letter(c) || reading::is_digit(c) ||
                          std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

void create_folder_of(const fs::path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error)
    throw Error(ErrorCode::cannot_write, "cannot write: " + error.message(), file.string());
}

/// Null unless the file is a glTF 2 model.
std::unique_ptr<GltfFile> gltf_at(const fs::path& file) try {
  if (!fs::is_regular_file(status_of(file))) return nullptr;
  return std::make_unique<GltfFile>(Files().read(file));
} catch (const Error&) {
  return nullptr;
}

/// Beside each copy lies a mark with its fingerprint. A file that lacks it, or no longer fits it,
/// is the user's.
fs::path mark_of(const fs::path& copy) {
  return copy.parent_path() / ('.' + copy.filename().string() + ".inertia-copy");
}

std::string fingerprint(const std::string& content) {
  const auto* bytes = reinterpret_cast<const Bytef*>(content.data());
  return fmt::format("{} {:08x}\n", content.size(), ::crc32_z(0, bytes, content.size()));
}

bool is_marked_copy(const fs::path& file) {
  return fs::is_regular_file(status_of(mark_of(file))) &&
         Files().read(mark_of(file)) == fingerprint(Files().read(file));
}

struct BakeJob {
  fs::path model;
  fs::path output;
  /// Files are copied only from below the first, and only to below the second.
  fs::path from_folder;
  fs::path to_folder;
  /// Why there is no model.
  std::optional<Error> error;

  bool is_in_place() const { return real_path(model) == real_path(output); }
};

class Baker {
 public:
  Baker(const std::vector<BakeJob>& jobs, const BakeOptions& options)
      : jobs_(jobs), options_(options) {
    if (options.analysis.up) {
      throw Error(ErrorCode::invalid_argument,
                  "`up` is not for baking: the values must be in the model's own axes");
    }
  }

  BakedModel bake(const BakeJob& job) try {
    BakedModel result{.input = job.model.string(), .output = job.output.string()};
    if (job.error) throw Error(*job.error);
    Files files;
    const fs::file_type type = files.type(job.model);
    if (type != fs::file_type::regular && fs::exists(fs::file_status(type)))
      throw Error(ErrorCode::cannot_read, "not a regular file");
    const std::unique_ptr<GltfFile> model = read_gltf_file(job.model, files);
    check_output(job, *model);
    const Resources resources = resources_of(job, *model, result);
    result.bodies = analyze_bodies_in(job.model, options_.analysis, files);
    if (!passes_checks(result)) return result;
    const std::string content = model->baked(result.bodies, resources.new_uris, result.notes);
    if (const auto unsteady = files.unsteady_file())
      throw Error(ErrorCode::cannot_read, *unsteady + " changed while it was read");
    if (!job.is_in_place() || content != model->content()) write(job, content, resources);
    result.written = true;
    return result;
  } catch (const Error& error) {
    if (!error.file().empty()) throw;
    throw Error(error.code(), error.cause(), job.model.string(), error.line());
  }

 private:
  struct Resources {
    /// From where, by where to.
    std::map<fs::path, fs::path> copies;
    std::map<std::string, std::string> new_uris;
  };

  static std::unique_ptr<GltfFile> read_gltf_file(const fs::path& file, Files& files) {
    std::string content = files.read(file);
    try {
      return std::make_unique<GltfFile>(std::move(content));
    } catch (const Error&) {
      // The reader knows better what is wrong with a file that cannot be read at all.
      read_mesh(file, {.files = &files});
      throw;
    }
  }

  static void check_output(const BakeJob& job, const GltfFile& model) {
    if (job.is_in_place()) return;
    if (!gltf_at(job.output)) protect_model(job.output);
    const std::string_view fitting = model.is_binary() ? ".glb" : ".gltf";
    const bool is_named_as_model = batch::has_extension(job.output, batch::mesh_extensions) ||
                                   batch::has_extension(job.output, batch::foreign_extensions);
    if (is_named_as_model && job.output.extension() != job.model.extension() &&
        !batch::has_extension(job.output, {&fitting, 1})) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("baking keeps the format, so name the output {} and not {}", fitting,
                              job.output.filename().string()));
    }
  }

  Resources resources_of(const BakeJob& job, const GltfFile& model, BakedModel& result) {
    Resources resources;
    result.sources = {result.input};
    for (const std::string& uri : model.relative_uris()) {
      const fs::path from = path_of_uri(uri, job.model);
      const fs::path to = path_of_uri(uri, job.output);
      if (!fs::is_regular_file(status_of(from))) {
        result.notes.push_back("it refers to " + quoted_name(uri) + ", which is missing");
        continue;
      }
      result.sources.push_back(from.string());
      if (real_path(from) == real_path(job.output) || real_path(to) == real_path(job.output)) {
        throw Error(ErrorCode::invalid_argument,
                    "the output would take the place of the model's " + quoted_name(uri));
      }
      if (real_path(from) == real_path(to) || !replaced_by_output(job.output)) continue;
      const bool is_own =
          is_below(from, job.from_folder) || is_below(from, real_path(job.model).parent_path());
      if (is_own && is_below(to, job.to_folder)) {
        result.copies.push_back(to.string());
        if (needs_copy(from, to)) resources.copies[to] = from;
      } else {
        resources.new_uris[uri] =
            uri_of_path(real_path(from).lexically_relative(real_path(job.output.parent_path())));
      }
    }
    return resources;
  }

  /// Throws rather than have a file replaced that is not known to be a copy of ours.
  bool needs_copy(const fs::path& from, const fs::path& to) {
    const fs::path place = real_path(to);
    const fs::path& first = copied_from_.try_emplace(place, real_path(from)).first->second;
    if (!fs::exists(status_of(to))) return true;
    const bool is_file = fs::is_regular_file(status_of(to));
    if (is_file && Files().read(from) == Files().read(to)) return false;
    if (is_file && first == real_path(from) &&
        (options_.overwrite || (is_marked_copy(to) && serves_earlier_output(place))))
      return true;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("a copy of {} would overwrite {}, which is another file; bake to "
                            "another folder{}",
                            from.string(), to.string(),
                            is_file && first == real_path(from) ? ", or use `overwrite`" : ""));
  }

  /// A copy that serves only models which this run does not replace has to stay.
  bool serves_earlier_output(const fs::path& place) {
    if (!earlier_files_) {
      earlier_files_.emplace();
      for (const BakeJob& job : jobs_) {
        const auto earlier = job.is_in_place() ? nullptr : gltf_at(job.output);
        if (!earlier || !earlier->is_baked()) continue;
        for (const std::string& uri : earlier->relative_uris())
          earlier_files_->insert(real_path(path_of_uri(uri, job.output)));
      }
    }
    return earlier_files_->contains(place);
  }

  bool passes_checks(BakedModel& result) const {
    bool has_result = false;
    for (const ModelBody& body : result.bodies) {
      if (!body.analysis) continue;
      has_result = true;
      for (const std::string& sentence :
           failed_checks(*body.analysis, options_.strict, options_.analysis.max_error))
        result.failed_checks.push_back(quoted_name(body.name) + ": " + sentence);
    }
    return has_result && result.failed_checks.empty();
  }

  /// The model appears last, and only its renaming is left to fail once other files are touched.
  static void write(const BakeJob& job, const std::string& content, const Resources& resources) {
    create_folder_of(job.output);
    OutputFile output(job.output);
    output.write(content);
    for (const auto& [to, from] : resources.copies) {
      create_folder_of(to);
      const std::string bytes = Files().read(from);
      write_file_atomically(to, bytes);
      write_file_atomically(mark_of(to), fingerprint(bytes));
    }
    output.commit();
  }

  const std::vector<BakeJob>& jobs_;
  const BakeOptions& options_;
  /// By real paths: the first file that was to go to each place.
  std::map<fs::path, fs::path> copied_from_;
  /// What the outputs of an earlier run refer to. Found when first needed.
  std::optional<std::set<fs::path>> earlier_files_;
};

BakeJob job_for_file(const fs::path& model, const fs::path& output) {
  return {model, output, model.parent_path(), output.parent_path()};
}

void add_jobs_in_folder(const std::string& folder, const fs::path& output,
                        std::vector<BakeJob>& jobs, batch::PassedOver& passed_over) {
  constexpr auto gltf_extensions = std::to_array<std::string_view>({".gltf", ".glb"});
  const bool holds_output = is_below(output, folder) && !is_below(folder, output);
  const std::size_t before = jobs.size();
  batch::Search search(folder);
  while (std::optional<batch::Input> input = search.next()) {
    const fs::path model = input->name;
    if (holds_output && is_below(model, output)) continue;
    if (input->error ? input->name != folder : batch::has_extension(model, gltf_extensions)) {
      jobs.push_back(
          {model, output / model.lexically_relative(folder), folder, output, input->error});
    } else if (!input->error) {
      passed_over.add("only glTF can be baked", input->name);
    }
  }
  if (jobs.size() > before) return;
  jobs.push_back({folder, output / "", folder, output,
                  Error(ErrorCode::cannot_read, "no *.gltf or *.glb was found in the folder")});
}

/// Leaves out a job that is given twice.
void check_clashes(std::vector<BakeJob>& jobs) {
  std::set<fs::path> models;
  for (const BakeJob& job : jobs) models.insert(real_path(job.model));
  std::map<fs::path, fs::path> model_of;
  std::erase_if(jobs, [&](const BakeJob& job) {
    if (job.error) return false;
    if (!job.is_in_place() && models.contains(real_path(job.output))) {
      throw Error(ErrorCode::invalid_argument,
                  "the output would overwrite the input " + job.output.string());
    }
    const auto [other, is_new] = model_of.try_emplace(real_path(job.output), job.model);
    if (real_path(other->second) == real_path(job.model)) return !is_new;
    throw Error(ErrorCode::invalid_argument,
                fmt::format("both {} and {} would be baked to {}", other->second.string(),
                            job.model.string(), job.output.string()));
  });
}

}  // namespace

BakedModel bake(const fs::path& model, const fs::path& output, const BakeOptions& options) {
  const std::vector<BakeJob> jobs{job_for_file(model, output)};
  return Baker(jobs, options).bake(jobs.front());
}

std::vector<std::string> bake_all(std::span<const std::string> inputs, const fs::path& output,
                                  const BakeOptions& options,
                                  const std::function<void(const BakedModel&)>& take) {
  const auto is_folder = [](const fs::path& path) { return fs::is_directory(status_of(path)); };
  const bool into_folder = inputs.size() != 1 || is_folder(inputs.front()) || is_folder(output) ||
                           !output.has_filename();
  if (into_folder && !is_folder(output) &&
      (fs::exists(status_of(output)) || batch::has_extension(output, batch::mesh_extensions))) {
    throw Error(
        ErrorCode::invalid_argument,
        "for several models or a folder, the output is a folder, and not " + output.string());
  }
  std::vector<BakeJob> jobs;
  batch::PassedOver passed_over;
  for (const std::string& input : inputs) {
    if (is_folder(input)) {
      add_jobs_in_folder(input, output, jobs, passed_over);
    } else {
      jobs.push_back(
          job_for_file(input, into_folder ? output / fs::path(input).filename() : output));
    }
  }
  check_clashes(jobs);
  Baker baker(jobs, options);
  for (const BakeJob& job : jobs) {
    BakedModel result{.input = job.model.string(), .output = job.output.string()};
    try {
      result = baker.bake(job);
    } catch (const Error& error) {
      result.error = error;
    } catch (const std::bad_alloc&) {
      result.error = Error(ErrorCode::out_of_range, "out of memory", result.input);
    }
    take(result);
  }
  return passed_over.sentences();
}

}  // namespace inertia
