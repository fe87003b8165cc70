#include "engine/io/image/exr_window.hpp"

#include <bit>
#include <cstring>
#include <string_view>

namespace spindrift::io {

static_assert(std::endian::native == std::endian::little,
              "OpenEXR's numbers are copied as they are.");

void move_data_window(std::vector<unsigned char>& exr, std::int32_t x, std::int32_t y) {
  std::size_t at = 8;  // After the signature and the version.
  const auto take_text = [&] {
    const std::string_view text(reinterpret_cast<const char*>(&exr.at(at)));
    at += text.size() + 1;
    return text;
  };
  const auto take_number = [&](std::int32_t change = 0) {
    std::int32_t number = 0;
    std::memcpy(&number, &exr.at(at), sizeof number);
    number += change;
    std::memcpy(&exr.at(at), &number, sizeof number);
    at += sizeof number;
    return number;
  };
  for (std::string_view name = take_text(); !name.empty(); name = take_text()) {
    take_text();  // Its type.
    const std::size_t bytes = take_number();
    if (name == "dataWindow") {
      for (const std::int32_t change : {x, y, x, y}) {
        take_number(change);
      }
    } else {
      at += bytes;
    }
  }
  // A table gives the place of each block of lines, which starts with its first y and its size.
  for (at = take_number(); at < exr.size();) {
    take_number(y);
    const std::size_t bytes = take_number();
    at += bytes;
  }
}

}  // namespace spindrift::io
