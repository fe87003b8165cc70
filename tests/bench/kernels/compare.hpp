#pragma once

#include "demos/learn/kernels/access.hpp"

namespace spindrift::bench {

/// Over pieces of two arrays.
struct Compare {
  static constexpr int piece = 1024;

  const float* ours;
  const float* theirs;
  int count;
  double* sums;  ///< For each piece: the squares of the differences, and of their values.

  SPINDRIFT_INLINE void operator()(Cell cell) const {
    double difference = 0;
    double size = 0;
    for (int n = cell.x * piece; n < (cell.x + 1) * piece && n < count; ++n) {
      const double value = theirs[n];
      difference += (ours[n] - value) * (ours[n] - value);
      size += value * value;
    }
    sums[2 * cell.x] = difference;
    sums[2 * cell.x + 1] = size;
  }
};

}  // namespace spindrift::bench
