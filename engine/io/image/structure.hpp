#pragma once

#include <filesystem>
#include <optional>

// Walks that come before decoding. Each throws if the file is cut short or too large.

namespace spindrift::io {

/// Also checks the checksums and the header, since libpng prints whatever it finds wrong.
/// Returns the gamma that the file states, unless it is marked as sRGB.
std::optional<float> check_png_chunks(const std::filesystem::path& path);

/// libjpeg allocates for a progressive picture before it tells the size, and reports only its first
/// warning, which may hide the end of the file. True if there are stray bytes between the headers.
bool check_jpeg_markers(const std::filesystem::path& path);

}  // namespace spindrift::io
