#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/sink.hpp"

namespace spindrift::gl {

inline constexpr int most_planes = 2;

/// Makes two mip levels from the one before, as means of 2 x 2 texels. Over the texels of the
/// smaller of the two, in all layers of all planes.
struct Halve {
  struct Levels {
    fft::Sink source;
    fft::Sink half;
    fft::Sink quarter;  ///< Of width 0 if `half` is the last level.
  };

  Levels planes[most_planes];
  int layers;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const Levels& levels = planes[cell.z / layers];
    const int layer = cell.z % layers;
    if (levels.quarter.width == 0) {
      levels.half.store(0, 0, layer, mean_below(levels.source, 0, 0, layer));
      return;
    }
    // All loads come before the first store, so that they are in flight together.
    Square means;
    SPINDRIFT_UNROLL
    for (int n = 0; n < 4; ++n) {
      means[n] = mean_below(levels.source, 2 * cell.x + n % 2, 2 * cell.y + n / 2, layer);
    }
    SPINDRIFT_UNROLL
    for (int n = 0; n < 4; ++n) {
      levels.half.store(2 * cell.x + n % 2, 2 * cell.y + n / 2, layer, means[n]);
    }
    levels.quarter.store(cell.x, cell.y, layer, mean(means));
  }

 private:
  using Square = fft::Pack<fft::Texel<float>, 4>;

  SPINDRIFT_INLINE static fft::Texel<float> mean(const Square& texels) {
    fft::Texel<float> result;
    SPINDRIFT_UNROLL
    for (int c = 0; c < 4; ++c) {
      result[c] = (texels[0][c] + texels[1][c] + (texels[2][c] + texels[3][c])) * 0.25F;
    }
    return result;
  }

  SPINDRIFT_INLINE static fft::Texel<float> mean_below(const fft::Sink& source, int x, int y,
                                                       int layer) {
    return mean({source.load(2 * x, 2 * y, layer), source.load(2 * x + 1, 2 * y, layer),
                 source.load(2 * x, 2 * y + 1, layer), source.load(2 * x + 1, 2 * y + 1, layer)});
  }
};

}  // namespace spindrift::gl
