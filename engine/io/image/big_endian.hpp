#pragma once

#include <cstdint>
#include <string_view>

namespace spindrift::io {

/// The number in up to four bytes.
constexpr std::uint32_t big_endian(std::string_view bytes) {
  std::uint32_t number = 0;
  for (const char byte : bytes) {
    number = (number << 8) | static_cast<unsigned char>(byte);
  }
  return number;
}

}  // namespace spindrift::io
