#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/sink.hpp"

// The usual way to an FFT ocean: advance the spectrum into four complex grids a cascade, transform
// them with a library, and interleave the results into texels. These are its two outer steps.

namespace spindrift::bench {

using fft::Complex;

struct alignas(16) WavePair {
  Complex<float> wave;
  Complex<float> opposite;  ///< Already conjugated, so that a cell is one load.
};

/// Over (cell, 1, cascade).
struct Advance {
  const WavePair* waves;
  Complex<float>* grids;  ///< [cascade][grid][cell]
  float steps[8];
  float chop;
  float seconds;
  int size_bits;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int size = 1 << size_bits;
    const int cells = size * size;
    const int i = ((cell.x + size / 2) & (size - 1)) - size / 2;
    const int j = (((cell.x >> size_bits) + size / 2) & (size - 1)) - size / 2;
    const float kx = steps[cell.z] * static_cast<float>(i);
    const float kz = steps[cell.z] * static_cast<float>(j);
    const float over_k = fft::inverse_sqrt(kx * kx + kz * kz + 1e-20F);
    const float k = (kx * kx + kz * kz) * over_k;
    const float turns =
        sqrtf((9.81F + 7.4e-5F * k * k) * k) * seconds * static_cast<float>(0.5 / fft::pi);
    const Complex<float> phase = fft::unit_circle(turns - fft::nearest(turns));
    const WavePair pair = waves[cell.z * cells + cell.x];
    const Complex<float> h = pair.wave * conjugate(phase) + pair.opposite * phase;

    // Each factor is that of one field plus i times that of the next.
    const float x = chop * kx * over_k;
    const float z = chop * kz * over_k;
    Complex<float>* to = grids + fft::Int64{4} * cell.z * cells + cell.x;
    to[0] = h * Complex<float>{0, x + 1};
    to[cells] = h * Complex<float>{0, z - x * kz};
    to[2 * cells] = h * Complex<float>{-kz, kx};
    to[3 * cells] = h * Complex<float>{-x * kx, -z * kz};
  }
};

/// Over (cell, 1, cascade).
struct Interleave {
  const Complex<float>* grids;
  fft::Texel<float>* planes;
  int cells;
  int cascades;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Complex<float>* from = grids + fft::Int64{4} * cell.z * cells + cell.x;
    const Complex<float> fields[] = {from[0], from[cells], from[2 * cells], from[3 * cells]};
    planes[cell.z * cells + cell.x] = {fields[0].re, fields[0].im, fields[1].re, fields[1].im};
    planes[(cascades + cell.z) * cells + cell.x] = {fields[2].re, fields[2].im, fields[3].re,
                                                    fields[3].im};
  }
};

}  // namespace spindrift::bench
