#pragma once

#include "demos/learn/kernels/access.hpp"

// The usual way to an FFT ocean: advance the spectrum into four complex grids a cascade, transform
// them with a library, and interleave the results into texels. These are its two outer steps, as
// kernels and as cuFFT's callbacks. The last lesson and the benchmarks both time them.

namespace spindrift::bench {

/// Four for each cascade that is transformed at one time.
struct Grids {
  Complex<float>* values;
  int size_bits;
  int pitch;

  SPINDRIFT_INLINE Complex<float>* at(int grid, Cell place) const {
    return values + ((grid << size_bits) + place.y) * pitch + place.x;
  }
  /// Of the cells before this one, in packed layers.
  SPINDRIFT_INLINE int count(Cell place, int layer) const {
    return (((layer << size_bits) + place.y) << size_bits) + place.x;
  }
  /// From a count of packed cells to (x, y, grid).
  SPINDRIFT_INLINE Cell place(int count) const {
    const int last = (1 << size_bits) - 1;
    return {count & last, count >> size_bits & last, count >> 2 * size_bits};
  }
  SPINDRIFT_INLINE Cell place(Cell cell) const { return place((cell.y << size_bits) + cell.x); }
};

/// The square of a wave vector's length, but never 0.
template <class V>
SPINDRIFT_INLINE V squared(const V& kx, const V& kz) {
  return kx * kx + kz * kz + 1e-20F;
}

template <class V>
struct Wave {
  Complex<V> height;
  V kx;
  V kz;
  V x;  ///< Its shift along x for a unit of height.
  V z;

  /// Each factor is that of one field plus i times that of the next.
  SPINDRIFT_INLINE Complex<V> in_grid(int grid) const {
    const Complex<V> even{grid < 2 ? V(0.0F) : -kz, grid < 2 ? x + 1.0F : kx};
    const Complex<V> odd{grid < 2 ? V(0.0F) : -x * kx, grid < 2 ? z - x * kz : -z * kz};
    return height * Complex<V>{grid % 2 == 0 ? even.re : odd.re, grid % 2 == 0 ? even.im : odd.im};
  }
};

/// Over (x, y, cascade), or (cell, 1, cascade).
struct Advance {
  const Texel<float>* waves;  ///< A wave and the conjugate of its opposite, so that it is one load.
  Grids grids;
  float steps[8];
  float chop;
  float seconds;
  int first_cascade;
  /// On the CPU: frequency() of each wave. A GPU is faster without the load.
  const float* frequencies = nullptr;

  /// Along one axis, from the index of a bin.
  template <class V>
  SPINDRIFT_INLINE V wavenumber(int index, int cascade) const {
    const int half = 1 << (grids.size_bits - 1);
    return fft::counting_from<V>((index ^ half) - half) * steps[cascade];
  }

  /// In turns a second.
  SPINDRIFT_INLINE float frequency(Cell place, int cascade) const {
    const float k2 =
        squared(wavenumber<float>(place.x, cascade), wavenumber<float>(place.y, cascade));
    const float omega2 = (k2 * 7.4e-5F + 9.81F) * k2 * fft::inverse_sqrt(k2);
    return omega2 * fft::inverse_sqrt(omega2) * static_cast<float>(0.5 / fft::pi);
  }

  template <class V>
  SPINDRIFT_INLINE Wave<V> wave(Cell place, int cascade) const {
    using fft::inverse_sqrt;
    using fft::nearest;
    const V kx = wavenumber<V>(place.x, cascade);
    const V kz = wavenumber<float>(place.y, cascade);
    const V over_k = inverse_sqrt(squared(kx, kz));
#ifdef __CUDACC_RTC__
    const float turns = frequency(place, cascade) * seconds;
    const float angle = (turns - nearest(turns)) * static_cast<float>(2 * fft::pi);
    const Complex<V> phase{__cosf(angle), __sinf(angle)};
#else
    const V turns = Access<V>::load(frequencies + grids.count(place, cascade)) * seconds;
    const Complex<V> phase = fft::unit_circle<V>(turns - nearest(turns));
#endif
    const Texel<V> pair = Access<V>::load(waves + grids.count(place, cascade));
    return {Complex<V>{pair[0], pair[1]} * conjugate(phase) + Complex<V>{pair[2], pair[3]} * phase,
            kx, kz, kx * over_k * chop, kz * over_k * chop};
  }

  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell cell) const {
    const Cell place = grids.place(cell);
    const Wave<V> now = wave<V>(place, first_cascade + cell.z);
    SPINDRIFT_UNROLL
    for (int grid = 0; grid < 4; ++grid) {
      Access<V>::store(grids.at(4 * cell.z + grid, place), now.in_grid(grid));
    }
  }

#ifdef __CUDACC_RTC__
  SPINDRIFT_INLINE float2 load(int offset) const {
    const Cell place = grids.place(offset);
    const Complex<float> value = wave<float>(place, place.z / 4).in_grid(place.z % 4);
    return {value.re, value.im};
  }
#endif
};

/// Over the same.
struct Interleave {
  Grids grids;
  fft::Sink planes[2];
  int first_cascade;

  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell cell) const {
    const Cell place = grids.place(cell);
    Complex<V> fields[4];
    SPINDRIFT_UNROLL
    for (int grid = 0; grid < 4; ++grid) {
      fields[grid] = Access<V>::load(grids.at(4 * cell.z + grid, place));
    }
    SPINDRIFT_UNROLL
    for (int plane = 0; plane < 2; ++plane) {
      const Complex<V>* two = fields + 2 * plane;
      planes[plane].open([&](auto texels) SPINDRIFT_INLINE_LAMBDA {
        texels.store(place.x, place.y, first_cascade + cell.z,
                     Texel<V>{two[0].re, two[0].im, two[1].re, two[1].im});
      });
    }
  }

#ifdef __CUDACC_RTC__
  /// Half a texel, into plain memory.
  SPINDRIFT_INLINE void store(int offset, float2 value) const {
    const Cell place = grids.place(offset);
    auto* halves = static_cast<float2*>(place.z % 4 < 2 ? planes[0].memory : planes[1].memory);
    Access<float>::store(halves + 2 * grids.count(place, place.z / 4) + place.z % 2, value);
  }
#endif
};

}  // namespace spindrift::bench
