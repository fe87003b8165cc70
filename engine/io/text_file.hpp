#pragma once

#include <charconv>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "spindrift/error.hpp"

namespace spindrift::io {

/// The whole of a plain or gzipped file, which may hold `limit` bytes once unpacked.
std::string read_text_file(const std::filesystem::path& path, std::size_t limit);

/// Takes the first line from `text`, whatever ends it, and gives it without a byte-order mark.
std::string_view next_line(std::string_view& text);

/// Unset unless all of `word` is a number.
template <class Number>
std::optional<Number> number_in(std::string_view word) {
  Number number{};
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  return error == std::errc() && end == word.data() + word.size() ? std::optional(number)
                                                                  : std::nullopt;
}

/// `problem` is a sentence without its full stop. Lines count from 1.
Error line_error(const std::filesystem::path& path, std::size_t line, std::string_view problem,
                 std::string fix);

}  // namespace spindrift::io
