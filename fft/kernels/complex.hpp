#pragma once

#include "fft/kernels/lane_math.hpp"

namespace spindrift::fft {

/// One complex number for each lane of V.
template <class V>
struct alignas(lane_count<V> == 1 ? 2 * sizeof(V) : alignof(V)) Complex {
  V re;
  V im;
};

template <class V>
SPINDRIFT_INLINE Complex<V> operator+(const Complex<V>& a, const Complex<V>& b) {
  return {a.re + b.re, a.im + b.im};
}

template <class V>
SPINDRIFT_INLINE Complex<V> operator-(const Complex<V>& a, const Complex<V>& b) {
  return {a.re - b.re, a.im - b.im};
}

/// `b` may be one number for all lanes, as a twiddle is.
template <class V, class W>
SPINDRIFT_INLINE Complex<V> operator*(const Complex<V>& a, const Complex<W>& b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <class V, class Real>
SPINDRIFT_INLINE Complex<V> operator*(const Complex<V>& a, const Real& factor) {
  return {a.re * factor, a.im * factor};
}

template <class V>
SPINDRIFT_INLINE Complex<V> conjugate(const Complex<V>& a) {
  return {a.re, -a.im};
}

template <class V>
SPINDRIFT_INLINE Complex<V> times_i(const Complex<V>& a) {
  return {-a.im, a.re};
}

/// On a GPU without a branch, into which the compiler would move the whole sum for the address.
template <class V>
SPINDRIFT_INLINE void store_if(bool wanted, Complex<V>* place, const Complex<V>& value) {
#ifdef __CUDACC_RTC__
  asm volatile("{.reg .pred p; setp.ne.b32 p, %0, 0; @p st.global.v2.f32 [%1], {%2, %3};}"
               :
               : "r"(int{wanted}), "l"(place), "f"(value.re), "f"(value.im));
#else
  if (wanted) {
    place->re = value.re;
    place->im = value.im;
  }
#endif
}

/// With `Last`, of memory that no later pass reads, so that a GPU's cache keeps what one does.
template <bool Last, class V>
SPINDRIFT_INLINE Complex<V> read_value(const Complex<V>& value) {
#ifdef __CUDACC_RTC__
  if constexpr (Last) {
    const float2 parts = __ldcs(reinterpret_cast<const float2*>(&value));
    return {parts.x, parts.y};
  }
#endif
  return value;
}

/// e^(2 pi i turns) for turns in -1/2..1/2, to 5e-7. Unlike the GPU's own sine it is the same on
/// both back ends, and it has no branch: it squares the Taylor series of the half angle.
template <class V>
SPINDRIFT_INLINE Complex<V> unit_circle(const V& turns) {
  const V x = turns * static_cast<float>(pi);
  const V x2 = x * x;
  constexpr float sine_terms[] = {1 / 362880.0F, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1};
  constexpr float cosine_terms[] = {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F};
  V sine = -1 / 39916800.0F;
  V cosine = 1 / 479001600.0F;
  SPINDRIFT_UNROLL
  for (int term = 0; term < 5; ++term) {
    sine = sine * x2 + sine_terms[term];
    cosine = cosine * x2 + cosine_terms[term];
  }
  sine = sine * x;
  cosine = cosine * x2 + 1.0F;
  return {cosine * cosine - sine * sine, (sine + sine) * cosine};
}

}  // namespace spindrift::fft
