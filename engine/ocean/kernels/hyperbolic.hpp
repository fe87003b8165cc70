#pragma once

#include "fft/kernels/lane_math.hpp"

// The functions of depth in linear wave theory. They have no branch, and are the same on both back
// ends.

namespace spindrift::ocean {

/// From this kd on, coth kd is 1 to a float's precision.
inline constexpr float deep_water = 8;

/// For positive x, by Lambert's continued fraction x coth x = 1 + x^2 / (3 + x^2 / (5 + ...)).
/// Unlike a quotient of exponentials, it loses no digits in shallow water.
template <class V>
SPINDRIFT_INLINE V coth(V x) {
  using fft::clamped;
  constexpr int terms = 12;
  x = clamped(x, 1e-7F, deep_water);
  V above = 2.0F * terms + 1;
  V below = 1.0F;
  SPINDRIFT_UNROLL
  for (int term = terms - 1; term >= 0; --term) {
    const V next = above * static_cast<float>(2 * term + 1) + below * (x * x);
    below = above;
    above = next;
  }
  return above / (below * x);
}

/// e^-x for positive x, to 3e-6: the Taylor series at x / 32, squared five times. Beyond 16 it
/// stays at 1e-7.
template <class V>
SPINDRIFT_INLINE V decay(V x) {
  using fft::clamped;
  const V step = clamped(x, 0.0F, 16.0F) * (-1.0F / 32);
  V power = 1.0F;
  SPINDRIFT_UNROLL
  for (int term = 8; term > 0; --term) {
    power = power * (step * (1.0F / static_cast<float>(term))) + 1.0F;
  }
  SPINDRIFT_UNROLL
  for (int halving = 0; halving < 5; ++halving) {
    power = power * power;
  }
  return power;
}

}  // namespace spindrift::ocean
