#include "io/encoding.hpp"
#include "mesh_io/scanner.hpp"
#include "read/samples.hpp"

namespace inertia::samples {
namespace {

std::string widened(const std::string& text, std::size_t width, bool big_endian, bool mark) {
  std::string bytes;
  const auto add = [&](std::uint32_t unit) {
    bytes += big_endian ? word_bytes(unit, std::endian::big).substr(4 - width)
                        : word_bytes(unit, std::endian::little).substr(0, width);
  };
  if (mark) add(0xFEFF);
  add('#');
  add(0x010A);  // Its low byte is a line feed.
  for (const char c : " note\n" + text) add(c);
  return bytes;
}

TEST(Text, ReadsEveryEncodingAndLineEnd) {
  for (const std::string& text : {obj, off}) {
    expect_read("\xEF\xBB\xBF" + text);
    expect_read(replaced(text, "\n", "\r\n"));
    expect_read(replaced(text, "\n", " # note\r"));
    expect_read(replaced(replaced(text, " ", " \t"), "\n", "\t\n\n  "));
    expect_read(text.substr(0, text.size() - 1));
    expect_read(text + "\x1a");
    expect_read(text + std::string(5000, '\0'));
    for (int form = 0; form < 8; ++form) {
      expect_read(widened(text, form < 4 ? 2 : 4, form % 2 == 1, form % 4 < 2));
    }
  }
}

/// The compiler has done the encoding, in this machine's byte order.
template <class Unit>
std::string bytes_of(std::basic_string<Unit> text, bool swapped = false) {
  std::string bytes(reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Unit));
  for (auto at = bytes.begin(); swapped && at != bytes.end(); at += sizeof(Unit)) {
    std::reverse(at, at + sizeof(Unit));
  }
  return bytes;
}

const std::u16string obj16(obj.begin(), obj.end());

TEST(Text, KeepsNamesInUtf16AndUtf32) {
  const std::u32string obj32(obj.begin(), obj.end());
  for (const bool swapped : {false, true}) {
    for (const std::string& file : {bytes_of(u"\uFEFFo größe🦾\n" + obj16, swapped),
                                    bytes_of(u"o größe🦾\n" + obj16, swapped),
                                    bytes_of(U"\uFEFFo größe🦾\n" + obj32, swapped),
                                    bytes_of(U"o größe🦾\n" + obj32, swapped)}) {
      expect_read(file);
      EXPECT_EQ(parse_mesh(file).names.at(0).name, "größe🦾");
    }
  }
}

TEST(Text, ReadsUtf16ThatIsJoinedOrDamaged) {
  expect_read(bytes_of(u"\uFEFF# first\n\uFEFF" + obj16));
  expect_read(bytes_of(obj16) + "\x1a");
  expect_read(bytes_of(u"#" + std::u16string(30000, u'語') + u"\n" + obj16));
  EXPECT_EQ(parse_mesh(bytes_of(u"o a\xD800z\n" + obj16)).names.at(0).name, "a\uFFFDz");
  expect_refused(bytes_of(obj16 + u"v 1\xD800" + u"2 0 0\n"), 11, "'1");
}

TEST(Text, IsNotTakenForABinaryStlWhoseHeaderBeginsLikeIt) {
  for (std::string file :
       {bytes_of(std::u16string(40, u'a')), bytes_of(std::u32string(20, U'a'))}) {
    file += word_bytes(0, std::endian::little);
    for (int i = 0; i < 200; ++i) {
      for (int k = 0; k < 12; ++k) file += float_bytes(i + 1.1 + k / 7.0, std::endian::little);
      file.append(2, '\0');
    }
    EXPECT_EQ(parse_mesh(file).face_count(), 200U);
  }
}

TEST(Text, ConvertsBothWays) {
  using reading::Encoding;
  const std::string declared = "<?xml version='1.0' encoding='ISO-8859-1'?>";
  EXPECT_EQ(reading::encoding_of(declared), Encoding::latin1);
  EXPECT_EQ(reading::to_utf8("gr\xf6\xdf", Encoding::latin1), "größ");
  EXPECT_EQ(reading::from_utf8("größ", Encoding::latin1), "gr\xf6\xdf");
  EXPECT_EQ(reading::from_utf8("é🦾", Encoding::utf16_big),
            std::string("\0\xe9\xd8\x3e\xdd\xbe", 6));
}

TEST(Text, FindsLinesAndEscapes) {
  const std::string_view text = "a\r\nb\rc\n\nd\n";
  EXPECT_THAT(reading::line_starts(text), testing::ElementsAre(0, 3, 5, 7, 8));
  EXPECT_EQ(reading::line_at(text, text.data() + 8), 5U);
  EXPECT_EQ(reading::percent_decoded("a%20b%2x%-1%c3%B6%4"), "a b%2x%-1ö%4");
}

TEST(Text, CountsLinesWhateverEndsThem) {
  for (const std::string end : {"\n", "\r", "\r\n"}) {
    expect_refused(replaced(obj + "\nf 1 \\\n2 x\n", "\n", end), 13, "'x'");
  }
}

TEST(Text, ReadsEverySpellingOfANumber) {
  for (const std::string quarter : {"+0.25", ".25", "+.25", "2.5E-01", "25.e-2", "2.5D-01",
                                    "+0.025d+1", "000.250000000000000000000000000001"}) {
    expect_read(replaced(obj, "0.25", quarter));
  }
  expect_read(replaced(obj, "-", "\xE2\x88\x92"));
}

TEST(Text, ReadsIntegersOfEveryLength) {
  std::int64_t expected = 0;
  for (int digits = 1; digits <= 18; ++digits) {
    expected = 10 * expected + (10 - digits % 10) % 10;
    for (const std::string after : {"", "\n", "/1/2      ", "\t\xff\xff\xff\xff\xff\xff\xff\xff"}) {
      EXPECT_EQ(reading::Scanner(std::to_string(expected) + after).integer(), expected);
      EXPECT_EQ(reading::Scanner(std::to_string(-expected) + after).integer(), -expected);
    }
    EXPECT_THROW(reading::Scanner(std::to_string(expected) + ":         ").integer(), Error);
  }
}

TEST(Text, RoundsCorrectly) {
  const Mesh mesh = parse_mesh("v 0.1 9007199254740993.0000001 1e-400\nf 1 1 1\n");
  EXPECT_EQ(mesh.vertices[0], Vector3(0.1, 9007199254740994.0, 0));
}

TEST(Text, RefusesWhatIsNoFiniteNumber) {
  for (const std::string word : {"nan", "-inf", "+Infinity", "1.#INF", "-1.#IND", "-nan(ind)"}) {
    expect_refused(replaced(obj, "-0.5 3", "-0.5 " + word), 5, "not finite");
  }
  for (const std::string word : {"3.O", "3mm", "1.2.3", "+-3", "3e", "0x3", "-", "1/2"}) {
    expect_refused(replaced(obj, "-0.5 3", "-0.5 " + word), 5, "'" + word + "' is not a number");
  }
  expect_refused(replaced(obj, "-0.5", "1e999"), 5, "too large", ErrorCode::out_of_range);
}

TEST(Text, ReadsDecimalCommasOnlyWhereTheyCanMeanNothingElse) {
  expect_read(replaced(obj, ".", ","), "decimal_commas");
  expect_read(replaced(off, ".", ","), "decimal_commas");
  expect_refused(replaced(obj, "4.5", "4,5"), 3, "comma");
  expect_refused("v 0 0 0\nv 1,250 0 0\nv 0 -12,500 0\nf 1 2 3\n", 2, "thousands");
  expect_refused(obj + "v 1, 2, 3\n", 11, "commas");
  expect_refused(obj + "v 1,2,3\n", 11, "commas");
  expect_refused(obj + "v 1,250.5 0 0\n", 11, "commas");
}

TEST(Text, QuotesUsersTextSafely) {
  expect_refused(obj + "v 1 2 \x1b[2J\xff\n", 11, "'\\x1b[2J\\xff'");
  expect_refused(obj + "v 1 2 " + std::string(9999, 'x'), 11, "'" + std::string(40, 'x') + "...'");
}

TEST(Formats, NamesWhatItCannotRead) {
  const std::vector<std::pair<std::string, std::string>> kinds = {
      {"version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS"},
      {"\n\n<!DOCTYPE HTML>\n<p>Not found", "HTML"},
      {"\xEF\xBB\xBF#VRML V2.0 utf8\n", "VRML"},
      {std::string(72, ' ') + "S      1\n", "IGES"},
      {"\x1f\x8b\x08" + std::string(200, '\1'), "gzip"},
      {"#usda 1.0\n", "USD"},
      {"  0\nSECTION\n  2\nHEADER\n", "DXF"},
      {std::string(500, '\1'), "not OBJ, OFF, STL"}};
  for (const auto& [content, name] : kinds) {
    expect_refused(content, 0, name, ErrorCode::unsupported_format);
  }
  expect_refused("\nDear reader,\n", 2, "'Dear reader,'", ErrorCode::unsupported_format);
}

TEST(Formats, TellsEmptyFromFaceless) {
  for (const std::string& content : {std::string(), std::string(" \n"), std::string(900, '\0')}) {
    expect_refused(content, 0, "empty");
  }
  expect_refused("# nothing was selected\n", 0, "no faces", ErrorCode::no_solid);
  expect_refused("OFF\n5 0 0\n" + off_vertices, 0, "no faces", ErrorCode::no_solid);
}

}  // namespace
}  // namespace inertia::samples
