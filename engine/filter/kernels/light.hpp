#pragma once

#include "engine/filter/kernels/pixels.hpp"

// Between stored numbers and what is filtered: finite, linear, and multiplied by alpha. Channels
// that a picture lacks are 1.

namespace spindrift::filter {

using fft::clamped, fft::fused, fft::if_less, fft::nearest, fft::power;

inline constexpr float largest_float = 3.402823466e38F;
inline constexpr float largest_half = 65504;

/// What stands for 1.
SPINDRIFT_INLINE float full_scale(PixelCode code) {
  return code.number() == PixelCode::uint8 ? 255 : 65535;
}

/// As exact as a division, for a third of its cost: a product, and a step that mends its last bit.
template <class V>
SPINDRIFT_INLINE V divided(V whole_number, float by) {
  const V guess = whole_number * (1 / by);
  return fused(fused(guess, V(-by), whole_number), V(1 / by), guess);
}

/// IEC 61966-2-1.
template <class V>
SPINDRIFT_INLINE V from_srgb(V encoded) {
  const V curved = power(clamped((encoded + 0.055F) * (1 / 1.055F), 0.01F, 1e15F), 2.4F);
  return if_less(0.04045F, encoded, curved, encoded * (1 / 12.92F));
}

template <class V>
SPINDRIFT_INLINE V to_srgb(V linear) {
  const V curved = power(clamped(linear, 0.001F, largest_float), 1 / 2.4F) * 1.055F - 0.055F;
  return if_less(0.0031308F, linear, curved, linear * 12.92F);
}

/// The pixel's last channel, found without indexing registers by a variable.
template <class V>
SPINDRIFT_INLINE V alpha_of(const Texel<V>& texel, PixelCode code) {
  if (code.channels() == 2) {
    return texel[1];
  }
  return code.channels() == 3 ? texel[2] : texel[3];
}

/// `bad` becomes 1 for a pixel that was not finite, else 0.
template <class V>
SPINDRIFT_INLINE Texel<V> decode_pixels(const Pixels& pixels, int x, int y, V& bad) {
  const PixelCode code = pixels.code;
  const int channels = code.channels() - (code.alpha() == PixelCode::ignored ? 1 : 0);
  Texel<V> light = load_numbers<V>(pixels, x, y);
  bad = 0.0F;
  SPINDRIFT_UNROLL
  for (int c = 0; c < 4; ++c) {
    if (c >= channels) {
      light[c] = 1.0F;
    } else if (code.number() < PixelCode::float16) {
      light[c] = divided(light[c], full_scale(code));
    } else {
      const V zero_or_nan = light[c] * 0.0F;
      bad = if_less(zero_or_nan, 1.0F, bad, 1.0F);
      light[c] = if_less(zero_or_nan, 1.0F, light[c], 0.0F);
    }
  }

  const V alpha = alpha_of(light, code);
  SPINDRIFT_UNROLL
  for (int c = 0; c < 4; ++c) {
    if (c < code.colours() && code.srgb()) {
      light[c] = from_srgb(light[c]);
    }
    if (c < code.colours() && code.alpha() == PixelCode::straight) {
      light[c] = light[c] * alpha;
    }
  }
  return light;
}

template <class V>
SPINDRIFT_INLINE void encode_pixels(const Pixels& pixels, int x, int y, Texel<V> light) {
  // Under this, alpha is the transforms' rounding error, and the colour would be noise.
  constexpr float faintest_alpha = 4e-6F;
  const PixelCode code = pixels.code;
  const V alpha = alpha_of(light, code);
  const V over_alpha = if_less(faintest_alpha, alpha, 1.0F / alpha, 0.0F);
  SPINDRIFT_UNROLL
  for (int c = 0; c < 4; ++c) {
    if (c < code.colours() && code.alpha() == PixelCode::straight) {
      light[c] = light[c] * over_alpha;
    }
    if (c < code.colours() && code.srgb()) {
      light[c] = to_srgb(light[c]);
    }
    if (code.number() < PixelCode::float16) {
      light[c] = nearest(clamped(light[c], 0.0F, 1.0F) * full_scale(code));
    } else if (code.number() == PixelCode::float16) {
      light[c] = clamped(light[c], -largest_half, largest_half);
    }
  }
  store_numbers(pixels, x, y, light);
}

// A CPU's vectors get one copy of the code for all formats, rather than one in each pass. Their
// types keep the copies of the instruction sets apart.

template <class V>
  requires(fft::lane_count<V> > 1)
[[gnu::noinline]] Texel<V> read_light(const Pixels& pixels, int x, int y, V& bad) {
  return decode_pixels<V>(pixels, x, y, bad);
}

template <class V>
SPINDRIFT_INLINE Texel<V> read_light(const Pixels& pixels, int x, int y, V& bad) {
  return decode_pixels<V>(pixels, x, y, bad);
}

template <class V>
  requires(fft::lane_count<V> > 1)
[[gnu::noinline]] void write_light(const Pixels& pixels, int x, int y, const Texel<V>& light) {
  encode_pixels(pixels, x, y, light);
}

template <class V>
SPINDRIFT_INLINE void write_light(const Pixels& pixels, int x, int y, const Texel<V>& light) {
  encode_pixels(pixels, x, y, light);
}

}  // namespace spindrift::filter
