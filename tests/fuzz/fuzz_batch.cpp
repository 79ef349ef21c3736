// The first byte chooses what the rest is: a list of files, the blocks of a journal, or records for
// a journal that is then damaged. No file that they name is opened.

#include <zlib.h>

#include <array>
#include <string>
#include <tuple>
#include <vector>

#include "batch/file_list.hpp"
#include "batch/journal.hpp"
#include "promise.hpp"
#include "scratch.hpp"

namespace inertia::fuzzing {
namespace {

using Journal = batch::JournalFile;
using batch::StampedRecord;

constexpr const char* journal_name = ".out.resume";
constexpr std::string_view settings = "settings";

// The names as the header describes them, up to the first fault. "" stands for that.
std::vector<std::string> plain_names(std::string_view list, char separator) {
  if (list.starts_with("\xFF\xFE") || list.starts_with("\xFE\xFF")) return {""};
  if (list.starts_with("\xEF\xBB\xBF")) list.remove_prefix(3);
  std::vector<std::string> names;
  while (!list.empty()) {
    std::string_view name = take_until(list, separator);
    const bool too_long = name.size() > 1U << 16U;
    if (too_long || name.find('\0') != std::string::npos) {
      names.emplace_back();
      break;
    }
    if (separator == '\n' && name.ends_with('\r')) name.remove_suffix(1);
    if (name.find_first_not_of(" \t\r\n") != std::string::npos)
      names.emplace_back(name == "-" ? "./-" : name);
  }
  return names;
}

void fuzz_list(const Scratch& scratch, std::string_view input) {
  // A short input has to reach the end of a read, and the limit on a name.
  std::string list;
  for (const char c : input) list.append(c == '*' && list.size() < 100'000 ? 16'380 : 1, c);
  batch::FileList reader(scratch.write("list", list));
  std::vector<std::string> names;
  while (const auto next = reader.next()) {
    promise(!next->name.empty() && names.size() <= list.size(), "a list has names and an end");
    names.push_back(next->error ? "" : next->name);
  }
  // Which of the two ends a name depends on what has been read, if a line break comes first.
  const std::size_t zero = list.find('\0');
  promise((zero != std::string::npos && names == plain_names(list, '\0')) ||
              (list.find('\n') <= zero && names == plain_names(list, '\n')),
          "a list gives its names");
}

auto fields_of(const StampedRecord& stamped) {
  const batch::Record& record = stamped.record;
  return std::tie(record.file, record.status, record.error_code, record.check_failed, record.text,
                  record.messages, record.page);
}

StampedRecord record_from(const Scratch& scratch, std::string file, std::string_view fields) {
  batch::Record record{.file = std::move(file), .check_failed = fields.size() % 2 == 1};
  for (std::string* field : {&record.status, &record.text, &record.page})
    *field = take_until(fields, ',');
  while (!fields.empty()) record.messages.emplace_back(take_until(fields, ','));
  return {record, {FileStamp::of(scratch.folder() / "missing")}};
}

Journal open_journal(const Scratch& scratch, bool resume) {
  return {scratch.folder() / "out", settings, resume};
}

std::string block_of(std::string_view content) {
  const std::array<std::uint64_t, 2> head{
      content.size(), ::crc32_z(1, reinterpret_cast<const Bytef*>(content.data()), content.size())};
  return std::string(reinterpret_cast<const char*>(head.data()), sizeof head).append(content);
}

// Each line gets a checksum that fits, unless it begins with '!'.
void fuzz_blocks(const Scratch& scratch, std::string_view input) {
  std::string bytes = block_of(settings);
  while (!input.empty()) {
    const std::string_view line = take_until(input, '\n');
    bytes += line.starts_with('!') ? std::string(line.substr(1)) : block_of(line);
  }
  scratch.write(journal_name, bytes);
  // No line holds this name.
  const StampedRecord added = record_from(scratch, "new\n", "exact,text");
  {
    Journal journal = open_journal(scratch, true);
    for (const char* file : {"a", "b", "", "a"}) {
      const auto found = journal.find(file);
      promise(!found || (found->record.file == file && found->record.reused),
              "a record is of its file");
    }
    journal.add(added);
  }
  const auto found = open_journal(scratch, true).find(added.record.file);
  promise(found && fields_of(*found) == fields_of(added), "a record after damage is kept");
}

// Three bytes say where the damage is and of what kind. Each line is a record.
void fuzz_damage(const Scratch& scratch, std::string_view input) {
  if (input.size() < 4) return;
  const auto byte = [input](int i) -> std::size_t { return static_cast<unsigned char>(input[i]); };
  input.remove_prefix(3);
  const std::filesystem::path file = scratch.folder() / journal_name;
  std::vector<std::pair<StampedRecord, std::size_t>> written;
  std::filesystem::remove(file);
  for (Journal journal = open_journal(scratch, false); !input.empty() && written.size() < 8;) {
    StampedRecord record =
        record_from(scratch, std::to_string(written.size()), take_until(input, '\n'));
    journal.add(record);
    written.emplace_back(std::move(record), std::filesystem::file_size(file));
  }
  std::string bytes(written.back().second, '\0');
  std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  const std::size_t damage = (256 * byte(0) + byte(1)) % bytes.size();
  bytes[damage] = static_cast<char>(bytes[damage] ^ byte(2));
  if (byte(2) == 0) bytes.resize(damage);
  scratch.write(journal_name, bytes);
  Journal journal = open_journal(scratch, true);
  std::rotate(written.begin(), written.begin() + byte(0) % written.size(), written.end());
  for (const auto& [record, end] : written) {
    const auto found = journal.find(record.record.file);
    promise(found.has_value() == (end <= damage), "just the records before the damage are kept");
    promise(!found || fields_of(*found) == fields_of(record), "a record comes back as it was");
  }
}

void fuzz_batch(std::string_view input) {
  static const Scratch scratch;
  if (input.empty()) return;
  constexpr std::array targets{fuzz_list, fuzz_blocks, fuzz_damage};
  targets.at(static_cast<unsigned char>(input.front()) % targets.size())(scratch, input.substr(1));
}

}  // namespace
}  // namespace inertia::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  inertia::fuzzing::fuzz_batch(inertia::fuzzing::text_of(data, size));
  return 0;
}
