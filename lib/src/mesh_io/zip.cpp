#include "mesh_io/zip.hpp"

#include <zip.h>

#include <inertia/error.hpp>

#include "io/text.hpp"
#include "mesh_io/loaded_library.hpp"

namespace inertia::reading {
namespace {

constexpr std::uint64_t most_unpacked_bytes = std::uint64_t{1} << 30;
/// No deflate stream gives more for each of its bytes.
constexpr std::uint64_t best_deflate_ratio = 1032;

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
/// A fuzzer could never get a changed entry past its checksum.
constexpr bool checks_sums = false;
#else
constexpr bool checks_sums = true;
#endif

[[noreturn]] void fail_as_damaged() {
  throw Error(ErrorCode::malformed, "the zip archive (3MF or other) is cut short or damaged");
}

std::string entry_key(std::string_view name) {
  std::string key = percent_decoded(name);
  for (char& c : key) c = c == '\\' ? '/' : to_lower(c);
  return key.substr(key.starts_with("./") ? 2 : key.starts_with('/') ? 1 : 0);
}

/// Linked, libzip and its libcrypto would make every start half as long again, so it is loaded for
/// the first archive. (Minizip could be linked statically, but in Debian 12 it ignores Zip64
/// sizes.)
struct Libzip {
  decltype(&zip_source_buffer_create) source_buffer_create;
  decltype(&zip_source_free) source_free;
  decltype(&zip_open_from_source) open_from_source;
  decltype(&zip_discard) discard;
  decltype(&zip_stat_index) stat_index;
  decltype(&zip_fopen_index) fopen_index;
  decltype(&zip_fread) fread;
  decltype(&zip_fclose) fclose;

  Libzip() {
    const LoadedLibrary library(INERTIA_LIBZIP, "reading a zip archive (3MF or other)", "libzip");
    library.find(source_buffer_create, "zip_source_buffer_create");
    library.find(source_free, "zip_source_free");
    library.find(open_from_source, "zip_open_from_source");
    library.find(discard, "zip_discard");
    library.find(stat_index, "zip_stat_index");
    library.find(fopen_index, "zip_fopen_index");
    library.find(fread, "zip_fread");
    library.find(fclose, "zip_fclose");
  }
};

const Libzip& libzip() {
  static const Libzip loaded;
  return loaded;
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes)
    : archive_(nullptr, libzip().discard), packed_bytes_(bytes.size()) {
  // A file may be padded further than libzip looks back for the record that ends the archive.
  constexpr std::size_t longest_end_record = 22 + 0xFFFF;
  const std::size_t end = bytes.rfind("PK\5\6");
  if (end != std::string_view::npos) bytes = bytes.substr(0, end + longest_end_record);
  zip_source_t* source = libzip().source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(libzip().open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive_) {
    libzip().source_free(source);
    fail_as_damaged();
  }
  zip_stat_t entry{};
  for (std::uint64_t i = 0; libzip().stat_index(archive_.get(), i, ZIP_FL_ENC_RAW, &entry) == 0;
       ++i) {
    const bool plain = entry.encryption_method == ZIP_EM_NONE &&
                       (entry.comp_method == ZIP_CM_STORE || entry.comp_method == ZIP_CM_DEFLATE);
    entries_.emplace(entry_key(entry.name), Entry{i, entry.size, plain});
  }
}

bool ZipArchive::has(std::string_view name) const { return entries_.contains(entry_key(name)); }

std::vector<std::string> ZipArchive::names_ending(std::string_view ending) const {
  std::vector<std::string> names;
  for (const auto& [name, entry] : entries_) {
    if (name.ends_with(ending) && !name.starts_with("__macosx/")) names.push_back(name);
  }
  return names;
}

std::string ZipArchive::unpack(std::string_view name) {
  const auto found = entries_.find(entry_key(name));
  if (found == entries_.end()) {
    throw Error(ErrorCode::malformed, "the archive lacks " + quote(name));
  }
  const Entry& entry = found->second;
  if (entry.size > most_unpacked_bytes - unpacked_) {
    throw Error(ErrorCode::out_of_range, "the archive unpacks past the limit of 1 GiB");
  }
  unpacked_ += entry.size;
  if (!entry.stored_or_deflated) {
    throw Error(ErrorCode::unsupported_format,
                quote(name) + " is encrypted, or packed by another method than deflate");
  }
  if (entry.size / best_deflate_ratio > packed_bytes_) fail_as_damaged();
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      libzip().fopen_index(archive_.get(), entry.index, 0), libzip().fclose);
  std::string content(entry.size, '\0');
  // The checksum is compared by the read that meets the end.
  char beyond = 0;
  if (!file || libzip().fread(file.get(), content.data(), entry.size) != std::ssize(content) ||
      (checks_sums && libzip().fread(file.get(), &beyond, 1) != 0)) {
    fail_as_damaged();
  }
  return content;
}

}  // namespace inertia::reading
