#include "engine/io/image/array.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/io/image/refusals.hpp"
#include "engine/io/image/samples.hpp"
#include "spindrift/io/npy.hpp"

namespace spindrift::io {
namespace {

struct Extent {
  int width;
  int height;
  int channels;
};

Extent extent_of(const std::filesystem::path& path, const Shape& shape) {
  const std::size_t channels = shape.size() == 3 ? shape[2] : 1;
  if (shape.size() < 2 || shape.size() > 3 || channels < 1 || channels > 4) {
    throw file_error(path, fmt::format("has the shape ({})", fmt::join(shape, ", ")),
                     "Save it as (H, W), or as (H, W, C) with 1 to 4 channels.");
  }
  require_picture_size(path, static_cast<std::int64_t>(shape[1]),
                       static_cast<std::int64_t>(shape[0]));
  return {static_cast<int>(shape[1]), static_cast<int>(shape[0]), static_cast<int>(channels)};
}

void scale_integers(Image& image, NumberType type) {
  const bool is_signed = type.kind == NumberKind::signed_integer;
  const auto largest =
      static_cast<float>(std::ldexp(1, static_cast<int>(8 * type.bytes) - (is_signed ? 1 : 0)) - 1);
  for (float& number : floats_of(image)) {
    number /= largest;
  }
  if (!is_signed && type.bytes <= 2) {
    image.metadata.depth = type.bytes == 1 ? Number::uint8 : Number::uint16;
  }
}

}  // namespace

Image read_array_image(const std::filesystem::path& path, bool raw) {
  NpyReader reader(path);
  const NpyHeader& header = reader.header();
  const auto [width, height, channels] = extent_of(path, header.shape);
  Image image = blank_image(width, height, {Number::float32, channels});
  reader.read(floats_of(image), header.shape.back());
  image.metadata.channel_axis = header.shape.size() == 3;
  if (header.type.kind == NumberKind::signed_integer ||
      header.type.kind == NumberKind::unsigned_integer) {
    if (raw) {
      scale_integers(image, header.type);
    } else {
      image.metadata.unscaled_integers = std::ranges::max(floats_of(image)) > 1;
    }
  }
  return image;
}

Table read_array_table(const std::filesystem::path& path) {
  NpyReader reader(path);
  const Shape& shape = reader.header().shape;
  const auto [width, height, channels] =
      extent_of(path, shape.size() == 1 ? Shape{1, shape[0]} : shape);
  return {width, height, channels, reader.read<float>()};
}

void write_array_image(const std::filesystem::path& path, const Image& image) {
  const PixelFormat& format = image.format;
  Shape shape{static_cast<std::size_t>(image.height), static_cast<std::size_t>(image.width)};
  if (format.channels > 1 || image.metadata.channel_axis) {
    shape.push_back(format.channels);
  }
  const NumberType type{is_integer(format.number) ? NumberKind::unsigned_integer : NumberKind::real,
                        format.pixel_bytes() / format.channels};
  NpyWriter writer(path, type, shape);
  writer.append(image.bytes);
  writer.commit();
}

}  // namespace spindrift::io
