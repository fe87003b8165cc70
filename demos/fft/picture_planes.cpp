#include "demos/fft/picture_planes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "demos/filter/filter_image.hpp"
#include "demos/filter/samples.hpp"

namespace spindrift::demo {
namespace {

/// Converting takes less time than a copy to a GPU would.
Device converter() { return Device({.backend = Backend::cpu}); }

io::Image blank(int width, int height, const PixelFormat& format) {
  return {width, height, format, std::vector<std::byte>(format.pixel_bytes() * width * height)};
}

std::span<float> floats_of(io::Image& image) {
  return {reinterpret_cast<float*>(image.bytes.data()), image.bytes.size() / sizeof(float)};
}

/// Interleaves the planes, and moves index 0 of the last `centred_axes` axes to the middle.
template <class Value>
io::Image interleaved(const io::Shape& shape, std::size_t centred_axes, const Value& value_at) {
  const std::size_t width = shape.back();
  const std::size_t height = shape.size() > 1 ? shape[shape.size() - 2] : 1;
  const std::size_t planes = shape.size() > 2 ? shape.front() : 1;
  io::Image image = blank(static_cast<int>(width), static_cast<int>(height),
                          {Number::float32, static_cast<int>(planes)});
  const std::span<float> pixels = floats_of(image);
  std::size_t index = 0;
  for (std::size_t plane = 0; plane < planes; ++plane) {
    for (std::size_t y = 0; y < height; ++y) {
      const std::size_t row = centred_axes > 1 ? (y + height / 2) % height : y;
      for (std::size_t x = 0; x < width; ++x) {
        const std::size_t column = centred_axes > 0 ? (x + width / 2) % width : x;
        pixels[(row * width + column) * planes + plane] = static_cast<float>(value_at(index++));
      }
    }
  }
  return image;
}

template <class T>
io::Image log_magnitude(const io::Shape& shape, std::size_t axes, std::span<T> spectrum) {
  io::Image image =
      interleaved(shape, axes, [&](std::size_t i) { return std::log1p(std::abs(spectrum[i])); });
  const float peak = std::ranges::max(floats_of(image));
  for (float& level : floats_of(image)) {
    level = peak > 0 ? level / peak : level;
  }
  image.metadata.depth = Number::uint8;
  return image;
}

void save(const std::filesystem::path& path, const io::Image& image, bool raw) {
  io::Image file = io::image_for_writing(path, image, raw);
  report_replaced(path.string(), filter_image(converter(), image, file));
  io::write_image(path, file);
}

}  // namespace

PicturePlanes::PicturePlanes(const std::filesystem::path& path, bool raw) {
  const io::Image source = open_picture(path, raw);
  const PixelFormat& format = source.format;
  io::Image light = blank(source.width, source.height,
                          {Number::float32, format.channels, Encoding::linear,
                           format.alpha == Alpha::none ? Alpha::none : Alpha::premultiplied});
  report_replaced(path.string(), filter_image(converter(), source, light));
  pixels_ = std::move(light.bytes);
  channels_ = format.channels;
  shape_ = {static_cast<std::size_t>(source.height), static_cast<std::size_t>(source.width)};
  if (format.colours() > 1) {
    shape_.insert(shape_.begin(), format.colours());
  }
}

void PicturePlanes::read(Numbers rows, std::size_t row_length) const {
  const auto* pixels = reinterpret_cast<const float*>(pixels_.data());
  const std::size_t width = shape_.back();
  const std::size_t height = shape_[shape_.size() - 2];
  std::visit(
      [&](auto typed) {
        for (std::size_t row = 0; row < typed.size() / row_length; ++row) {
          const float* first = pixels + (row % height) * width * channels_ + row / height;
          for (std::size_t x = 0; x < row_length; ++x) {
            typed[row * row_length + x] = x < width ? first[x * channels_] : 0;
          }
        }
      },
      rows);
}

WriteArray picture_sink(const std::filesystem::path& path, const io::Shape& result,
                        const TransformChoice& choice, bool raw) {
  const std::size_t axes = choice.axes_of(result);
  if (result.size() > 3 || (result.size() == 3 && (result.front() > 4 || axes > 2))) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("\"{}\" cannot show a transform of {} axes of the shape ({}).",
                            path.string(), axes, fmt::join(result, ", ")),
                "Give (H, W), or up to four such planes and --axes 2; or write .npy.");
  }
  if (std::cmp_greater(std::ranges::max(result), limits::picture_side)) {
    throw Error(
        ErrorKind::invalid_input,
        fmt::format("\"{}\" cannot show the shape ({}): a picture's side is {} at the most.",
                    path.string(), fmt::join(result, ", "), limits::picture_side),
        "Write .npy.");
  }
  // A trial with one pixel, so that a wrong name is refused before the work.
  static_cast<void>(io::image_for_writing(path, blank(1, 1, {Number::float32, 1})));
  return [=, inverse = choice.inverse](const io::Shape& shape, Numbers elements) {
    std::visit(
        [&](auto typed) {
          if (inverse) {
            save(path, interleaved(shape, 0, [&](std::size_t i) { return std::real(typed[i]); }),
                 raw);
          } else {
            save(path, log_magnitude(shape, axes, typed), true);
          }
        },
        elements);
  };
}

}  // namespace spindrift::demo
