#pragma once

#include "engine/filter/kernels/light.hpp"
#include "fft/kernels/hooks.hpp"

// The filter's steps that need no transform. Each runs over the pixels of its output.

namespace spindrift::filter {

struct Convert {
  Pixels source;
  Pixels target;
  unsigned* replaced;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    float bad = 0;
    write_light(target, cell.x, cell.y, read_light(source, cell.x, cell.y, bad));
    fft::add_to(replaced, static_cast<unsigned>(bad));
  }
};

/// Richardson and Lucy's: how much brighter the picture is than the blurred estimate. It replaces
/// the latter. x counts channels too.
struct Compare {
  const float* picture;
  float* blurred;
  int row_words;
  /// Where the estimate is all but black, what the transforms give is their rounding error.
  float largest_ratio;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const fft::Int64 place = fft::Int64{cell.y} * row_words + cell.x;
    const float seen = picture[place];
    const float expected = blurred[place];
    if (seen <= 0) {
      blurred[place] = 0;
    } else {
      blurred[place] = expected * largest_ratio > seen ? seen / expected : largest_ratio;
    }
  }
};

/// For each pixel along an axis, the places in the extended picture that are copies of it.
struct Copies {
  const int* starts;  ///< Into `places`, and one more for the end.
  const int* places;
};

/// The adjoint of extending a picture: each pixel gets the sum of all its copies. x counts
/// channels.
struct FoldBack {
  const float* extended;
  int extended_width;
  int width;
  int channels;
  Copies across;
  Copies down;

  /// Null: the sums go to `result`. Else they, over these, multiply it.
  const float* weights;
  float least_weight;  ///< A pixel that the blur all but misses is left alone.
  int updated_channels;
  float* result;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int x = cell.x / channels;
    const int channel = cell.x % channels;
    float sum = 0;
    for (int row = down.starts[cell.y]; row < down.starts[cell.y + 1]; ++row) {
      const float* line = extended + fft::Int64{down.places[row]} * extended_width * channels;
      for (int column = across.starts[x]; column < across.starts[x + 1]; ++column) {
        sum += line[across.places[column] * channels + channel];
      }
    }
    const fft::Int64 place = fft::Int64{cell.y} * width * channels + cell.x;
    if (weights == nullptr) {
      result[place] = sum;
    } else if (channel < updated_channels && weights[place] > least_weight) {
      const float next = result[place] * sum / weights[place];
      result[place] = next > 0 ? next : 0;
    }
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
