#pragma once

#include "fft/kernels/hooks.hpp"
#include "fft/kernels/sink.hpp"

namespace spindrift::gl {

inline constexpr int most_planes = 3;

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
    // The last level is one texel, which is then read four times and written once.
    const int count = levels.quarter.width == 0 ? 1 : 4;
    Square means;
    levels.source.open_any([&](auto texels) SPINDRIFT_INLINE_LAMBDA {
      SPINDRIFT_UNROLL
      for (int n = 0; n < 4; ++n) {
        const int x = 4 * cell.x + (n < count ? n : 0) % 2 * 2;
        const int y = 4 * cell.y + (n < count ? n : 0) / 2 * 2;
        means[n] = mean({texels.load(x, y, layer), texels.load(x + 1, y, layer),
                         texels.load(x, y + 1, layer), texels.load(x + 1, y + 1, layer)});
      }
    });
    levels.half.open_any([&](auto texels) SPINDRIFT_INLINE_LAMBDA {
      SPINDRIFT_UNROLL
      for (int n = 0; n < 4; ++n) {
        if (n < count) {
          texels.store(2 * cell.x + n % 2, 2 * cell.y + n / 2, layer, means[n]);
        }
      }
    });
    if (count > 1) {
      levels.quarter.open_any([&](auto texels) SPINDRIFT_INLINE_LAMBDA {
        texels.store(cell.x, cell.y, layer, mean(means));
      });
    }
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
};

}  // namespace spindrift::gl
