#include "fuzz_reader.hpp"

#include "core/parallel.hpp"
#include "promise.hpp"
#include "read/outcome.hpp"

// Threads would make coverage and crashes unrepeatable. Tasks may run in any order, and the reverse
// one is the likeliest to show a hidden dependence.
void inertia::parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  while (count > 0) task(--count);
}

void inertia::with_threads(unsigned /*threads*/, const std::function<void()>& work) { work(); }

namespace {

using inertia::fuzzing::promise;

void require_sound(const inertia::Mesh& mesh) {
  std::size_t corners = 0;
  for (std::size_t i = 0; i < mesh.face_count(); ++i) {
    promise(mesh.face(i).size() >= 3, "a face has three corners or more");
    corners += mesh.face(i).size();
    for (const std::uint32_t corner : mesh.face(i)) {
      promise(corner < mesh.vertices.size(), "indices are in range");
    }
  }
  promise(corners == mesh.corners.size(), "every corner belongs to a face");
  for (const auto& faces : mesh.names) {
    promise(faces.begin < faces.end && faces.end <= mesh.face_count(), "names have faces");
  }
  for (const auto& vertex : mesh.vertices) promise(vertex.allFinite(), "coordinates are finite");
}

}  // namespace

void fuzz_reader(std::string_view prefix, const std::uint8_t* data, std::size_t size) {
  // No spare room after the content, so that AddressSanitizer sees a read past its end.
  std::vector<char> bytes(prefix.size() + size);
  std::copy_n(data, size, std::copy(prefix.begin(), prefix.end(), bytes.begin()));
  const std::string_view content(bytes.data(), bytes.size());

  const auto whole = inertia::samples::outcome_of(content, content.size() + 1);
  require_sound(whole.mesh);
  promise(whole.messages.size() < 2000, "messages are short");
  promise(inertia::fuzzing::is_printable(whole.messages), "messages are printable");
  promise(inertia::samples::outcome_of(content, 1 + size % 16) == whole, "cuts change nothing");
}
