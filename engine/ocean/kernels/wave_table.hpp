#pragma once

#include "engine/ocean/kernels/waves.hpp"
#include "fft/kernels/hooks.hpp"
#include "fft/kernels/line_array.hpp"

// What a frame reads of the spectrum. The fields are real, so only the columns i >= 0 are kept.

namespace spindrift::ocean {

/// A wave and its opposite together: h(t) = cosine cos(omega t) + sine sin(omega t).
template <class V>
struct alignas(4 * sizeof(V) < 64 ? 16 : alignof(V)) Wave {
  Complex<V> cosine;
  Complex<V> sine;
};

/// 48 bits of a double as a sum of floats. One float loses the phase within hours, and doubles are
/// slow on most GPUs.
template <class V>
struct alignas(Complex<V>) Split {
  V high;
  V low;
};

SPINDRIFT_INLINE Split<float> split(double value) {
  const auto high = static_cast<float>(value);
  return {high, static_cast<float>(value - high)};
}

template <class V>
struct Factor {
  V value;
};

/// A line for each cascade and column, indexed by j in FFT order.
struct WaveTable {
  fft::LineArray<Wave> waves;
  fft::LineArray<Split> frequencies;  ///< In hertz. The same for j and -j, so half as long.
  /// coth kd / k, with k in steps: the factor of the horizontal motion. As long as `frequencies`.
  fft::LineArray<Factor> orbits;

  SPINDRIFT_INLINE static int line(int size, int lanes, int cascade, int column) {
    return cascade * fft::whole_groups(size / 2, lanes) + column;
  }
  SPINDRIFT_INLINE static int frequency_length(int size) { return size / 2 + 1; }
};

/// What sampling a cubic B-spline does to a wave of this many turns a sample. Waves that are first
/// divided by it give the spline that passes through the sea's samples (Unser 1999).
template <class V>
SPINDRIFT_INLINE V spline_response(V turns) {
  return (fft::unit_circle(turns).re + 2.0F) * (1.0F / 3);
}

/// Over (j, column, cascade).
struct FillWaveTable {
  WaveSource source;
  WaveTable table;
  int lanes;
  int size;  ///< Of the transform, which may be finer than the source's grid.
  /// A bit for each cascade whose transform is to give a spline's coefficients in place of samples.
  unsigned splines;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const auto [index, i, cascade] = cell;
    if (i >= fft::whole_groups(source.cascades[cascade].columns, lanes)) {
      return;
    }
    const int j = signed_index(index, size);
    const int line = WaveTable::line(size, lanes, cascade, i);
    const float turn = 1 / static_cast<float>(size);
    const float gain = (splines >> cascade & 1) != 0
                           ? 1 / (spline_response(turn * static_cast<float>(i)) *
                                  spline_response(turn * static_cast<float>(j)))
                           : 1;
    Complex<float> wave{};
    Complex<float> opposite{};
    // A second copy of the spectrum's code would add two seconds to a first start.
    SPINDRIFT_NO_UNROLL
    for (int sign = -1; sign <= 1; sign += 2) {
      opposite = conjugate(wave);
      wave = source.amplitude(cascade, sign * i, sign * j) * gain;
    }
    table.waves.set(line, index, size, lanes, {wave + opposite, times_i(opposite - wave)});

    const int length = WaveTable::frequency_length(size);
    if (index < length) {
      table.frequencies.set(line, index, length, lanes, split(source.hertz(cascade, i, j)));
      table.orbits.set(line, index, length, lanes, {source.orbit(cascade, i, j)});
    }
  }
};

/// Over (i, j, cascade) in FFT order.
struct ListAmplitudes {
  WaveSource source;
  Complex<float>* amplitudes;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    amplitudes[(cell.z * source.size + cell.y) * source.size + cell.x] = source.amplitude(
        cell.z, signed_index(cell.x, source.size), signed_index(cell.y, source.size));
  }
};

/// Over (strip, j, cascade): sums the variance of every `strips`-th wave of a row.
struct SumVariance {
  static constexpr int strips = 16;

  WaveSource source;
  float* sums;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int columns = source.cascades[cell.z].columns;
    float sum = 0;
    for (int i = 1 - columns + cell.x; i < columns; i += strips) {
      sum += source.variance(cell.z, i, signed_index(cell.y, source.size));
    }
    sums[(cell.z * source.size + cell.y) * strips + cell.x] = sum;
  }
};

}  // namespace spindrift::ocean
