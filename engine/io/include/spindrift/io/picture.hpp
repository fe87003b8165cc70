#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "spindrift/error.hpp"

namespace spindrift::io {

/// sRGB with straight alpha, four bytes a pixel, top row first.
struct Picture {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<std::uint8_t> rgba;
};

/// The extension chooses the format. ".npy" gives uint8 of shape (height, width, 4); PNG, JPEG and
/// TIFF need a build with SPINDRIFT_IMAGE_FILES. The file appears whole or not at all.
void write_picture(const std::filesystem::path& path, const Picture& picture);

/// Throws now if write_picture() would refuse this name.
void require_picture_writable(const std::filesystem::path& path);

}  // namespace spindrift::io
