#pragma once

#include <filesystem>

#include "engine/io/image/file_type.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::io {

/// Throws if a file of this type would take pixels of this format for something else.
void require_format_fits(const std::filesystem::path& path, FileType type,
                         const PixelFormat& format);

/// Throws if the image has transparency and the type has none.
void require_alpha_fits(const std::filesystem::path& path, FileType type, const Image& image);

}  // namespace spindrift::io
