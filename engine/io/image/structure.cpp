#include "engine/io/image/structure.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <fstream>
#include <limits>
#include <string>

#include "engine/io/image/big_endian.hpp"
#include "engine/io/image/png_curve.hpp"
#include "engine/io/image/refusals.hpp"

namespace spindrift::io {
namespace {

class Walk {
 public:
  explicit Walk(const std::filesystem::path& path) : path_(path), stream_(path, std::ios::binary) {}

  /// Valid until the next call.
  std::string_view take(std::size_t count) {
    bytes_.resize(count);
    if (!stream_.read(bytes_.data(), std::ssize(bytes_))) {
      throw cut_short(path_);
    }
    return bytes_;
  }

  /// The number of bytes that came before it.
  std::streamsize pass(unsigned char byte) {
    return stream_.ignore(std::numeric_limits<std::streamsize>::max(), byte).gcount() - 1;
  }

 private:
  const std::filesystem::path& path_;
  std::ifstream stream_;
  std::string bytes_;
};

uLong add_to_checksum(uLong checksum, std::string_view bytes) {
  return crc32_z(checksum, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

struct PngChunk {
  std::string name;
  std::string start;  // Enough for the header, and a byte more.
};

PngChunk next_chunk(const std::filesystem::path& path, Walk& walk) {
  std::uint32_t left = big_endian(walk.take(4));
  PngChunk chunk{std::string(walk.take(4)), {}};
  uLong checksum = add_to_checksum(0, chunk.name);
  while (left > 0) {
    const std::string_view piece = walk.take(std::min(left, 1U << 16));
    checksum = add_to_checksum(checksum, piece);
    if (chunk.start.empty()) {
      chunk.start = piece.substr(0, 14);
    }
    left -= piece.size();
  }
  if (big_endian(walk.take(4)) != checksum) {
    throw damaged(path, FileType::png, "a checksum is wrong");
  }
  return chunk;
}

constexpr int png_palette = 3;

bool is_png_depth(unsigned depth, unsigned colour_type) {
  const bool packs = colour_type == 0 || colour_type == png_palette;
  const bool known = packs || colour_type == 2 || colour_type == 4 || colour_type == 6;
  return known && std::has_single_bit(depth) && depth >= (packs ? 1U : 8U) &&
         depth <= (colour_type == png_palette ? 8U : 16U);
}

}  // namespace

std::optional<float> check_png_chunks(const std::filesystem::path& path) {
  Walk walk(path);
  walk.take(8);
  const PngChunk header = next_chunk(path, walk);
  const auto field = [&](std::size_t at, std::size_t bytes) {
    return big_endian(std::string_view(header.start).substr(at, bytes));
  };
  // The last three bytes are methods, of which only interlacing has a second one.
  if (header.name != "IHDR" || header.start.size() != 13 ||
      !is_png_depth(field(8, 1), field(9, 1)) || field(10, 3) > 1) {
    throw damaged(path, FileType::png, "its header is wrong");
  }
  require_picture_size(path, field(0, 4), field(4, 4));
  bool has_colours = field(9, 1) != png_palette;
  bool has_pixels = false;
  bool is_srgb = false;
  std::uint32_t inverse_gamma = 0;
  for (PngChunk chunk; chunk.name != "IEND"; chunk = next_chunk(path, walk)) {
    has_pixels = has_pixels || chunk.name == "IDAT";
    if (!has_pixels) {
      has_colours = has_colours || chunk.name == "PLTE";
      is_srgb = is_srgb || chunk.name == "sRGB";
      if (chunk.name == "gAMA" && chunk.start.size() == 4) {
        inverse_gamma = big_endian(chunk.start);
      }
    }
  }
  if (!has_pixels || !has_colours) {
    throw damaged(path, FileType::png, has_pixels ? "it has no palette" : "it has no pixels");
  }
  if (is_srgb || inverse_gamma == 0) {
    return std::nullopt;
  }
  // To hundredths, which undoes the rounding of the inverse.
  return std::round(100 * png_gamma_unit / static_cast<float>(inverse_gamma)) / 100;
}

bool check_jpeg_markers(const std::filesystem::path& path) {
  constexpr std::uint32_t start_of_scan = 0xda;
  constexpr std::uint32_t end_of_image = 0xd9;
  Walk walk(path);
  walk.take(2);
  std::streamsize stray_bytes = 0;
  const auto next_marker = [&] {
    stray_bytes += walk.pass(0xff);
    std::uint32_t marker = 0xff;
    while (marker == 0xff) {
      marker = big_endian(walk.take(1));
    }
    return marker;
  };
  for (std::uint32_t marker = 0; marker != start_of_scan;) {
    marker = next_marker();
    const std::string_view body = walk.take(std::max(big_endian(walk.take(2)), 2U) - 2);
    // Of the sixteen markers from 0xc0 on, all but three start a frame.
    const bool frame = (marker >> 4) == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
    if (frame && body.size() >= 5) {
      require_picture_size(path, big_endian(body.substr(3, 2)), big_endian(body.substr(1, 2)));
    }
  }
  const bool has_stray_bytes = stray_bytes > 0;
  while (next_marker() != end_of_image) {
  }
  return has_stray_bytes;
}

}  // namespace spindrift::io
