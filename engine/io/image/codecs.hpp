#pragma once

#include <filesystem>

#include "engine/io/image/file_type.hpp"
#include "spindrift/io/image.hpp"

// All that needs OpenImageIO. A build without it has no_codecs.cpp in its place.

namespace spindrift::io {

enum class Reading {
  light,    ///< The format tells the curve and the alpha.
  drawing,  ///< It tells the alpha only.
  raw,      ///< It tells neither.
};

/// Throws if this build has no picture formats.
void require_codecs(const std::filesystem::path& path);

Image decode(const std::filesystem::path& path, FileType type, Reading reading);
void encode(const std::filesystem::path& path, FileType type, const Image& image);

}  // namespace spindrift::io
