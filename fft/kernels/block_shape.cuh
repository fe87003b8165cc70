#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/stage.hpp"

namespace spindrift::fft {

/// A BlockPlan (fft/cuda/block_plan.hpp explains each member) as constants.
///
/// The stages of a round trip are numbered through. The way back takes the radices in reverse, so
/// that its first butterflies read just what the last ones of the way out wrote.
template <int Threads, int Lines, int Rounds, int ExchangeWords, bool Padded, int ResidentBlocks,
          int... Radices>
struct BlockShape {
  static constexpr int length = (Radices * ...);
  static constexpr int threads = Threads;
  static constexpr int lines = Lines;
  static constexpr int rounds = Rounds;
  static constexpr int exchange_words = ExchangeWords;
  static constexpr int resident_blocks = ResidentBlocks;
  static constexpr int stages = sizeof...(Radices);  ///< Each way.

  SPINDRIFT_INLINE static constexpr int radix(int number) {
    constexpr int radices[] = {Radices...};
    return radices[number < stages ? number : 2 * stages - 1 - number];
  }

  SPINDRIFT_INLINE static constexpr Stage stage(int number) {
    int span = 1;
    for (int earlier = number / stages * stages; earlier < number; ++earlier) {
      span *= radix(earlier);
    }
    return {length, radix(number), span};
  }

  SPINDRIFT_INLINE static constexpr Padding padding(int number) {
    return Padded ? Padding::for_first_radix(radix(number / stages * stages)) : Padding{};
  }
};

/// Stage `Number` on one butterfly. `twiddles` holds a table for each way.
template <class Shape, int Number, int Radix>
SPINDRIFT_INLINE void run_butterfly(Complex<float> (&x)[Radix], const Complex<float>* twiddles,
                                    int butterfly) {
  constexpr Stage stage = Shape::stage(Number);
  twiddle_and_butterfly<stage.span == 1>(x, twiddles + Number / Shape::stages * Shape::length,
                                         stage.twiddles(butterfly));
}

template <class Shape, class Hooks>
inline constexpr int last_stage = (RoundTrip<Hooks> ? 2 : 1) * Shape::stages - 1;

}  // namespace spindrift::fft
