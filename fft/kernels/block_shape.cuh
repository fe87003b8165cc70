#pragma once

#include "fft/kernels/block_map.hpp"
#include "fft/kernels/hooks.hpp"

// Lets a kernel take its argument's address without a copy for each thread. Volta brought it.
#if __CUDA_ARCH__ >= 700
#define SPINDRIFT_GRID_CONSTANT __grid_constant__
#else
#define SPINDRIFT_GRID_CONSTANT
#endif

namespace spindrift::fft {

/// Every kernel starts with this. From Hopper on, a kernel is launched as the one before it ends,
/// and waits here for that one's stores. Letting it start any sooner crowds small grids onto few
/// multiprocessors.
SPINDRIFT_INLINE void wait_for_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

/// A BlockPlan (fft/cuda/block_plan.hpp explains each member) as constants.
///
/// The stages of a round trip are numbered through. The way back takes the radices in reverse, so
/// that its first butterflies read just what the last ones of the way out wrote.
template <int Threads, int Lines, int Rounds, int ExchangeWords, int ResidentBlocks, int... Radices>
struct BlockShape {
  static constexpr int length = (Radices * ...);
  static constexpr int threads = Threads;
  static constexpr int lines = Lines;
  static constexpr int rounds = Rounds;
  static constexpr int exchange_words = ExchangeWords;
  static constexpr int resident_blocks = ResidentBlocks;
  static constexpr int stages = sizeof...(Radices);  ///< Each way.

  SPINDRIFT_INLINE static constexpr BlockMap map() { return {Threads, Lines}; }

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
    return Padding::for_first_radix(radix(number / stages * stages));
  }
};

/// A butterfly's twiddles are the powers of its first. A GPU reads two of them, early, and
/// multiplies for the rest: it has arithmetic to spare, and the pictures that stream through its
/// cache keep pushing the table out.
class TwiddlePowers {
 public:
  TwiddlePowers() = default;
  SPINDRIFT_INLINE TwiddlePowers(const Complex<float>* table, Stage stage, int butterfly) {
    if (stage.span > 1) {
      first_ = table[stage.twiddles(butterfly)[1]];
      fourth_ = table[stage.twiddles(butterfly)[stage.radix > 4 ? 4 : 1]];
    }
  }

  SPINDRIFT_INLINE Complex<float> operator[](int n) const {
    if (n < 4 || n % 4 == 0) {
      return n < 4 ? raised(first_, n) : raised(fourth_, n / 4);
    }
    return raised(fourth_, n / 4) * raised(first_, n % 4);
  }

 private:
  /// To a power from 1 to 3.
  SPINDRIFT_INLINE static Complex<float> raised(Complex<float> base, int exponent) {
    return exponent == 1 ? base : exponent == 2 ? base * base : base * base * base;
  }

  Complex<float> first_;
  Complex<float> fourth_;
};

template <class Shape, int Number>
class Twiddles : public TwiddlePowers {
 public:
  Twiddles() = default;
  /// `tables` holds one for each way.
  SPINDRIFT_INLINE Twiddles(const Complex<float>* tables, int butterfly)
      : TwiddlePowers(tables + Number / Shape::stages * Shape::length, stage, butterfly) {}

  template <int Radix>
  SPINDRIFT_INLINE void run_butterfly(Complex<float> (&x)[Radix]) const {
    twiddle_and_butterfly<stage.span == 1>(x, *this);
  }

 private:
  static constexpr Stage stage = Shape::stage(Number);
};

template <class Shape, class Hooks>
inline constexpr int last_stage = (RoundTrip<Hooks> ? 2 : 1) * Shape::stages - 1;

}  // namespace spindrift::fft
