#pragma once

#include <cstddef>

#include "spindrift/error.hpp"

namespace spindrift {

/// Integers stand for 0 to 1.
enum class Number { uint8, uint16, float16, float32 };

enum class Encoding {
  linear,  ///< Linear light, or plain numbers.
  srgb,    ///< Colours, but not alpha, have the sRGB curve.
};

/// What the last channel is.
enum class Alpha {
  none,           ///< A colour or a plain number like the others.
  straight,       ///< Colours are multiplied by it on the way in, and divided on the way out.
  premultiplied,  ///< Colours are used as they are.
  ignored,        ///< It is not read, which saves its transforms, and is written as 1.
};

/// Pixels are packed: channels side by side, then rows without gaps.
struct PixelFormat {
  Number number = Number::float32;
  int channels = 4;  ///< 1 to 4.
  Encoding encoding = Encoding::linear;
  Alpha alpha = Alpha::none;

  [[nodiscard]] constexpr std::size_t pixel_bytes() const {
    constexpr std::size_t sizes[] = {1, 2, 2, 4};
    return sizes[static_cast<int>(number)] * channels;
  }
  [[nodiscard]] constexpr int colours() const { return channels - (alpha == Alpha::none ? 0 : 1); }

  bool operator==(const PixelFormat&) const = default;
};

namespace limits {
/// Of a picture, a kernel or a mask, in pixels.
inline constexpr int picture_side = 16'384;
}  // namespace limits

}  // namespace spindrift
