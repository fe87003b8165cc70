#pragma once

#include "fft/kernels/lane_math.hpp"
#include "fft/kernels/line_array.hpp"
#include "fft/kernels/sink.hpp"

// A wake's patch is a torus that is fixed to the world, so following a point moves no data: only
// the seam moves, and it lies half a side from the centre.

namespace spindrift::ocean {

struct Patch {
  int size;        ///< 0 for no wake.
  float spacing;   ///< In metres.
  float centre_x;  ///< In texels, from 0 to `size`.
  float centre_z;
  int lanes;

  /// From `centre` to a texel the short way round, in sides: -1/2 to 1/2.
  template <class V>
  SPINDRIFT_INLINE V offset(V texel, float centre) const {
    using fft::nearest;
    const V sides = (texel - centre) * (1.0F / static_cast<float>(size));
    return sides - nearest(sides);
  }

  /// The passes take lines along z.
  SPINDRIFT_INLINE int cell(int x, int z) const {
    return fft::line_place(x & (size - 1), z & (size - 1), size, lanes);
  }
};

/// A wake as it is drawn and asked about. Its arrays are indexed by Patch::cell().
struct WakeSurface {
  Patch patch;
  const float* height;
  const float* foam;
  const float* rise;       ///< In m/s. This and the next are only filled for a gauge.
  const float* potential;  ///< Of the velocity.

  /// Height, slope x, slope z and foam.
  SPINDRIFT_INLINE fft::Texel<float> texel(int x, int z) const {
    const float share = fade(x, z);
    return {share * height[patch.cell(x, z)], share * slope(height, x, z, 1, 0),
            share * slope(height, x, z, 0, 1), share * foam[patch.cell(x, z)]};
  }

  SPINDRIFT_INLINE fft::Texel<float> velocity(int x, int z) const {
    const float share = fade(x, z);
    return {share * slope(potential, x, z, 1, 0), share * rise[patch.cell(x, z)],
            share * slope(potential, x, z, 0, 1), 0};
  }

 private:
  /// What the sponge has left goes in the last tenth of a side, so that no seam shows.
  SPINDRIFT_INLINE float fade(int x, int z) const {
    const float away = fmaxf(fabsf(patch.offset(static_cast<float>(x), patch.centre_x)),
                             fabsf(patch.offset(static_cast<float>(z), patch.centre_z)));
    const float inside = fft::clamped((0.49F - away) * 10, 0, 1);
    return inside * inside * (3 - 2 * inside);
  }

  /// By a difference of the fourth order along (dx, dz).
  SPINDRIFT_INLINE float slope(const float* field, int x, int z, int dx, int dz) const {
    const auto across = [&](int n) SPINDRIFT_INLINE_LAMBDA {
      return field[patch.cell(x + n * dx, z + n * dz)] - field[patch.cell(x - n * dx, z - n * dz)];
    };
    return (8 * across(1) - across(2)) / (12 * patch.spacing);
  }
};

}  // namespace spindrift::ocean
