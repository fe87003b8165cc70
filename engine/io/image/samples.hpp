#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "engine/io/npy_numbers.hpp"
#include "spindrift/io/image.hpp"

namespace spindrift::io {

constexpr bool is_integer(Number number) {
  return number == Number::uint8 || number == Number::uint16;
}

/// Whether a picture file takes the last channel for alpha, even if it is a plain number.
constexpr bool ends_in_alpha(const PixelFormat& format) { return format.channels % 2 == 0; }

inline std::size_t pixel_count(const Image& image) {
  return static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height);
}

inline Image blank_image(int width, int height, const PixelFormat& format) {
  Image image{width, height, format};
  image.bytes.resize(pixel_count(image) * format.pixel_bytes());
  return image;
}

inline std::span<float> floats_of(Image& image) {
  return {reinterpret_cast<float*>(image.bytes.data()), image.bytes.size() / sizeof(float)};
}

/// A number as it is stored, with integers standing for 0 to 1.
inline float sample(const Image& image, std::size_t pixel, int channel) {
  const std::size_t index = (pixel * image.format.channels) + channel;
  const auto load = [&](auto stored) {
    std::memcpy(&stored, &image.bytes[index * sizeof stored], sizeof stored);
    return static_cast<float>(stored);
  };
  switch (image.format.number) {
    case Number::uint8:
      return load(std::uint8_t{}) / 255;
    case Number::uint16:
      return load(std::uint16_t{}) / 65535;
    case Number::float16:
      return load(Half{});
    default:
      return load(float{});
  }
}

}  // namespace spindrift::io
