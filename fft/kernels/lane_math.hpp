#pragma once

#include "fft/kernels/prelude.hpp"

// What kernels may do with a value beyond arithmetic. These are for one lane; the CPU's vectors
// have the same in fft/cpu/lanes.hpp. A kernel names them in a using-declaration and calls them
// bare.

namespace spindrift::fft {

/// a * b + c, rounded once.
SPINDRIFT_INLINE float fused(float a, float b, float c) { return fmaf(a, b, c); }

/// The nearest whole number.
SPINDRIFT_INLINE float nearest(float x) { return rintf(x); }

/// `yes` where a < b, and `no` elsewhere, as where either is NaN.
SPINDRIFT_INLINE float if_less(float a, float b, float yes, float no) { return a < b ? yes : no; }

/// Of numbers that are not NaN.
SPINDRIFT_INLINE float clamped(float x, float low, float high) {
#ifdef __CUDACC_RTC__
  return fminf(fmaxf(x, low), high);
#else
  return x < low ? low : (x > high ? high : x);
#endif
}

/// Of a positive number that is not denormal, to about 5e-7.
SPINDRIFT_INLINE float power(float x, float exponent) {
#ifdef __CUDACC_RTC__
  // The hardware's own two instructions; log2f() is thirty.
  asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(x * exponent));
  return x;
#else
  return powf(x, exponent);
#endif
}

SPINDRIFT_INLINE float inverse_sqrt(float x) {
#ifdef __CUDACC_RTC__
  // rsqrtf() spends three more instructions on denormals.
  float root;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(x));
  return root;
#else
  return 1 / sqrtf(x);
#endif
}

SPINDRIFT_INLINE float sum_of_lanes(float x) { return x; }

/// A value for each channel from the four channels of each lane, and back.
SPINDRIFT_INLINE void to_lanes(const Pack<float, 4> (&each)[1], Pack<float, 4>& lanes) {
  lanes = each[0];
}

SPINDRIFT_INLINE void from_lanes(const Pack<float, 4>& lanes, Pack<float, 4> (&each)[1]) {
  each[0] = lanes;
}

/// For a counter that other threads add to, and amounts that are nearly always 0. Null counts
/// nothing.
SPINDRIFT_INLINE void add_to(unsigned* counter, unsigned amount) {
  if (amount != 0 && counter != nullptr) {
#ifdef __CUDACC_RTC__
    atomicAdd(counter, amount);
#else
    __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
#endif
  }
}

}  // namespace spindrift::fft
