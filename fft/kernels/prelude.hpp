#pragma once

// Kernel files are compiled twice: by NVRTC, which has no standard headers, and by the host's
// compiler once for each instruction set. This is all that they may assume.
//
// They compute on a value type V: a float in a GPU thread, a vector of lanes on the CPU. A function
// that is no template over V is always inlined, since the linker would keep one instruction set's
// copy of it for all callers. A local struct of V's is not const, or GCC 12 keeps it in memory.

#ifdef __CUDACC_RTC__
#define SPINDRIFT_INLINE __device__ __forceinline__
#define SPINDRIFT_UNROLL _Pragma("unroll")
#define SPINDRIFT_NO_UNROLL _Pragma("unroll 1")
#else
#include <math.h>  // NOLINT(modernize-deprecated-headers): NVRTC has these names, but no std::.
#define SPINDRIFT_INLINE [[gnu::always_inline]] inline
#define SPINDRIFT_UNROLL _Pragma("GCC unroll 32")
#define SPINDRIFT_NO_UNROLL
#endif
#define SPINDRIFT_INLINE_LAMBDA __attribute__((always_inline))

namespace spindrift::fft {

using Int64 = long long;
using Uint64 = unsigned long long;

inline constexpr double pi = 3.14159265358979323846;

/// An array that can be returned, aligned so that a GPU moves it in as few accesses as it can.
template <class T, int Size>
struct alignas(sizeof(T) * Size % 16 == 0 && alignof(T) < 16 ? 16 : alignof(T)) Pack {
  T items[Size];

  SPINDRIFT_INLINE constexpr T& operator[](int index) { return items[index]; }
  SPINDRIFT_INLINE constexpr const T& operator[](int index) const { return items[index]; }
};

/// What a value type is made of. The CPU's vectors specialise it.
template <class V>
struct LaneTraits {
  using Scalar = V;
  static constexpr int count = 1;
  /// Each lane's own number.
  SPINDRIFT_INLINE static V numbers() { return 0; }
};

template <class V>
using ScalarOf = typename LaneTraits<V>::Scalar;

template <class V>
inline constexpr int lane_count = LaneTraits<V>::count;

/// `first`, `first` + 1 and so on, across the lanes.
template <class V>
SPINDRIFT_INLINE V counting_from(int first) {
  if constexpr (lane_count<V> == 1) {
    return static_cast<V>(first);
  } else {
    return LaneTraits<V>::numbers() + static_cast<ScalarOf<V>>(first);
  }
}

}  // namespace spindrift::fft
