#pragma once

#include <filesystem>
#include <span>

#include "spindrift/pixel_format.hpp"

namespace spindrift::io {

/// A square of plain numbers that tiles: no colour and no alpha.
struct Texture {
  int side = 0;
  int channels = 0;                 ///< 1, which a file calls Y, or 3: R, G and B.
  std::span<const float> texels;    ///< Packed, top row first.
  Number stored = Number::float32;  ///< Or float16.
};

/// Writes an OpenEXR file, which needs a build with SPINDRIFT_IMAGE_FILES. The same texture gives
/// the same bytes, and the file appears whole or not at all.
void write_texture(const std::filesystem::path& path, const Texture& texture);

}  // namespace spindrift::io
