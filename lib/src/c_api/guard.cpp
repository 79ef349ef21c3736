#include "c_api/guard.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <string_view>

#include <fmt/core.h>
#include <inertia/buffers.hpp>

#include "core/utf8.hpp"

namespace inertia::c_api {
namespace {

/// No version will come near this, so a larger size is one that was never set.
constexpr std::size_t largest_struct = 4096;

inertia_code code_of(SurfaceFault fault) {
  switch (fault) {
    case SurfaceFault::not_closed:
      return INERTIA_ERROR_NOT_CLOSED;
    case SurfaceFault::inside_out:
      return INERTIA_ERROR_INSIDE_OUT;
    case SurfaceFault::no_volume:
      return INERTIA_ERROR_NO_VOLUME;
    case SurfaceFault::duplicate_faces:
      return INERTIA_ERROR_DUPLICATE_FACES;
  }
  return INERTIA_ERROR_INTERNAL;
}

inertia_code code_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
      return INERTIA_ERROR_INVALID_ARGUMENT;
    case ErrorCode::malformed:
      return INERTIA_ERROR_MALFORMED;
    case ErrorCode::out_of_range:
      return INERTIA_ERROR_OUT_OF_RANGE;
    case ErrorCode::no_solid:
      return INERTIA_ERROR_NO_VOLUME;
    case ErrorCode::impossible_body:
      return INERTIA_ERROR_IMPOSSIBLE_BODY;
    default:
      return INERTIA_ERROR_INTERNAL;  // The rest are about files.
  }
}

/// Cuts a long message between characters.
inertia_code failure(inertia_code code, std::string_view message, inertia_error* error) noexcept {
  if (error == nullptr) return code;
  std::size_t length = std::min(message.size(), sizeof error->message - 1);
  while (length > 0 && length < message.size() && is_continuation_byte(message[length])) --length;
  *std::copy_n(message.begin(), length, error->message) = '\0';
  return code;
}

}  // namespace

inertia_code report_exception(inertia_error* error) noexcept {
  try {
    throw;
  } catch (const SurfaceError& fault) {
    return failure(code_of(fault.fault()), fault.what(), error);
  } catch (const Error& fault) {
    return failure(code_of(fault.code()), fault.what(), error);
  } catch (const Unsupported& fault) {
    return failure(INERTIA_ERROR_UNSUPPORTED, fault.what(), error);
  } catch (const std::bad_alloc&) {
    return failure(INERTIA_ERROR_OUT_OF_MEMORY, "out of memory", error);
  } catch (const std::exception& fault) {
    return failure(INERTIA_ERROR_INTERNAL, fault.what(), error);
  } catch (...) {
    return failure(INERTIA_ERROR_INTERNAL, "an unknown exception", error);
  }
}

SizedStruct::SizedStruct(const void* given, std::size_t first_size, const char* name)
    : given_(static_cast<const char*>(required(given, name))), name_(name) {
  std::memcpy(&size_, given, sizeof size_);
  if (size_ >= first_size && size_ <= largest_struct) return;
  throw Error(
      ErrorCode::invalid_argument,
      fmt::format("the struct_size of `{}` is {}: set it to the size of the struct", name, size_));
}

void SizedStruct::read_into(void* ours, std::size_t our_size) const {
  const std::size_t shared = std::min(size_, our_size);
  if (std::any_of(given_ + shared, given_ + size_, [](char byte) { return byte != 0; })) {
    throw Unsupported(fmt::format("`{}` sets a field that version {} of the library does not have",
                                  name_, inertia_version()));
  }
  std::memcpy(ours, given_, shared);
}

void SizedStruct::write_from(const void* ours, std::size_t our_size, void* given) const {
  std::memset(given, 0, size_);
  std::memcpy(given, ours, std::min(size_, our_size));
  std::memcpy(given, &size_, sizeof size_);
}

}  // namespace inertia::c_api

const char* inertia_version() { return INERTIA_VERSION; }

const char* inertia_code_name(inertia_code code) {
  static constexpr std::array names{"ok",
                                    "invalid_argument",
                                    "unsupported",
                                    "malformed",
                                    "out_of_range",
                                    "no_volume",
                                    "not_closed",
                                    "inside_out",
                                    "duplicate_faces",
                                    "impossible_body",
                                    "out_of_memory",
                                    "internal"};
  static_assert(names.size() == INERTIA_ERROR_INTERNAL + 1);
  return code >= 0 && code < std::ssize(names) ? names[code] : "unknown";
}
