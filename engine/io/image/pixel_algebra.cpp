#include "engine/io/image/pixel_algebra.hpp"

#include <OpenImageIO/color.h>
#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>

#include "engine/io/image/samples.hpp"

namespace spindrift::io {
namespace {

namespace algo = OIIO::ImageBufAlgo;

/// It shares the image's memory.
OIIO::ImageBuf wrap(Image& image) {
  OIIO::ImageSpec spec(image.width, image.height, image.format.channels,
                       type_of(image.format.number));
  spec.alpha_channel = ends_in_alpha(image.format) ? image.format.channels - 1 : -1;
  return {spec, image.bytes.data()};
}

OIIO::ROI channel_range(const Image& image, int first, int end) {
  return {0, image.width, 0, image.height, 0, 1, first, end};
}

}  // namespace

void gather_channels(const std::byte* pixels, int stride, std::span<const int> channels,
                     Image& image) {
  const auto bytes = static_cast<OIIO::stride_t>(type_of(image.format.number).size());
  for (int i = 0; i < std::ssize(channels); ++i) {
    OIIO::copy_image(1, image.width, image.height, 1, pixels + (channels[i] * bytes), bytes,
                     stride * bytes, OIIO::AutoStride, OIIO::AutoStride,
                     image.bytes.data() + (i * bytes), image.format.channels * bytes,
                     OIIO::AutoStride, OIIO::AutoStride);
  }
}

void invert_channel(Image& image, int channel) {
  OIIO::ImageBuf buffer = wrap(image);
  algo::invert(buffer, buffer, channel_range(image, channel, channel + 1));
}

void raise_colours(Image& image, int colours, float exponent) {
  OIIO::ImageBuf buffer = wrap(image);
  algo::max(buffer, buffer, 0.0F, channel_range(image, 0, colours));
  if (exponent != 1) {
    algo::pow(buffer, buffer, exponent, channel_range(image, 0, colours));
  }
}

void divide_by_alpha(Image& image) {
  OIIO::ImageBuf buffer = wrap(image);
  algo::unpremult(buffer, buffer);
}

void remove_srgb_curve(Image& image, int channel) {
  const std::span<float> numbers = floats_of(image);
  for (std::size_t i = channel; i < numbers.size(); i += image.format.channels) {
    numbers[i] = OIIO::sRGB_to_linear(numbers[i]);
  }
}

}  // namespace spindrift::io
