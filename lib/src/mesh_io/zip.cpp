#include "mesh_io/zip.hpp"

#include <algorithm>
#include <charconv>

#include <zlib.h>

#include <inertia/error.hpp>

#include "io/text.hpp"

namespace inertia::reading {
namespace {

constexpr std::uint64_t most_unpacked_bytes = std::uint64_t{1} << 30;
/// No deflate stream gives more for each of its bytes.
constexpr std::uint64_t best_deflate_ratio = 1032;
/// In a field of 32 bits: the value is among the Zip64 fields.
constexpr std::uint64_t see_zip64 = 0xFFFFFFFF;

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
/// A fuzzer could never get a changed entry past its checksum.
constexpr bool checks_sums = false;
#else
constexpr bool checks_sums = true;
#endif

[[noreturn]] void fail_as_damaged() {
  throw Error(ErrorCode::malformed, "the zip archive (3MF or other) is cut short or damaged");
}

std::string_view zip_slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) fail_as_damaged();
  return bytes.substr(offset, size);
}

std::uint64_t zip_field(std::string_view bytes, std::uint64_t offset, unsigned size) {
  const std::string_view field = zip_slice(bytes, offset, size);
  std::uint64_t value = 0;
  while (size > 0) value = value << 8U | static_cast<unsigned char>(field[--size]);
  return value;
}

std::string entry_key(std::string_view name) {
  std::string key = percent_decoded(name);
  for (char& c : key) c = c == '\\' ? '/' : to_lower(c);
  return key.substr(key.starts_with("./") ? 2 : key.starts_with('/') ? 1 : 0);
}

std::uint64_t directory_offset(std::string_view bytes) {
  const std::size_t end = bytes.rfind("PK\5\6");
  if (end == std::string_view::npos) fail_as_damaged();
  if (end < 20 || bytes.substr(end - 20, 4) != "PK\6\7") return zip_field(bytes, end + 16, 4);
  return zip_field(zip_slice(bytes, zip_field(bytes, end - 12, 8), 56), 48, 8);
}

std::string_view zip64_fields(std::string_view extra) {
  while (extra.size() >= 4) {
    const std::string_view fields = extra.substr(4, zip_field(extra, 2, 2));
    if (zip_field(extra, 0, 2) == 1) return fields;
    extra.remove_prefix(4 + fields.size());
  }
  return {};
}

std::string inflated(std::string_view packed, std::size_t size) {
  if (size / best_deflate_ratio > packed.size()) fail_as_damaged();
  std::string content(size, '\0');
  z_stream stream{};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data()));
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = reinterpret_cast<Bytef*>(content.data());
  stream.avail_out = static_cast<uInt>(size);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END || stream.avail_out != 0) fail_as_damaged();
  return content;
}

}  // namespace

ZipArchive::ZipArchive(std::string_view bytes) : bytes_(bytes) {
  for (std::uint64_t at = directory_offset(bytes); zip_slice(bytes, at, 4) == "PK\1\2";) {
    const auto field = [&](unsigned offset, unsigned size) {
      return zip_field(bytes, at + offset, size);
    };
    Entry entry{field(8, 2), field(10, 2), field(16, 4), field(20, 4), field(24, 4), field(42, 4)};
    const std::string_view name = zip_slice(bytes, at + 46, field(28, 2));
    const std::string_view extra = zip_slice(bytes, at + 46 + name.size(), field(30, 2));
    std::uint64_t next = 0;
    for (std::uint64_t* value : {&entry.size, &entry.packed_size, &entry.offset}) {
      if (*value == see_zip64) *value = zip_field(zip64_fields(extra), 8 * next++, 8);
    }
    entries_.emplace(entry_key(name), entry);
    at += 46 + name.size() + extra.size() + field(32, 2);
  }
}

bool ZipArchive::has(std::string_view name) const { return entries_.contains(entry_key(name)); }

std::string ZipArchive::name_ending(std::string_view ending) const {
  for (const auto& [name, entry] : entries_) {
    if (name.ends_with(ending) && !name.starts_with("__macosx/")) return name;
  }
  return {};
}

std::size_t ZipArchive::count_ending(std::string_view ending) const {
  return std::count_if(entries_.begin(), entries_.end(), [&](const auto& entry) {
    return entry.first.ends_with(ending) && !entry.first.starts_with("__macosx/");
  });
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
  if ((entry.flags & 1U) != 0 || (entry.method != 0 && entry.method != Z_DEFLATED)) {
    throw Error(ErrorCode::unsupported_format,
                quote(name) + " is encrypted, or packed by another method than deflate");
  }
  const std::string_view header = zip_slice(bytes_, entry.offset, 30);
  const std::string_view packed =
      zip_slice(bytes_, entry.offset + 30 + zip_field(header, 26, 2) + zip_field(header, 28, 2),
                entry.packed_size);
  std::string content =
      entry.method == 0 ? std::string(packed.substr(0, entry.size)) : inflated(packed, entry.size);
  if (checks_sums && crc32_z(0, reinterpret_cast<const Bytef*>(content.data()), content.size()) !=
                         entry.checksum) {
    fail_as_damaged();
  }
  return content;
}

}  // namespace inertia::reading
