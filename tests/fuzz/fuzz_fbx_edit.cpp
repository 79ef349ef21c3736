// The edits that come before Assimp reads a file. Assimp itself runs in a process of its own.

#include <string>

#include "fbx/content.hpp"
#include "promise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace inertia;
  const auto edited = [](std::string content) {
    fbx::hide_property(content, "Lcl Scaling");
    if (!fbx::is_binary(content)) fbx::shorten_numbers(content);
    return content;
  };
  const std::string given(fuzzing::text_of(data, size));
  const std::string once = edited(given);
  fuzzing::promise(once.size() == size, "no byte moves");
  fuzzing::promise(std::ranges::count(once, '\n') == std::ranges::count(given, '\n'), "nor a line");
  fuzzing::promise(edited(once) == once, "twice changes nothing");
  return 0;
}
