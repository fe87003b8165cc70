#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift::io {

/// The whole of a plain or gzipped file, which may hold `limit` bytes once unpacked.
std::string read_text_file(const std::filesystem::path& path, std::size_t limit);

/// `problem` is a sentence without its full stop. Lines count from 1.
Error line_error(const std::filesystem::path& path, std::size_t line, std::string_view problem,
                 std::string fix);

}  // namespace spindrift::io
