#include "batch/outcome.hpp"

#include <exception>
#include <filesystem>
#include <new>
#include <optional>
#include <system_error>
#include <utility>

#include <inertia/analyze_file.hpp>

#include "assembly/any_input.hpp"
#include "io/input_file.hpp"

namespace inertia::batch {
namespace {

Analysis analyze_named(const std::string& name, const Options& options) {
  if (name == "-") return analyze_content(read_standard_input(), "standard input", options);
  reading::FileWatch::note(name);
  return analyze_file(name, options);
}

bool can_be_read_again(const std::string& name) {
  std::error_code ignored;
  return name != "-" && std::filesystem::is_regular_file(name, ignored);
}

}  // namespace

Analysis analyze_input(const Input& input, const Options& options, Stamps& stamps) {
  if (input.error) throw Error(*input.error);
  for (bool is_retry = false;; is_retry = true) {
    const reading::FileWatch watch;
    std::optional<Analysis> analysis;
    std::exception_ptr fault;
    try {
      analysis = analyze_named(input.name, options);
    } catch (const std::exception&) {
      fault = std::current_exception();
    }
    stamps = watch.stamps();
    const std::optional<std::string> unsteady = watch.unsteady_file();
    if (!unsteady && analysis) return std::move(*analysis);
    if (!unsteady) std::rethrow_exception(fault);
    if (is_retry || !can_be_read_again(input.name)) {
      throw Error(ErrorCode::cannot_read, (unsteady == input.name ? "the file" : *unsteady) +
                                              " changed or became unreadable while it was read");
    }
  }
}

Outcome try_input(const Input& input, const Options& options, const Query& query, Stamps& stamps) {
  try {
    Analysis analysis = analyze_input(input, options, stamps);
    const Answer answer = answer_query(query, analysis.properties);
    return MeshResult{input.name, std::move(analysis), answer};
  } catch (const Error& error) {
    return failure_of(input.name, error);
  } catch (const std::bad_alloc&) {
    return failure_of(input.name, Error(ErrorCode::out_of_range, "out of memory"));
  } catch (const std::exception& error) {
    return Failure{input.name, "internal_error", input.name + ": internal error: " + error.what()};
  }
}

Outcome try_input(const Input& input, const Options& options, const Query& query) {
  Stamps unused;
  return try_input(input, options, query, unused);
}

}  // namespace inertia::batch
