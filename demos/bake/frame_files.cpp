#include "demos/bake/frame_files.hpp"

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <future>
#include <map>
#include <regex>
#include <span>

#include "spindrift/io/npy.hpp"
#include "spindrift/io/texture.hpp"

namespace spindrift::demo {
namespace {

/// In the order of baked_channels.
struct Texel {
  float dx, height, dz, slope_x, slope_z, dxx, dzz, dxz, foam;
};
static_assert(sizeof(Texel) == baked_channels.size() * sizeof(float));

Texel texel_of(const Frame& frame, std::size_t index) {
  const float* moved = &frame.fields[4 * index];
  const float* slope = moved + (frame.fields.size() / 2);
  return {moved[0], moved[1], moved[2], slope[0],         slope[1],
          slope[2], slope[3], moved[3], frame.foam[index]};
}

glm::vec3 displacement_of(const Texel& texel) { return {texel.dx, texel.height, texel.dz}; }

/// Of the displaced surface, as normal maps have it: east, north and up, from 0 to 1.
glm::vec3 encoded_normal_of(const Texel& texel) {
  const glm::vec3 along_x(1 + texel.dxx, texel.slope_x, texel.dxz);
  const glm::vec3 along_z(texel.dxz, texel.slope_z, 1 + texel.dzz);
  const glm::vec3 normal = glm::cross(along_z, along_x);
  // Its y is the Jacobian. Where a crest folds over, a normal that faced down would shade black.
  constexpr float least_upward = 0.01F;
  return 0.5F +
         (0.5F * glm::normalize(glm::vec3(normal.x, -normal.z, std::max(normal.y, least_upward))));
}

void write_cascade(const std::filesystem::path& folder, const Frame& frame, std::size_t cascade) {
  const std::size_t count = frame.side * frame.side;
  const std::size_t first = cascade * count;
  const auto write = [&](const char* map, std::span<const float> texels, Number stored) {
    io::write_texture(
        folder / fmt::format("{}_c{}_{:04}.exr", map, cascade, frame.number),
        {static_cast<int>(frame.side), static_cast<int>(texels.size() / count), texels, stored});
  };
  std::vector<float> rgb(3 * count);
  const auto vectors = [&](auto vector_of) -> std::span<const float> {
    for (std::size_t i = 0; i < count; ++i) {
      const glm::vec3 vector = vector_of(texel_of(frame, first + i));
      std::ranges::copy(std::array{vector.x, vector.y, vector.z}, &rgb[3 * i]);
    }
    return rgb;
  };
  write("displacement", vectors(displacement_of), Number::float32);
  write("normal", vectors(encoded_normal_of), Number::float16);
  write("foam", std::span(frame.foam).subspan(first, count), Number::float16);
}

}  // namespace

void write_array(const std::filesystem::path& folder, const Frame& frame) {
  constexpr std::size_t piece = 8192;  // Stays in the cache.
  io::NpyWriter file(folder / fmt::format("fields_{:04}.npy", frame.number), io::number_type<float>,
                     {frame.cascades, frame.side, frame.side, baked_channels.size()});
  std::vector<Texel> joined;
  for (std::size_t first = 0; first < frame.texel_count(); first += piece) {
    joined.resize(std::min(piece, frame.texel_count() - first));
    for (std::size_t i = 0; i < joined.size(); ++i) {
      joined[i] = texel_of(frame, first + i);
    }
    file.append(std::as_bytes(std::span(joined)));
  }
  file.commit();
}

void write_maps(const std::filesystem::path& folder, const Frame& frame) {
  std::vector<std::future<void>> written(frame.cascades);
  for (std::size_t cascade = 0; cascade < frame.cascades; ++cascade) {
    written[cascade] =
        std::async(std::launch::async, write_cascade, folder, std::cref(frame), cascade);
  }
  for (std::future<void>& maps : written) {
    maps.get();
  }
}

std::vector<FrameFile> list_frame_files(const std::filesystem::path& folder) {
  // Four digits, or more with no leading zero, up to the last frame that --frames takes.
  const std::string number = R"((\d{4}|[1-9]\d{4,8}|10{9}))";
  const std::regex array("fields()_" + number + R"(\.npy)");
  const std::regex map(R"((?:displacement|normal|foam)_c(\d)_)" + number + R"(\.exr)");
  std::vector<FrameFile> files;
  for (const std::filesystem::directory_entry& entry :
       std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    std::smatch parts;
    if ((std::regex_match(name, parts, array) || std::regex_match(name, parts, map)) &&
        entry.is_regular_file()) {
      files.push_back(
          {entry.path(), std::stoi(parts[2]), parts.length(1) > 0 ? std::stoul(parts[1]) : 0});
    }
  }
  return files;
}

std::set<int> whole_frames(const std::filesystem::path& folder, std::string_view format,
                           std::size_t cascades) {
  const std::size_t files_of_frame = format == "exr" ? 3 * cascades : 1;
  std::map<int, std::size_t> counts;
  std::set<int> whole;
  for (const FrameFile& file : list_frame_files(folder)) {
    if (file.path.string().ends_with(format) && file.cascade < cascades &&
        ++counts[file.number] == files_of_frame) {
      whole.insert(file.number);
    }
  }
  return whole;
}

}  // namespace spindrift::demo
