#include <algorithm>
#include <cmath>

#include "engine/io/file_error.hpp"
#include "engine/io/image/array.hpp"
#include "engine/io/image/codecs.hpp"
#include "engine/io/image/samples.hpp"

namespace spindrift::io {
namespace {

bool is_grey(const Image& image) {
  for (std::size_t pixel = 0; pixel < pixel_count(image); ++pixel) {
    for (int colour = 1; colour < image.format.colours(); ++colour) {
      if (sample(image, pixel, colour) != sample(image, pixel, 0)) {
        return false;
      }
    }
  }
  return true;
}

Table read_drawing(const std::filesystem::path& path, FileType type) {
  const Image image = decode(path, type, Reading::drawing);
  const PixelFormat& format = image.format;
  Table table{image.width, image.height, is_grey(image) ? 1 : format.colours(), {}};
  table.values.reserve(pixel_count(image) * table.channels);
  bool transparent = false;
  for (std::size_t pixel = 0; pixel < pixel_count(image); ++pixel) {
    const float alpha = format.alpha == Alpha::none ? 1 : sample(image, pixel, format.colours());
    transparent = transparent || alpha < 1;
    for (int colour = 0; colour < table.channels; ++colour) {
      table.values.push_back(sample(image, pixel, colour) *
                             (format.alpha == Alpha::straight ? alpha : 1));
    }
  }
  // Black strokes on an empty layer look like a drawing, but hold nothing.
  if (transparent && std::ranges::count(table.values, 0.0F) == std::ssize(table.values)) {
    throw file_error(path, "is black or transparent everywhere, and both count as 0",
                     "Draw in white, or put a white background behind the black.");
  }
  return table;
}

}  // namespace

Table read_table(const std::filesystem::path& path) {
  const FileType type = type_by_content(path);
  Table table = type == FileType::npy ? read_array_table(path) : read_drawing(path, type);
  if (!std::ranges::all_of(table.values, [](float value) { return std::isfinite(value); })) {
    throw file_error(path, "holds a NaN or an infinity", "Give finite numbers only.");
  }
  return table;
}

}  // namespace spindrift::io
