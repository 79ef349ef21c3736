#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include <inertia/inertia.h>
#include <inertia/error.hpp>

// What every function of the C interface does at its edge.

namespace inertia::c_api {

/// A field or a flag of a later version was set.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The code of the exception that is being handled. Its words go into `error`, unless that is null.
inertia_code report_exception(inertia_error* error) noexcept;

template <class Work>
inertia_code guarded(inertia_error* error, const Work& work) noexcept {
  try {
    work();
  } catch (...) {
    return report_exception(error);
  }
  if (error != nullptr) error->message[0] = '\0';
  return INERTIA_OK;
}

/// Throws Error for a null pointer.
template <class Value>
Value* required(Value* pointer, const char* name) {
  if (pointer != nullptr) return pointer;
  throw Error(ErrorCode::invalid_argument, std::string("`") + name + "` is null");
}

/// A caller's struct that begins with its size, and may be of an earlier or a later version.
class SizedStruct {
 public:
  /// Throws Error if it is null, or if no version has its size. `first_size` is that of the first.
  SizedStruct(const void* given, std::size_t first_size, const char* name);

  /// With zeros for the fields that it lacks. Throws Unsupported if it sets any that we lack.
  template <class Struct>
  Struct read() const {
    Struct ours{};
    read_into(&ours, sizeof ours);
    return ours;
  }

  /// Fills in `given` but for its size, with zeros for the fields that we lack.
  template <class Struct>
  void write(const Struct& ours, Struct* given) const {
    write_from(&ours, sizeof ours, given);
  }

 private:
  void read_into(void* ours, std::size_t our_size) const;
  void write_from(const void* ours, std::size_t our_size, void* given) const;

  const char* given_;
  const char* name_;
  std::size_t size_ = 0;
};

}  // namespace inertia::c_api
