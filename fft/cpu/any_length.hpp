#pragma once

#include "fft/kernels/complex.hpp"

// Transforms of any length, real ones too, from a forward complex transform of a smooth length.
// They serve a vector of short lines and a single long line alike.
//
// Values come and go as functions of their index. A `smooth` is called with such a function and
// gives one, which stays valid while the next call reads its input.

namespace spindrift::fft::cpu {

enum class LineKind { complex, real_to_complex, complex_to_real };

/// What turns a transform of one length into a smooth one.
template <class T>
struct Recipe {
  LineKind kind;
  int length;
  /// Of the complex transform inside: half the length for an even real line.
  int complex_length;
  const Complex<T>* half_turn;  ///< e^(-2 pi i k / length) for an even real line, else null.
  const Complex<T>* chirp;      ///< e^(-pi i k^2 / complex_length), or null if that is smooth.
  const Complex<T>* chirp_spectrum;
};

/// Calls `use` with the forward transform of `input`. With a chirp this is Bluestein's: since
/// 2jk = j^2 + k^2 - (k - j)^2, the transform is a convolution, which a longer smooth one can do.
template <class T, class Smooth, class Input, class Use>
SPINDRIFT_INLINE void with_spectrum(const Recipe<T>& recipe, Smooth& smooth, Input input, Use use) {
  if (recipe.chirp == nullptr) {
    use(smooth(input));
    return;
  }
  const auto spectrum = smooth([&](int k) SPINDRIFT_INLINE_LAMBDA {
    return k < recipe.complex_length ? input(k) * recipe.chirp[k] : decltype(input(k)){T{0}, T{0}};
  });
  const auto convolved = smooth([&](int k) SPINDRIFT_INLINE_LAMBDA {
    return conjugate(spectrum(k) * recipe.chirp_spectrum[k]);
  });
  use([&](int k) SPINDRIFT_INLINE_LAMBDA { return conjugate(convolved(k)) * recipe.chirp[k]; });
}

/// Bin k of an even real line, from bins k and n/2 - k of the transform of its samples in pairs.
template <class V, class T>
SPINDRIFT_INLINE Complex<V> untangle(const Complex<V>& bin, const Complex<V>& mirror,
                                     const Complex<T>& turn) {
  return bin + conjugate(mirror) - times_i((bin - conjugate(mirror)) * turn);
}

template <class V, class T, class Smooth, class Line>
SPINDRIFT_INLINE void real_to_complex(const Recipe<T>& recipe, Smooth& smooth, Line line) {
  const int half = recipe.length / 2;
  const Complex<T>* turns = recipe.half_turn;
  const bool even = turns != nullptr;
  const auto input = [&](int k) SPINDRIFT_INLINE_LAMBDA {
    return even ? line.get(k) : Complex<V>{line.get_real(k), T{0}};
  };
  with_spectrum(recipe, smooth, input, [&](auto bin) SPINDRIFT_INLINE_LAMBDA {
    Complex<V> first = bin(0);
    line.set(0, {even ? first.re + first.im : first.re, T{0}});
    for (int k = 1; 2 * k < recipe.length; ++k) {
      line.set(k, turns == nullptr ? bin(k) : untangle(bin(k), bin(half - k), turns[k]) * T{0.5});
    }
    if (even) {
      line.set(half, {first.re - first.im, T{0}});
    }
  });
}

/// The inverse is the conjugate of the forward transform of the conjugate. The imaginary parts of
/// the first bin, and of the last in an even line, are not read: a real line has none.
template <class V, class T, class Smooth, class Line>
SPINDRIFT_INLINE void complex_to_real(const Recipe<T>& recipe, Smooth& smooth, Line line) {
  const int half = recipe.length / 2;
  const Complex<T>* turns = recipe.half_turn;
  const bool even = turns != nullptr;
  const auto input = [&](int k) SPINDRIFT_INLINE_LAMBDA -> Complex<V> {
    if (k == 0) {
      const V first = line.get(0).re;
      const V last = line.get(half).re;
      return even ? Complex<V>{first + last, last - first} : Complex<V>{first, T{0}};
    }
    if (even) {
      return untangle(conjugate(line.get(k)), conjugate(line.get(half - k)), turns[k]);
    }
    return k <= half ? conjugate(line.get(k)) : line.get(recipe.length - k);
  };
  with_spectrum(recipe, smooth, input, [&](auto sample) SPINDRIFT_INLINE_LAMBDA {
    for (int k = 0; k < recipe.complex_length; ++k) {
      if (even) {
        line.set(k, conjugate(sample(k)));
      } else {
        line.set_real(k, sample(k).re);
      }
    }
  });
}

/// Transforms a `line` that has get(k), set(k, value) and the same for real numbers, two of which
/// make a complex one. All is read before anything is written. A complex line goes forward.
template <class V, class T, class Smooth, class Line>
SPINDRIFT_INLINE void transform_line(const Recipe<T>& recipe, Smooth& smooth, Line line) {
  if (recipe.kind == LineKind::real_to_complex) {
    real_to_complex<V>(recipe, smooth, line);
  } else if (recipe.kind == LineKind::complex_to_real) {
    complex_to_real<V>(recipe, smooth, line);
  } else {
    const auto input = [&](int k) SPINDRIFT_INLINE_LAMBDA { return line.get(k); };
    with_spectrum(recipe, smooth, input, [&](auto bin) SPINDRIFT_INLINE_LAMBDA {
      for (int k = 0; k < recipe.length; ++k) {
        line.set(k, bin(k));
      }
    });
  }
}

}  // namespace spindrift::fft::cpu
