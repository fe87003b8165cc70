#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tests/images/support.hpp"

// Files are built and taken apart here by their specifications, with none of the library's code.

namespace spindrift::test {

std::string big_endian(std::uint32_t number, int bytes = 4);

std::string png_chunk(const std::string& name, const std::string& body);
/// Each of `rows` starts with its filter's byte. `chunks` go before the pixels.
std::string png_file(std::uint32_t width, std::uint32_t height, int depth, int colour_type,
                     const std::string& rows, const std::string& chunks = "");
/// The bodies of the chunks of each name, joined.
std::map<std::string, std::string> png_chunks(const std::string& file);

struct PngPixels {
  int width = 0;
  int height = 0;
  /// Palettes and transparency are expanded, and fewer than 8 bits are scaled to 8.
  Numbers numbers;
};
PngPixels decode_png(const std::string& file);

enum class TiffTag : std::uint16_t {
  width = 256,
  height = 257,
  bits = 258,
  photometric = 262,
  strip_offsets = 273,
  orientation = 274,
  samples = 277,
  strip_bytes = 279,
  tile_width = 322,
  tile_height = 323,
  tile_offsets = 324,
  tile_bytes = 325,
  extra_samples = 338,
  sample_format = 339,
};
using TiffTags = std::map<TiffTag, std::vector<std::uint16_t>>;

/// Uncompressed, with one strip or one tile, which comes last. A tag holds one or two numbers.
std::string tiff_file(TiffTags tags, const std::string& pixels);

/// One row of floats for each channel, uncompressed.
std::string exr_file(const std::map<std::string, Numbers>& channels);

/// An RGB profile whose only tag is a power curve, padded to at least `size` bytes.
std::string icc_profile(float gamma, std::size_t size = 0);

}  // namespace spindrift::test
