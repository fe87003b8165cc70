#pragma once

#include "fft/kernels/butterfly.hpp"

namespace spindrift::fft {

/// Evenly spaced places in a line: where one butterfly's values are.
struct Run {
  int first;
  int step;

  SPINDRIFT_INLINE constexpr int operator[](int n) const { return first + n * step; }
};

/// A gap after every `period` values, which spreads strided accesses over a GPU's banks and a
/// CPU's cache sets. 0 is none. With the first radix as the period, every run between two stages
/// stays evenly spaced.
struct Padding {
  int period;

  /// An odd radix spreads its writes by itself.
  SPINDRIFT_INLINE static constexpr Padding for_first_radix(int radix) {
    return {radix % 2 == 0 ? radix : 0};
  }

  SPINDRIFT_INLINE constexpr int operator()(int index) const {
    return period == 0 ? index : index + index / period;
  }
  SPINDRIFT_INLINE constexpr Run operator()(Run run) const {
    return {(*this)(run.first), (*this)(run.step)};
  }
};

/// One stage of Stockham's transform: it joins transforms of length `span` into ones `radix` times
/// as long. Each stage also moves the values, so the result needs no bit reversal.
struct Stage {
  int length;
  int radix;
  int span;

  SPINDRIFT_INLINE constexpr int butterflies() const { return length / radix; }
  SPINDRIFT_INLINE constexpr Run reads(int butterfly) const { return {butterfly, butterflies()}; }
  SPINDRIFT_INLINE constexpr Run writes(int butterfly) const {
    return {butterfly / span * span * radix + butterfly % span, span};
  }
  /// Places in the line's table of twiddles. Input 0 needs none, so the stages' parts of the table
  /// do not overlap, and together they are as long as the line.
  SPINDRIFT_INLINE constexpr Run twiddles(int butterfly) const { return {butterfly % span, span}; }
};

/// All of a stage's arithmetic for one butterfly. `twiddles[n]` turns input n; in the first stage
/// they are all 1.
template <bool First, int Radix, class V, class Twiddles>
SPINDRIFT_INLINE void twiddle_and_butterfly(Complex<V> (&x)[Radix], const Twiddles& twiddles) {
  if constexpr (!First) {
    SPINDRIFT_UNROLL
    for (int n = 1; n < Radix; ++n) {
      x[n] = x[n] * twiddles[n];
    }
  }
  butterfly(x);
}

}  // namespace spindrift::fft
