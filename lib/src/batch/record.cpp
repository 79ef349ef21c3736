#include "batch/record.hpp"

#include <exception>
#include <filesystem>
#include <new>
#include <optional>
#include <system_error>
#include <utility>
#include <variant>

#include <inertia/analyze_file.hpp>
#include <inertia/report.hpp>

#include "assembly_io/any_input.hpp"
#include "batch/table_page.hpp"
#include "report/bodies_page.hpp"
#include "write/failure.hpp"

namespace inertia::batch {
namespace {

Analysis analyze_named(const std::string& name, const Options& options, Files& files) {
  if (name == "-") return analyze_content(read_standard_input(), "standard input", options, files);
  return analyze_file_in(name, options, files);
}

std::vector<ModelBody> bodies_named(const std::string& name, const Options& options, Files& files) {
  if (name == "-")
    return bodies_in_content(read_standard_input(), "standard input", options, files);
  return analyze_bodies_in(name, options, files);
}

bool can_be_read_again(const std::string& name) {
  std::error_code ignored;
  return name != "-" && std::filesystem::is_regular_file(name, ignored);
}

// Fills in `stamps` even if it throws.
template <class Result>
Result analyze_steadily(Result (*analyze)(const std::string&, const Options&, Files&),
                        const Input& input, const Options& options, Stamps& stamps) {
  if (input.error) throw Error(*input.error);
  for (bool is_retry = false;; is_retry = true) {
    Files files;
    std::optional<Result> analysis;
    std::exception_ptr fault;
    try {
      analysis = analyze(input.name, options, files);
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
    stamps = files.stamps();
    const std::optional<std::string> unsteady = files.unsteady_file();
    if (!unsteady && analysis) return std::move(*analysis);
    if (!unsteady) std::rethrow_exception(fault);
    if (is_retry || !can_be_read_again(input.name)) {
      throw Error(ErrorCode::cannot_read, (unsteady == input.name ? "the file" : *unsteady) +
                                              " changed or became unreadable while it was read");
    }
  }
}

std::vector<std::string> paths_of(const Stamps& stamps) {
  std::vector<std::string> paths;
  paths.reserve(stamps.size());
  for (const auto& stamp : stamps) paths.push_back(stamp.path);
  return paths;
}

Record failure_record(const Failure& failure, const Job& job) {
  return {.file = failure.file,
          .error_code = failure.code,
          .text = render(failure, job.style),
          .messages = {message_of(failure, job.style.spelling)},
          .page = job.page == PagePart::row ? table_row(failure, job) : ""};
}

Record result_record(const MeshResult& result, const Job& job) {
  const std::vector<std::string> failed =
      failed_checks(result.analysis, job.strict, job.options.max_error);
  Record record{.file = result.file,
                .status = std::string(to_string(result.analysis.status)),
                .check_failed = !failed.empty(),
                .text = render(result, job.style),
                .surface = result.analysis.surface};
  const auto add_messages = [&](const std::vector<std::string>& sentences) {
    for (const std::string& sentence : sentences)
      record.messages.push_back(title_of(result.file, result.analysis.body) + ": " +
                                respell_options(sentence, job.style.spelling));
  };
  // Whoever sends a block straight to a file does not see its comments.
  if (const auto block = block_format(job.style.format)) {
    add_messages(caveats(result.analysis));
    add_messages(block_caveats(result.analysis.properties, *block));
  }
  add_messages(failed);
  if (job.page == PagePart::row) record.page = table_row(result, job);
  if (job.page == PagePart::whole && !job.bodies)
    record.page = report::model_page(result, job.style.spelling, job.style.units);
  return record;
}

report::BodyOutcome outcome_of_body(const std::string& file, ModelBody body, const Job& job) {
  if (!body.analysis) {
    Failure failure = failure_of(file, body.error.value());
    failure.body = body.name;
    return {body.pose, failure};
  }
  const Answer answer = answer_query(job.query, body.analysis->properties);
  std::vector<std::string> failed =
      failed_checks(*body.analysis, job.strict, job.options.max_error);
  return {body.pose, MeshResult{file, std::move(*body.analysis), answer}, std::move(failed)};
}

Record bodies_record(const std::string& file, std::vector<ModelBody> bodies, const Job& job) {
  if (job.options.surface && bodies.size() > 1) {
    throw Error(ErrorCode::invalid_argument,
                "`write_solid` takes one body; choose it with `only`, or leave out `bodies`");
  }
  const Format format = job.style.format;
  const bool is_spaced = format != Format::json && format != Format::csv && format != Format::gltf;
  Record all{.file = file};
  std::optional<Status> worst;
  std::vector<report::BodyOutcome> shown;
  for (ModelBody& body : bodies) {
    if (body.analysis) worst = std::max(worst, std::optional(body.analysis->status));
    report::BodyOutcome placed = outcome_of_body(file, std::move(body), job);
    const auto* result = std::get_if<MeshResult>(&placed.outcome);
    Record one = result != nullptr ? result_record(*result, job)
                                   : failure_record(std::get<Failure>(placed.outcome), job);
    if (job.page == PagePart::whole) shown.push_back(std::move(placed));
    if (all.error_code.empty()) all.error_code = one.error_code;
    all.check_failed = all.check_failed || one.check_failed;
    all.text += (is_spaced && !all.text.empty() ? "\n" : "") + one.text;
    all.messages.insert(all.messages.end(), one.messages.begin(), one.messages.end());
    all.page += (all.page.empty() ? "" : "\n") + one.page;
    all.surface = std::move(one.surface);
  }
  if (worst) all.status = to_string(*worst);
  if (job.page == PagePart::whole)
    all.page = report::bodies_page(file, std::move(shown), job.style);
  return all;
}

// Whatever goes wrong with one input must not stop the others.
Record try_input(const Input& input, const Job& job, Stamps& stamps) try {
  Options options = job.options;
  options.preview = job.page == PagePart::whole;
  if (job.bodies)
    return bodies_record(input.name, analyze_steadily(bodies_named, input, options, stamps), job);
  MeshResult result{input.name, analyze_steadily(analyze_named, input, options, stamps)};
  result.answer = answer_query(job.query, result.analysis.properties);
  return result_record(result, job);
} catch (const Error& error) {
  return failure_record(failure_of(input.name, error), job);
} catch (const std::bad_alloc&) {
  return failure_record(failure_of(input.name, Error(ErrorCode::out_of_range, "out of memory")),
                        job);
} catch (const std::exception& error) {
  return failure_record(
      {input.name, "internal_error", input.name + ": internal error: " + error.what()}, job);
}

}  // namespace

Analysis analyze_input(const Input& input, const Options& options,
                       std::vector<std::string>& consulted) {
  Stamps stamps;
  Analysis analysis = analyze_steadily(analyze_named, input, options, stamps);
  consulted = paths_of(stamps);
  return analysis;
}

StampedRecord stamped_record_of(const Input& input, const Job& job) {
  Stamps stamps;
  Record record = try_input(input, job, stamps);
  record.consulted = paths_of(stamps);
  return {std::move(record), std::move(stamps)};
}

Record record_of(const Input& input, const Job& job) {
  return stamped_record_of(input, job).record;
}

}  // namespace inertia::batch
