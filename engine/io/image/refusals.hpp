#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "engine/io/file_error.hpp"
#include "engine/io/image/file_type.hpp"
#include "spindrift/pixel_format.hpp"

namespace spindrift::io {

inline Error damaged(const std::filesystem::path& path, FileType type, std::string_view reason) {
  return file_error(path, fmt::format("cannot be read as {}: {}", name_of(type), reason),
                    "It may be damaged; copy or save it again.");
}

inline Error cut_short(const std::filesystem::path& path) {
  return file_error(path, "is cut short", "Copy or save it again.");
}

inline void require_picture_size(const std::filesystem::path& path, std::int64_t width,
                                 std::int64_t height) {
  if (width < 1 || height < 1 || width > limits::picture_side || height > limits::picture_side) {
    throw file_error(path,
                     fmt::format("is {}x{} pixels, and a side must be from 1 to {}", width, height,
                                 limits::picture_side),
                     "Crop or scale it.");
  }
}

}  // namespace spindrift::io
