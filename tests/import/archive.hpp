#pragma once

#include <map>

#include <zlib.h>

#include "import/samples.hpp"

namespace inertia::samples {

inline std::string little(std::uint64_t value, std::size_t size) {
  return bytes_of(std::vector{value}).substr(0, size);
}

/// With Zip64 sizes, as slicers write them. `stated` takes the place of each true size.
inline std::string zip_of(const std::map<std::string, std::string>& files,
                          std::uint64_t stated = 0) {
  std::string body;
  std::string directory;
  for (const auto& [name, content] : files) {
    const auto* data = reinterpret_cast<const Bytef*>(content.data());
    uLongf size = compressBound(content.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, data, content.size());
    packed = packed.substr(2, size - 6);
    const std::string common = little(45, 4) + little(8, 6) +
                               little(crc32_z(0, data, content.size()), 4) +
                               std::string(8, '\xFF') + little(name.size(), 2) + little(20, 2);
    const std::string tail = name + little(1, 2) + little(16, 2) +
                             little(stated > 0 ? stated : content.size(), 8) +
                             little(packed.size(), 8);
    directory.append("PK\1\2").append(little(45, 2)).append(common).append(10, '\0');
    directory.append(little(body.size(), 4)).append(tail);
    body.append("PK\3\4").append(common).append(tail).append(packed);
  }
  return body + directory + "PK\5\6" + little(0, 4) + little(files.size(), 2) +
         little(files.size(), 2) + little(directory.size(), 4) + little(body.size(), 6);
}

}  // namespace inertia::samples
