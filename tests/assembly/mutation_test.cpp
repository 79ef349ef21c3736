#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <inertia/analyze_file.hpp>

#include <inertia/write.hpp>
#include "core/random.hpp"

namespace inertia::test {
namespace {

// Spaces set the tokens apart. It names no file, so that no mutation can read one.
constexpr std::string_view assembly_to_mutate =
    R"({ "parts" : [ { "name" : "a" , "mass" : 90 , "position" : [ 1 , 2 , 3 ] , "parts" : [ )"
    R"({ "primitive" : "tube" , "radius" : 2 , "inner_radius" : 1 , "height" : 3 , "wall" : 0.25 } , )"
    R"({ "primitive" : "box" , "size" : [ 0.1 , 0.2 , 0.3 ] , "density" : 5 , "subtract" : true } ] } , )"
    R"({ "mass" : 2 , "inertia" : [ 3 , 4 , 5 , 0.1 , 0 , 0 ] , "quaternion" : [ 1 , 2 , 2 , 4 ] } ] })";

std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens(1);
  for (const char character : text) {
    if (character == ' ') {
      tokens.emplace_back();
    } else {
      tokens.back() += character;
    }
  }
  return tokens;
}

TEST(AssemblyMutations, GiveFiniteNumbersOrAnErrorOfTheFile) {
  constexpr std::array numbers{"0",     "-1",      "1e-320", "1e-150", "1e-16", "0.999999999999",
                               "1e150", "1.7e308", "1e16",   "-1e300", "null",  "[]"};
  const std::vector<std::string> original = tokens_of(assembly_to_mutate);
  std::uint64_t draws = 0;
  const auto below = [&](std::size_t count) { return scramble(++draws) % count; };
  int accepted = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> tokens = original;
    if (round % 4 == 0) {
      const std::string& other = original[below(original.size())];
      tokens[below(tokens.size())] = other;
    }
    std::string text;
    for (const std::string& token : tokens) {
      const bool is_number = token.front() >= '0' && token.front() <= '9';
      text += is_number && below(12) == 0 ? numbers.at(below(numbers.size())) : token.c_str();
    }
    try {
      const MeshResult result{"", analyze_assembly(text)};
      // JSON has null for a number that is not finite. Only these may be null by right.
      std::string line = render(result, {Format::json});
      for (const std::string_view key : {R"("cross_check":null)", R"("density":null)",
                                         R"("effect":null)", R"("count":null)", R"("size":null)"}) {
        while (line.find(key) != std::string::npos) line.erase(line.find(key), key.size());
      }
      ASSERT_EQ(line.find("null"), std::string::npos) << text << '\n' << line;
      ASSERT_GE(result.analysis.relative_error, 0) << text;
      ASSERT_EQ(render(result, {Format::text}).find("nan"), std::string::npos) << text;
      ++accepted;
    } catch (const Error& error) {
      ASSERT_NE(error.code(), ErrorCode::invalid_argument) << text;
    }
  }
  EXPECT_GT(accepted, 200);
}

}  // namespace
}  // namespace inertia::test
