#pragma once

#include "fft/kernels/complex.hpp"

// The random part of each wave. It depends on the signed wave number and not on the grid, so a
// finer grid only adds detail.

namespace spindrift::ocean {

class Noise {
 public:
  /// For the wave (i, j) of a cascade. `octave` tells apart the lattices of automatic tiles.
  SPINDRIFT_INLINE Noise(fft::Uint64 seed, int cascade, int octave, int i, int j) {
    const fft::Uint64 wave = (fft::Int64{octave & 0xFF} << 40) + (fft::Int64{cascade} << 32) +
                             ((i & 0xFFFF) * 65536LL) + (j & 0xFFFF);
    bits_ = scramble(scramble(seed) + (wave + 1) * 0x9E3779B97F4A7C15);
  }

  /// Of length 1.
  SPINDRIFT_INLINE fft::Complex<float> phase() const {
    return fft::unit_circle(static_cast<float>(bits_ & 0xFFFFFF) * unit - 0.5F);
  }

  /// Two unit normals, by Box and Muller.
  SPINDRIFT_INLINE fft::Complex<float> normals() const {
    return phase() * sqrtf(-2 * logf(static_cast<float>((bits_ >> 40) + 1) * unit));
  }

 private:
  static constexpr float unit = 1.0F / (1 << 24);

  /// SplitMix64's finaliser (Steele, Lea and Flood 2014).
  SPINDRIFT_INLINE static fft::Uint64 scramble(fft::Uint64 bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  fft::Uint64 bits_;
};

}  // namespace spindrift::ocean
