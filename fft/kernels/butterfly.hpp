#pragma once

#include "fft/kernels/complex.hpp"

// A butterfly is a small forward DFT in registers. Every loop here unrolls, so that each root of
// unity becomes a constant and the trivial ones cost nothing.

namespace spindrift::fft {

/// e^(-2 pi i k / Order) for each k, summed from the exponential series while compiling.
template <class T, int Order>
consteval Pack<Complex<T>, Order> roots_of_unity() {
  Pack<Complex<T>, Order> roots{};
  for (int k = 0; k < Order; ++k) {
    // The series is exact to the last bit only near 0, so start from the nearest quarter turn.
    const int quarters = (8 * k + Order) / (2 * Order);
    const double angle = pi * (4 * k - quarters * Order) / (2 * Order);
    Complex<double> root{1, 0};
    for (int n = 24; n > 0; --n) {
      root = {1 + root.im * angle / n, -root.re * angle / n};
    }
    for (int turn = 0; turn < quarters; ++turn) {
      root = {root.im, -root.re};
    }
    roots[k] = {static_cast<T>(root.re), static_cast<T>(root.im)};
  }
  return roots;
}

/// x e^(-2 pi i k / Order).
template <int Order, class V>
SPINDRIFT_INLINE Complex<V> rotate(const Complex<V>& x, int k) {
  constexpr auto roots = roots_of_unity<ScalarOf<V>, Order>();
  if (k == 0) {
    return x;
  }
  if (4 * k == Order) {
    return {x.im, -x.re};
  }
  return x * roots[k];
}

/// The size of the first step in which a radix is split; a prime is its own.
consteval int first_factor(int radix) {
  if (radix % 4 == 0 && radix > 4) {
    return 4;
  }
  int factor = 2;
  while (radix % factor != 0) {
    ++factor;
  }
  return factor;
}

/// Outputs k and Radix - k share their products, since their roots are conjugates.
template <int Radix, class V>
SPINDRIFT_INLINE void odd_butterfly(Complex<V> (&x)[Radix]) {
  constexpr int half = Radix / 2;
  constexpr auto roots = roots_of_unity<ScalarOf<V>, Radix>();
  Complex<V> first = x[0];
  Complex<V> sums[half];
  Complex<V> differences[half];
  SPINDRIFT_UNROLL
  for (int n = 1; n <= half; ++n) {
    sums[n - 1] = x[n] + x[Radix - n];
    differences[n - 1] = x[n] - x[Radix - n];
    x[0] = x[0] + sums[n - 1];
  }
  SPINDRIFT_UNROLL
  for (int k = 1; k <= half; ++k) {
    Complex<V> even = first + sums[0] * roots[k].re;
    Complex<V> odd = differences[0] * roots[k].im;
    SPINDRIFT_UNROLL
    for (int n = 2; n <= half; ++n) {
      even = even + sums[n - 1] * roots[n * k % Radix].re;
      odd = odd + differences[n - 1] * roots[n * k % Radix].im;
    }
    x[k] = even + times_i(odd);
    x[Radix - k] = even - times_i(odd);
  }
}

template <int Radix, class V>
SPINDRIFT_INLINE void butterfly(Complex<V> (&x)[Radix]);

/// Cooley and Tukey's step: x as a table of Rows x Columns, transformed down and then across.
template <int Rows, int Columns, class V>
SPINDRIFT_INLINE void split_butterfly(Complex<V> (&x)[Rows * Columns]) {
  Complex<V> table[Rows][Columns];
  SPINDRIFT_UNROLL
  for (int c = 0; c < Columns; ++c) {
    Complex<V> column[Rows];
    SPINDRIFT_UNROLL
    for (int r = 0; r < Rows; ++r) {
      column[r] = x[r * Columns + c];
    }
    butterfly(column);
    SPINDRIFT_UNROLL
    for (int r = 0; r < Rows; ++r) {
      table[r][c] = rotate<Rows * Columns>(column[r], r * c);
    }
  }
  SPINDRIFT_UNROLL
  for (int r = 0; r < Rows; ++r) {
    butterfly(table[r]);
    SPINDRIFT_UNROLL
    for (int c = 0; c < Columns; ++c) {
      x[c * Rows + r] = table[r][c];
    }
  }
}

/// The forward DFT of x, in place and in natural order.
template <int Radix, class V>
SPINDRIFT_INLINE void butterfly(Complex<V> (&x)[Radix]) {
  if constexpr (Radix == 2) {
    Complex<V> difference = x[0] - x[1];
    x[0] = x[0] + x[1];
    x[1] = difference;
  } else if constexpr (first_factor(Radix) == Radix) {
    odd_butterfly(x);
  } else {
    split_butterfly<first_factor(Radix), Radix / first_factor(Radix)>(x);
  }
}

}  // namespace spindrift::fft
