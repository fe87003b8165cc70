#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/line_array.hpp"

// Gains are worked out on a grid of frequencies, [fy][fx] in FFT order. Each body here runs over
// its cells.

namespace spindrift::filter {

using fft::Complex;

struct Grid {
  int width;
  int height;
  bool twisted;  ///< fx is a quarter of a step lower, as the rows' passes have it.

  SPINDRIFT_INLINE fft::Int64 place(fft::Cell cell) const {
    return fft::Int64{cell.y} * width + cell.x;
  }
  SPINDRIFT_INLINE float fx(int k) const { return centred(4 * k - (twisted ? 1 : 0), 4 * width); }
  SPINDRIFT_INLINE float fy(int k) const { return centred(k, height); }

 private:
  SPINDRIFT_INLINE static float centred(int count, int whole) {
    return static_cast<float>(2 * count < whole ? count : count - whole) /
           static_cast<float>(whole);
  }
};

/// One channel of a Table on the device.
struct Taps {
  const float* values;
  int width;
  int height;
  int step;      ///< From a value to the next.
  bool centred;  ///< Else offset 0 comes first, and the negative ones last.

  /// Offsets run from -width / 2, and repeat outside that.
  SPINDRIFT_INLINE float at(int dx, int dy) const {
    return values[(fft::Int64{index(dy, height)} * width + index(dx, width)) * step];
  }

 private:
  SPINDRIFT_INLINE int index(int offset, int size) const {
    return (offset + size + (centred ? size / 2 : 0)) % size;
  }
};

/// Lays a kernel on the grid, wrapping as often as it must, so that the grid's transform is its
/// gain.
struct LayKernel {
  Grid grid;
  Taps taps;
  float scale;
  Complex<float>* result;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    Complex<float> sum{};
    for (int y = (cell.y + taps.height / 2) % grid.height; y < taps.height; y += grid.height) {
      for (int x = (cell.x + taps.width / 2) % grid.width; x < taps.width; x += grid.width) {
        const int dx = x - taps.width / 2;
        sum = sum + twist(dx) * (taps.at(dx, y - taps.height / 2) * scale);
      }
    }
    result[grid.place(cell)] = sum;
  }

 private:
  SPINDRIFT_INLINE Complex<float> twist(int dx) const {
    const float turns = static_cast<float>(dx) / static_cast<float>(4 * grid.width);
    return grid.twisted ? fft::unit_circle(turns - fft::nearest(turns)) : Complex<float>{1, 0};
  }
};

/// Multiplies the total by one factor. The members that a formula does not name are 0.
struct ApplyFactor {
  enum Formula { one, gaussian, lowpass, highpass, notch, mask, spectrum, wiener };

  Formula formula;
  float size;    ///< Sigma, a cutoff, a notch's radius, or Wiener's balance.
  float amount;  ///< Of a Gaussian: 1 blurs, and less than 0 sharpens.
  int order;
  float noise;  ///< The rounding error in a blur's gain, under which Wiener's takes it for 0.
  float centre[2];
  Taps taps;
  const Complex<float>* spectrum_values;

  Grid grid;
  bool first;  ///< The total holds nothing yet.
  Complex<float>* total;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Complex<float> value = factor(grid.fx(cell.x), grid.fy(cell.y), grid.place(cell));
    total[grid.place(cell)] = first ? value : total[grid.place(cell)] * value;
  }

 private:
  static constexpr auto pi = static_cast<float>(fft::pi);

  SPINDRIFT_INLINE static float square(float x) { return x * x; }

  /// Most of a grid lies far out, where expf() would take its slow way to 0.
  SPINDRIFT_INLINE static float bell(float x) { return x * x < 50 ? expf(-x * x / 2) : 0; }

  SPINDRIFT_INLINE Complex<float> factor(float fx, float fy, fft::Int64 place) const {
    switch (formula) {
      case gaussian:
        return {1 + amount * (sampled_gaussian(fx) * sampled_gaussian(fy) - 1), 0};
      case lowpass:
        return {butterworth(fx, fy, order), 0};
      case highpass:
        return {butterworth(fx, fy, -order), 0};
      case notch:
        return {butterworth(fx - centre[0], fy - centre[1], -order) *
                    butterworth(fx + centre[0], fy + centre[1], -order),
                0};
      case mask:
        return {(interpolated(fx, fy) + interpolated(-fx, -fy)) / 2, 0};
      case spectrum:
        return spectrum_values[place];
      case wiener:
        return deconvolution(spectrum_values[place], fx, fy);
      default:
        return {1, 0};
    }
  }

  /// The gain of a Gaussian's samples, scaled to sum to 1. Poisson's formula turns the long sum
  /// over a wide one's samples into a short sum over its aliases.
  SPINDRIFT_INLINE float sampled_gaussian(float f) const {
    float sum = 1;
    float total_weight = 1;
    if (size < 1) {
      for (int n = 1; n <= 5; ++n) {
        const float weight = 2 * bell(static_cast<float>(n) / size);
        sum += weight * cosf(2 * pi * f * static_cast<float>(n));
        total_weight += weight;
      }
      return sum / total_weight;
    }
    return bell(2 * pi * size * f) + bell(2 * pi * size * (1 - fabsf(f)));
  }

  /// A negative order makes it a high-pass. Frequencies a whole cycle apart are the same.
  SPINDRIFT_INLINE float butterworth(float fx, float fy, int signed_order) const {
    const float squared = square(fx - fft::nearest(fx)) + square(fy - fft::nearest(fy));
    const float base = signed_order > 0 ? squared / square(size) : square(size) / squared;
    float q = base;
    for (int n = 1; n < abs(signed_order); ++n) {
      q *= base;
    }
    return 1 / (1 + q);
  }

  SPINDRIFT_INLINE float interpolated(float fx, float fy) const {
    const float x = fx * static_cast<float>(taps.width);
    const float y = fy * static_cast<float>(taps.height);
    const auto left = static_cast<int>(floorf(x));
    const auto top = static_cast<int>(floorf(y));
    const auto row = [&](int dy) SPINDRIFT_INLINE_LAMBDA {
      return taps.at(left, dy) + (x - floorf(x)) * (taps.at(left + 1, dy) - taps.at(left, dy));
    };
    return row(top) + (y - floorf(y)) * (row(top + 1) - row(top));
  }

  SPINDRIFT_INLINE Complex<float> deconvolution(Complex<float> blur, float fx, float fy) const {
    const float laplacian = 4 * (square(sinf(pi * fx)) + square(sinf(pi * fy)));
    const float weight = square(blur.re) + square(blur.im) + size * square(laplacian);
    return conjugate(blur) * (weight > square(noise) ? 1 / weight : 0);
  }
};

/// Puts the total where the columns' pass reads it.
struct StoreGain {
  Grid grid;
  const Complex<float>* total;
  float scale;
  fft::LineArray<Complex> gains;
  int lanes;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    gains.set(cell.x, cell.y, grid.height, lanes, total[grid.place(cell)] * scale);
  }
};

}  // namespace spindrift::filter
