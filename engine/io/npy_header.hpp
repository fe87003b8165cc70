#pragma once

#include <filesystem>
#include <istream>
#include <string>

#include "spindrift/io/npy.hpp"

namespace spindrift::io {

/// Leaves the stream at the first element. `path` is for messages.
NpyHeader read_npy_header(std::istream& stream, const std::filesystem::path& path);

/// All bytes before the first element, for C order and this machine's byte order.
std::string format_npy_header(NumberType type, const Shape& shape);

}  // namespace spindrift::io
