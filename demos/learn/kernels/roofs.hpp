#pragma once

#include "fft/kernels/hooks.hpp"

// Two for-eaches over (cell, 1, 1) that find a GPU's limits.

namespace spindrift::learn {

/// Nothing but traffic.
struct Copy {
  const fft::Pack<float, 4>* from;
  fft::Pack<float, 4>* to;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const { to[cell.x] = from[cell.x]; }
};

/// Nothing but multiply-adds, in chains that do not wait for each other.
struct Churn {
  static constexpr int chains = 8;
  static constexpr int steps = 512;
  static constexpr int flops = 2 * chains * steps;

  float* to;
  float factor;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    float sum = 0;
    SPINDRIFT_UNROLL
    for (int chain = 0; chain < chains; ++chain) {
      auto value = static_cast<float>(cell.x + chain);
      SPINDRIFT_UNROLL
      for (int step = 0; step < steps; ++step) {
        value = value * factor + 1;
      }
      sum += value;
    }
    to[cell.x] = sum;
  }
};

}  // namespace spindrift::learn
