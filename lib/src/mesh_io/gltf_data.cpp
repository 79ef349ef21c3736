#include "mesh_io/gltf_data.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "io/text.hpp"
#include "mesh_io/binary.hpp"
#include "mesh_io/gltf.hpp"
#include "mesh_io/meshopt.hpp"

namespace inertia::reading {
namespace {

[[noreturn]] void fail_for_key(const char* key, const std::string& expected) {
  throw Error(ErrorCode::malformed, fmt::format("the glTF key '{}' must be {}", key, expected));
}

/// Takes white space, missing padding and the alphabet for URLs too.
std::string base64_decoded(std::string text) {
  namespace iterators = boost::archive::iterators;
  using Bytes = iterators::transform_width<iterators::binary_from_base64<const char*>, 8, 6>;
  std::erase_if(text, [](char c) { return c == '=' || is_blank(c) || is_line_end(c); });
  std::ranges::replace(text, '-', '+');
  std::ranges::replace(text, '_', '/');
  std::string bytes(text.size() * 6 / 8, '\0');
  try {
    std::copy_n(Bytes(text.c_str()), bytes.size(), bytes.begin());
  } catch (const iterators::dataflow_exception&) {
    throw Error(ErrorCode::malformed, "an embedded buffer is not base64");
  }
  return bytes;
}

struct ComponentType {
  std::size_t size;
  double (*load)(const char*);
  /// What stands for 1 in a normalized accessor.
  double one;
};

template <class T>
ComponentType component_of() {
  return {sizeof(T), [](const char* at) -> double { return load<T, std::endian::little>(at); },
          std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1};
}

ComponentType component_type(std::uint64_t code) {
  switch (code) {
    case 5120:
      return component_of<std::int8_t>();
    case 5121:
      return component_of<std::uint8_t>();
    case 5122:
      return component_of<std::int16_t>();
    case 5123:
      return component_of<std::uint16_t>();
    case 5124:
      return component_of<std::int32_t>();
    case 5125:
      return component_of<std::uint32_t>();
    case 5126:
      return component_of<float>();
    case 5130:
      return component_of<double>();
    default:
      fail_for_key("componentType", "a known type, not " + std::to_string(code));
  }
}

}  // namespace

const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

const Json& array_member(const Json& object, const char* key) {
  const Json& value = member(object, key);
  if (!value.is_null() && !value.is_array()) fail_for_key(key, "an array");
  return value;
}

std::uint64_t count_member(const Json& object, const char* key,
                           std::optional<std::uint64_t> otherwise) {
  const Json& value = member(object, key);
  if (value.is_null() && otherwise) return *otherwise;
  const double number = value.is_number() ? value.get<double>() : -1;
  if (number < 0 || number > 1e12 || number != std::floor(number)) {
    fail_for_key(key, "a whole number from 0 to 1e12");
  }
  return static_cast<std::uint64_t>(number);
}

std::vector<double> numbers_member(const Json& object, const char* key, std::size_t count) {
  const Json& list = array_member(object, key);
  std::vector<double> values;
  for (const Json& value : list) {
    if (value.is_number()) values.push_back(value.get<double>());
  }
  if (!list.is_null() && (values.size() != count || list.size() != count)) {
    fail_for_key(key, fmt::format("{} numbers", count));
  }
  return values;
}

void refuse_gltf_extension(std::string_view name) {
  throw Error(ErrorCode::unsupported_format, "the required glTF extension " + quote(name) +
                                                 " cannot be read; export the model without it");
}

GltfData::GltfData(const Input& input, std::string_view json, std::string_view binary)
    : open_(input.open), binary_(binary) {
  allowance.earn(input.content.size());
  try {
    root_ = Json::parse(json);
  } catch (const Json::parse_error& error) {
    const std::size_t at = std::min(std::max<std::size_t>(error.byte, 1) - 1, json.size());
    throw Error(ErrorCode::malformed,
                at == json.size() ? "the glTF's JSON is cut short"
                                  : "the glTF's JSON is broken at " + quote(json.substr(at, 20)),
                {}, is_glb(input.content) ? 0 : line_at(json, json.data() + at));
  } catch (const Json::out_of_range&) {
    throw Error(ErrorCode::malformed, "a number in the glTF's JSON is too large");
  }
}

const Json& GltfData::item(const char* list, const Json& reference) const {
  const Json& items = member(root_, list);
  const Json* found = nullptr;
  std::string name = "that is referred to";
  if (reference.is_string()) {
    found = &member(items, reference.get_ref<const std::string&>().c_str());
    name = quote(reference.get_ref<const std::string&>());
  } else if (reference.is_number()) {
    const auto index = reference.get<double>();
    if (items.is_array() && index >= 0 && index < static_cast<double>(items.size()) &&
        index == std::floor(index)) {
      found = &items[static_cast<std::size_t>(index)];
    }
    if (found && found->is_object()) return *found;
    name = fmt::format("{}", index);
  }
  if (found && found->is_object()) return *found;
  throw Error(ErrorCode::malformed, fmt::format("the glTF's '{}' lack the entry {}", list, name));
}

std::string_view GltfData::open_buffer(const std::string& uri) {
  if (is_keyword(std::string_view(uri).substr(0, 5), "data:")) {
    const std::size_t comma = std::min(uri.find(','), uri.size() - 1);
    std::string data = percent_decoded(std::string_view(uri).substr(comma + 1));
    if (uri.substr(0, comma).ends_with(";base64")) data = base64_decoded(std::move(data));
    return embedded_.emplace_back(std::move(data));
  }
  if (!open_) {
    throw Error(ErrorCode::cannot_read, "the buffer " + quote(uri) +
                                            " is a file of its own, so the model must be named "
                                            "as a file too");
  }
  const std::string_view content = open_(uri);
  if (opened_.insert(content.data()).second) allowance.earn(content.size());
  if (content.starts_with("version https://git-lfs")) {
    throw Error(ErrorCode::unsupported_format,
                "the buffer " + quote(uri) + " is a Git LFS pointer; fetch it with 'git lfs pull'");
  }
  return content;
}

std::string_view GltfData::buffer(const Json& reference) {
  if (reference.is_string() && !binary_.empty() &&
      reference.get_ref<const std::string&>().ends_with("binary_glTF")) {
    return binary_;
  }
  const Json& entry = item("buffers", reference);
  if (const auto known = buffers_.find(&entry); known != buffers_.end()) return known->second;
  const Json& uri = member(entry, "uri");
  if (!uri.is_string() && (!uri.is_null() || reference != 0)) fail_for_key("uri", "a string");
  return buffers_[&entry] =
             uri.is_null() ? binary_ : open_buffer(uri.get_ref<const std::string&>());
}

std::string_view GltfData::view(const Json& reference) {
  const Json& entry = item("bufferViews", reference);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Json& compression = member(member(entry, "extensions"), name);
    if (compression.is_null()) continue;
    // Where the file has the plain bytes too, they may be the only ones that can be read.
    const Json& plain = item("buffers", member(entry, "buffer"));
    const bool is_there =
        plain.contains("uri") || (member(entry, "buffer") == 0 && !binary_.empty());
    if (!is_there || member(member(member(plain, "extensions"), name), "fallback") == true)
      return unpacked(compression);
  }
  return slice(entry);
}

std::string_view GltfData::unpacked(const Json& compression) {
  if (const auto known = buffers_.find(&compression); known != buffers_.end()) return known->second;
  const auto word = [&](const char* key) {
    const Json& value = member(compression, key);
    return value.is_string() ? value.get<std::string>() : "NONE";
  };
  const std::string_view packed = slice(compression);
  const MeshoptLayout layout{count_member(compression, "count"),
                             count_member(compression, "byteStride"), word("mode"), word("filter")};
  // A longer stride is refused there.
  allowance.spend(layout.count * std::min<std::uint64_t>(layout.stride, 256) / 8);
  return buffers_[&compression] = embedded_.emplace_back(meshopt_decoded(packed, layout));
}

std::string_view GltfData::slice(const Json& entry) {
  const std::string_view bytes = buffer(member(entry, "buffer"));
  const std::uint64_t offset = count_member(entry, "byteOffset", 0);
  const std::uint64_t length = count_member(entry, "byteLength");
  if (offset + length > bytes.size()) {
    throw Error(ErrorCode::malformed,
                fmt::format("a buffer is cut short: it has {} bytes, and a view needs {}",
                            bytes.size(), offset + length));
  }
  return bytes.substr(offset, length);
}

std::vector<double> GltfData::decode(const Json& place, std::uint64_t type, std::uint64_t count,
                                     std::size_t width) {
  const ComponentType component = component_type(type);
  const Json& reference = member(place, "bufferView");
  const std::string_view bytes = view(reference);
  const std::uint64_t offset = count_member(place, "byteOffset", 0);
  const std::uint64_t record = component.size * width;
  std::uint64_t stride = count_member(item("bufferViews", reference), "byteStride",
                                      count_member(place, "byteStride", 0));
  if (stride == 0) stride = record;
  if (stride < record) fail_for_key("byteStride", "at least the size of one element");
  if (count > 0 &&
      (offset + record > bytes.size() || count - 1 > (bytes.size() - offset - record) / stride)) {
    throw Error(ErrorCode::malformed, "an accessor reaches past the end of its buffer view");
  }
  allowance.spend(count * width);
  std::vector<double> values(count * width);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = 0; k < width; ++k) {
      values[i * width + k] = component.load(&bytes[offset + i * stride + k * component.size]);
    }
  }
  return values;
}

std::vector<double> GltfData::numbers(const Json& reference, std::size_t width) {
  const Json& accessor = item("accessors", reference);
  // Without its matrix, the numbers would be those of another shape.
  const char* quantized = "WEB3D_quantized_attributes";
  if (member(accessor, "extensions").contains(quantized)) refuse_gltf_extension(quantized);
  const std::string shape = width == 1    ? "SCALAR"
                            : width == 16 ? "MAT4"
                                          : fmt::format("VEC{}", width);
  if (member(accessor, "type") != shape) fail_for_key("type", shape + " for this accessor's use");
  const std::uint64_t type = count_member(accessor, "componentType");
  const std::uint64_t count = count_member(accessor, "count");
  std::vector<double> values;
  if (accessor.contains("bufferView")) {
    values = decode(accessor, type, count, width);
  } else {
    allowance.spend(count * width);
    values.resize(count * width);
  }
  if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
    const std::uint64_t changes = count_member(sparse, "count");
    const Json& list = member(sparse, "indices");
    const auto places = decode(list, count_member(list, "componentType"), changes, 1);
    const auto changed = decode(member(sparse, "values"), type, changes, width);
    for (std::size_t i = 0; i < changes; ++i) {
      if (!(places[i] >= 0 && places[i] < static_cast<double>(count))) {
        throw Error(ErrorCode::malformed, "a sparse accessor changes an element past its end");
      }
      std::copy_n(&changed[i * width], width, &values[static_cast<std::size_t>(places[i]) * width]);
    }
  }
  if (member(accessor, "normalized") == true) {
    const double one = component_type(type).one;
    for (double& value : values) value = one == 1 ? value : std::max(value / one, -1.0);
  }
  return values;
}

}  // namespace inertia::reading
