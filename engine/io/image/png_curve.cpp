#include "engine/io/image/png_curve.hpp"

#include <zlib.h>

#include <cmath>
#include <cstdint>
#include <string_view>

#include "engine/io/image/big_endian.hpp"

namespace spindrift::io {
namespace {

/// A chunk is its data's length, its name, its data and a checksum of the two.
constexpr std::ptrdiff_t chunk_overhead = 12;
constexpr std::ptrdiff_t after_header = 8 + chunk_overhead + 13;

void append_big_endian(std::vector<unsigned char>& bytes, std::uint32_t number) {
  for (const int shift : {24, 16, 8, 0}) {
    bytes.push_back(static_cast<unsigned char>(number >> shift));
  }
}

std::vector<unsigned char> gamma_chunk(float gamma) {
  std::vector<unsigned char> chunk{0, 0, 0, 4, 'g', 'A', 'M', 'A'};
  append_big_endian(chunk, std::lround(png_gamma_unit / gamma));
  append_big_endian(chunk, crc32_z(0, &chunk[4], 8));
  return chunk;
}

}  // namespace

void set_png_curve(std::vector<unsigned char>& png, std::optional<float> gamma) {
  const auto word_at = [&](std::ptrdiff_t at) {
    return std::string_view(reinterpret_cast<const char*>(&png.at(at)), 4);
  };
  for (std::ptrdiff_t at = after_header; word_at(at + 4) != "IDAT";) {
    const std::string_view name = word_at(at + 4);
    const std::ptrdiff_t end = at + chunk_overhead + big_endian(word_at(at));
    if (name == "gAMA" || name == "sRGB" || name == "cHRM" || name == "cICP") {
      png.erase(png.begin() + at, png.begin() + end);
    } else {
      at = end;
    }
  }
  if (gamma) {
    const std::vector<unsigned char> chunk = gamma_chunk(*gamma);
    png.insert(png.begin() + after_header, chunk.begin(), chunk.end());
  }
}

}  // namespace spindrift::io
