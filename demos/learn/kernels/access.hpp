#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/sink.hpp"

// The steps around a peer's transforms are written over a value type V, whose lanes are
// neighbouring cells of a row: one on the GPU, a vector on the CPU.

namespace spindrift::bench {

using fft::Cell;
using fft::Complex;
using fft::Texel;

/// A callback's compiler cannot know that an address is not in the shared memory that cuFFT uses.
template <class T>
SPINDRIFT_INLINE T* in_device_memory(T* address) {
#ifdef __CUDACC_RTC__
  __builtin_assume(__isGlobal(address));
#endif
  return address;
}

/// Moves a number, a complex number or a texel for each lane. tests/bench has it for vectors.
template <class V>
struct Access {
  template <class T>
  SPINDRIFT_INLINE static T load(const T* from) {
    return *in_device_memory(from);
  }
  template <class T>
  SPINDRIFT_INLINE static void store(T* to, const T& value) {
    *in_device_memory(to) = value;
  }
};

/// An empty kernel.
struct Idle {
  template <class V = float>
  SPINDRIFT_INLINE void operator()(Cell /*cell*/) const {}
};

}  // namespace spindrift::bench
