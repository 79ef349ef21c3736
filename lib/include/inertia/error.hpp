#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <inertia/types.hpp>

namespace inertia {

/// Later versions may add codes.
enum class ErrorCode {
  invalid_argument,    ///< An option or argument has a value that makes no sense.
  cannot_read,         ///< The file is missing, or the system refused to read it.
  cannot_write,        ///< The output could not be written.
  unsupported_format,  ///< The content is in no format that can be read.
  malformed,           ///< The content breaks its format's rules, or is cut short.
  out_of_range,        ///< A size, count or result is past a stated limit.
  no_solid,            ///< The mesh encloses no solid.
  impossible_body,     ///< No real body has these mass properties.
};

/// The enumerator's name, as in the JSON output.
std::string_view to_string(ErrorCode code);

/// What all bad input throws. `what()` is "FILE:LINE: CAUSE", less the parts not known.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, std::string cause, std::string file = {}, std::size_t line = 0);

  ErrorCode code() const noexcept { return code_; }
  const std::string& cause() const noexcept { return cause_; }
  /// Empty where no file is at fault.
  const std::string& file() const noexcept { return file_; }
  /// Counts from 1; 0 where no line is at fault.
  std::size_t line() const noexcept { return line_; }

 private:
  ErrorCode code_;
  std::string cause_;
  std::string file_;
  std::size_t line_;
};

/// Something that was wrong with an input but did not stop the work: what, where, and what was
/// done.
struct Finding {
  std::string code;     ///< For programs: "warped_faces". Codes keep their meaning.
  std::string message;  ///< For people. The wording may change.
  /// How many defects it stands for; 0 where there is nothing to count.
  std::size_t count = 0;
  /// How many metres the largest of them is across.
  std::optional<double> size;
  /// Where the largest few are, from the largest down, in the result's frame and in metres.
  std::vector<Bounds> places;
  /// How far they could move the result, in the measure of Analysis::relative_error.
  std::optional<double> effect;
};

}  // namespace inertia
