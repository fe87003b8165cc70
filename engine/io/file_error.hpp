#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "spindrift/error.hpp"

namespace spindrift::io {

/// `problem` continues a sentence that starts with the file's name.
inline Error file_error(const std::filesystem::path& path, std::string_view problem,
                        std::string fix, ErrorKind kind = ErrorKind::invalid_input) {
  return {kind, fmt::format("\"{}\" {}.", path.string(), problem), std::move(fix)};
}

/// Why the last operation on a stream failed.
inline std::string system_reason() { return std::generic_category().message(errno); }

}  // namespace spindrift::io
