#pragma once

#include "engine/filter/kernels/light.hpp"
#include "fft/kernels/hooks.hpp"

// The filter's steps that need no transform. Each runs over the pixels of its output.

namespace spindrift::filter {

struct Convert {
  Pixels source;
  Pixels target;
  unsigned* replaced;
  int floored_channels = 0;  ///< In so many, negative light becomes 0.

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    float bad = 0;
    Texel<float> light = read_light(source, cell.x, cell.y, bad);
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      light[c] = c < floored_channels && light[c] < 0 ? 0 : light[c];
    }
    write_light(target, cell.x, cell.y, light);
    fft::add_to(replaced, static_cast<unsigned>(bad));
  }
};

/// A picture of the filter's own. A whole pixel is read before any is written, so that a GPU has
/// several loads in flight.
struct Floats {
  float* values;
  int width;
  int channels;

  SPINDRIFT_INLINE Texel<float> get(int x, int y) const {
    Texel<float> texel{};
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      texel[c] = c < channels ? pixel(x, y)[c] : 0;
    }
    return texel;
  }

  SPINDRIFT_INLINE void set(int x, int y, const Texel<float>& texel) const {
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (c < channels) {
        pixel(x, y)[c] = texel[c];
      }
    }
  }

 private:
  SPINDRIFT_INLINE float* pixel(int x, int y) const {
    return values + (fft::Int64{y} * width + x) * channels;
  }
};

/// Richardson and Lucy's: how much brighter the picture is than the blurred estimate, which it
/// replaces.
struct Compare {
  Floats picture;
  Floats blurred;
  /// Where the estimate is all but black, what the transforms give is their rounding error.
  float largest_ratio;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Texel<float> seen = picture.get(cell.x, cell.y);
    const Texel<float> expected = blurred.get(cell.x, cell.y);
    Texel<float> ratio{};
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (seen[c] > 0) {
        ratio[c] = expected[c] * largest_ratio > seen[c] ? seen[c] / expected[c] : largest_ratio;
      }
    }
    blurred.set(cell.x, cell.y, ratio);
  }
};

/// For each pixel along an axis, the places in the extended picture that are copies of it.
struct Copies {
  const int* starts;  ///< Into `places`, and one more for the end.
  const int* places;
};

/// The adjoint of extending a picture: each pixel gets the sum of all its copies.
struct FoldBack {
  Floats extended;
  Copies across;
  Copies down;

  /// With no values, the sums go to `result`. Else they, over these, multiply it.
  Floats weights;
  float least_weight;  ///< A pixel that the blur all but misses is left alone.
  int updated_channels;
  Floats result;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    if (weights.values == nullptr) {
      result.set(cell.x, cell.y, sum_of_copies(cell));
      return;
    }
    Texel<float> estimate = result.get(cell.x, cell.y);
    const Texel<float> weight = weights.get(cell.x, cell.y);
    const Texel<float> sum = sum_of_copies(cell);
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      if (c < updated_channels && weight[c] > least_weight) {
        estimate[c] = clamped(estimate[c] * sum[c] / weight[c], 0, largest_float);
      }
    }
    result.set(cell.x, cell.y, estimate);
  }

 private:
  SPINDRIFT_INLINE Texel<float> sum_of_copies(fft::Cell cell) const {
    Texel<float> sum{};
    for (int row = down.starts[cell.y]; row < down.starts[cell.y + 1]; ++row) {
      for (int column = across.starts[cell.x]; column < across.starts[cell.x + 1]; ++column) {
        const Texel<float> copy = extended.get(across.places[column], down.places[row]);
        SPINDRIFT_UNROLL
        for (int c = 0; c < 4; ++c) {
          sum[c] += copy[c];
        }
      }
    }
    return sum;
  }
};

/// The mean of the colours.
struct Brightness {
  Pixels source;
  float* result;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    float bad = 0;
    const Texel<float> light = read_light(source, cell.x, cell.y, bad);
    float sum = 0;
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      sum += c < source.code.colours() ? clamped(light[c], -1e9F, 1e9F) : 0;
    }
    result[fft::Int64{cell.y} * source.width + cell.x] =
        sum / static_cast<float>(source.code.colours());
  }
};

/// Draws a half spectrum whole, with frequency 0 at the centre.
struct DrawSpectrum {
  const fft::Complex<float>* spectrum;
  Pixels target;
  float scale;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int kx = cell.x - target.width / 2;
    const int ky = (kx < 0 ? -1 : 1) * (cell.y - target.height / 2);
    const fft::Complex<float> bin =
        spectrum[fft::Int64{ky < 0 ? ky + target.height : ky} * (target.width / 2 + 1) +
                 (kx < 0 ? -kx : kx)];
    const float level = log2f(1 + sqrtf(bin.re * bin.re + bin.im * bin.im)) * scale;
    write_light<float>(target, cell.x, cell.y, {level, 1, 1, 1});
  }
};

}  // namespace spindrift::filter
