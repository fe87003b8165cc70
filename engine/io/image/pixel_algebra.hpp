#pragma once

#include <OpenImageIO/typedesc.h>

#include <span>

#include "spindrift/io/image.hpp"

// The few steps between what a file holds and what a PixelFormat can say.

namespace spindrift::io {

constexpr OIIO::TypeDesc type_of(Number number) {
  constexpr OIIO::TypeDesc::BASETYPE types[] = {OIIO::TypeDesc::UINT8, OIIO::TypeDesc::UINT16,
                                                OIIO::TypeDesc::HALF, OIIO::TypeDesc::FLOAT};
  return types[static_cast<int>(number)];
}

/// Fills `image` with some channels of `pixels`, which has `stride` channels of the same type.
void gather_channels(const std::byte* pixels, int stride, std::span<const int> channels,
                     Image& image);
/// x becomes 1 - x.
void invert_channel(Image& image, int channel);

// These take float32.

/// Negative colours become 0.
void raise_colours(Image& image, int colours, float exponent);
void divide_by_alpha(Image& image);
void remove_srgb_curve(Image& image, int channel);

}  // namespace spindrift::io
