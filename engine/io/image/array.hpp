#pragma once

#include <filesystem>

#include "spindrift/io/image.hpp"

// Pictures and tables in .npy files.

namespace spindrift::io {

Image read_array_image(const std::filesystem::path& path, bool raw);
Table read_array_table(const std::filesystem::path& path);
void write_array_image(const std::filesystem::path& path, const Image& image);

}  // namespace spindrift::io
