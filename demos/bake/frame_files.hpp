#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

namespace spindrift::demo {

/// The last axis of a frame in an .npy file.
inline constexpr std::array baked_channels{"dx",  "height", "dz",  "slope_x", "slope_z",
                                           "dxx", "dzz",    "dxz", "foam"};

/// A frame as Sea::read() gives it.
struct Frame {
  int number = 0;
  std::size_t cascades = 0;
  std::size_t side = 0;
  std::vector<float> fields{};
  std::vector<float> foam{};

  [[nodiscard]] std::size_t texel_count() const { return cascades * side * side; }
};

/// fields_NNNN.npy
void write_array(const std::filesystem::path& folder, const Frame& frame);

/// displacement_cK_NNNN.exr, normal_cK_NNNN.exr and foam_cK_NNNN.exr for each cascade K.
void write_maps(const std::filesystem::path& folder, const Frame& frame);

struct FrameFile {
  std::filesystem::path path;
  int number;
  std::size_t cascade;  ///< 0 for an array.
};

/// The files in a folder that have a name that the two functions above give.
std::vector<FrameFile> list_frame_files(const std::filesystem::path& folder);

/// The frames that have all their files in a format, "exr" or "npy".
std::set<int> whole_frames(const std::filesystem::path& folder, std::string_view format,
                           std::size_t cascades);

}  // namespace spindrift::demo
