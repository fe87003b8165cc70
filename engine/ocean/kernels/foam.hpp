#pragma once

#include "engine/ocean/kernels/passes.hpp"

// Foam moves in ticks. At each, two passes work out the Jacobian alone, and each cell keeps the
// more of what that makes and what it had, faded. A maximum forgets exactly, so replaying the
// foam's memory gives the same bits as running on.

namespace spindrift::ocean {

/// How much foam a cascade's Jacobian makes.
struct Whitecap {
  float threshold;
  float gain;

  /// At most 1, and negative where it makes none.
  template <class V>
  SPINDRIFT_INLINE V at(V dxx, V dzz, V dxz) const {
    using fft::clamped;
    const V jacobian = (dxx + 1.0F) * (dzz + 1.0F) - dxz * dxz;
    return clamped((V(threshold) - jacobian) * gain, -1.0F, 1.0F);
  }
};

/// Only the half planes of the Jacobian.
struct FoamColumns : ColumnPass {
  static constexpr int rounds = 3;

  /// All three have the factor of the horizontal motion.
  template <class V>
  SPINDRIFT_INLINE Complex<V> seed(Site site) const {
    return ColumnPass::seed<V>(site) * orbit_at<V>(site);
  }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site, const Complex<V>& scaled) const {
    site.round += h_over_k;
    return half_plane(site, scaled, V(1.0F));
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    site.round += h_over_k;
    ColumnPass::store(site, value);
  }
};

struct FoamRows : Rows {
  static constexpr int rounds = 1;

  Whitecap whitecaps[most_cascades];
  const fft::Half* before;  ///< [cascade][z][x]
  fft::Half* after;
  float fading;  ///< In one tick.

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 2> load(Site site) const {
    const auto i = static_cast<float>(column_of(site));
    Complex<V> dxx = half_plane<V>(site, h_over_k) * (i * i);
    Complex<V> dxz = half_plane<V>(site, h_j_over_k) * i;
    return {join(site, dxx, half_plane<V>(site, h_jj_over_k)), alone(site, dxz)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 2>& fields) const {
    using fft::clamped, fft::load_halves, fft::store_halves;
    const int cascade = cascade_of(site);
    const float scale = tiles[cascade].scales[1][2];
    const V made =
        whitecaps[cascade].at(fields[0].re * scale, fields[0].im * scale, fields[1].re * scale);
    const int cell = (cascade * site.length + site.line) * site.length + site.index;
    V old = 0.0F;
    load_halves(before + cell, old);
    store_halves(after + cell, clamped(made, clamped(old - fading, 0.0F, 1.0F), 1.0F));
  }
};

/// The foam of two ticks in a row.
struct FoamTicks {
  const fft::Half* before;
  const fft::Half* after;

  SPINDRIFT_INLINE fft::Texel<float> at(int cell) const {
    fft::Texel<float> texel{};
    fft::load_halves(before + cell, texel[0]);
    fft::load_halves(after + cell, texel[1]);
    return texel;
  }
};

/// Over (x, z / `rows`, cascade).
struct StoreFoam {
  /// One small texel would leave a GPU's thread waiting on its one load.
  static constexpr int rows = 8;

  FoamTicks ticks;
  fft::Sink sink;

  SPINDRIFT_INLINE void operator()(fft::Cell cell) const {
    const int apart = sink.height / rows;
    fft::Texel<float> texels[rows];
    SPINDRIFT_UNROLL
    for (int row = 0; row < rows; ++row) {
      texels[row] = ticks.at((cell.z * sink.height + cell.y + row * apart) * sink.width + cell.x);
    }
    sink.open_any([&](auto to) SPINDRIFT_INLINE_LAMBDA {
      SPINDRIFT_UNROLL
      for (int row = 0; row < rows; ++row) {
        to.store(cell.x, cell.y + row * apart, cell.z, texels[row]);
      }
    });
  }
};

/// The foam at the time of some fields, with what their own Jacobian makes. Over (x, z, cascade).
struct BlendFoam {
  FoamTicks ticks;
  Whitecap whitecaps[most_cascades];
  // Not texels, since a host's memory need not be aligned to them.
  const float* displacements;
  const float* slopes;
  float* foam;
  float blend;
  int size;

  SPINDRIFT_INLINE void operator()(fft::Cell place) const {
    const int cell = (place.z * size + place.y) * size + place.x;
    const fft::Texel<float> stored = ticks.at(cell);
    const float made = whitecaps[place.z].at(slopes[4 * cell + 2], slopes[4 * cell + 3],
                                             displacements[4 * cell + 3]);
    foam[cell] = fft::clamped(made, stored[0] + (stored[1] - stored[0]) * blend, 1);
  }
};

}  // namespace spindrift::ocean
