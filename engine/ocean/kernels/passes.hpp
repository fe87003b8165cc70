#pragma once

#include "engine/ocean/kernels/wave_table.hpp"
#include "fft/kernels/sink.hpp"

// A frame of the sea is these two passes. Every field is the height's spectrum H times a factor in
// the wave number (i, j), of length k. Factors of i pass through the transform along j, so five
// half planes carry all eight fields from the first pass to the second.

namespace spindrift::ocean {

using fft::Pack;
using fft::Site;

enum HalfPlane { h_plain, h_over_k, h_j_over_k, h_j, h_jj_over_k, half_planes };

/// What the columns hand to the rows: for each cascade and z, the half planes one after another.
struct Handover {
  float* rows;  ///< It starts as zeros.

  /// A column that is never written. The rows read it in place of all that hold no waves, which is
  /// cheaper than a branch.
  SPINDRIFT_INLINE static int empty_column(int size) { return size / 2; }
  /// Eight more columns keep each half plane aligned to a GPU's cache lines.
  SPINDRIFT_INLINE static int pitch(int size) { return size / 2 + 8; }

  template <class V>
  SPINDRIFT_INLINE Complex<V>& at(int size, int cascade, int z, int plane, int column) const {
    const int length = half_planes * pitch(size);
    const fft::LineArray<Complex> tile{rows + fft::Int64{2} * cascade * size * length};
    return tile.at<V>(z, fft::Int64{plane * pitch(size)} + column, length);
  }
};

/// Advances the waves to a time and transforms along j. A batch is a cascade, a round a half plane.
struct ColumnPass {
  static constexpr auto direction = fft::Direction::inverse;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = half_planes;
  static constexpr int channels = 1;
  static constexpr int neighbours = 4;

  WaveTable table;
  Handover handover;
  Split<float> seconds;
  int columns[most_cascades];

  SPINDRIFT_INLINE int lines(int cascade) const { return columns[cascade]; }

  /// H.
  template <class V>
  SPINDRIFT_INLINE Complex<V> seed(Site site) const {
    const int size = site.length;
    const int line = WaveTable::line(size, fft::lane_count<V>, site.batch, site.line);
    const int mirrored = site.index < size / 2 ? site.index : size - site.index;
    const Wave<V> wave = table.waves.at<V>(line, site.index, size);
    const Complex<V> phase = fft::unit_circle(
        turns(table.frequencies.at<V>(line, mirrored, WaveTable::frequency_length(size))));
    return wave.cosine * phase.re + wave.sine * phase.im;
  }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site, const Complex<V>& h) const {
    using fft::inverse_sqrt;
    const V i = fft::counting_from<V>(site.line);
    const auto j =
        static_cast<float>(site.index < site.length / 2 ? site.index : site.index - site.length);
    const V over_k = inverse_sqrt(i * i + (j * j + 1e-20F));  // Finite at DC, where H is 0.
    switch (site.round) {
      case h_plain:
        return {h};
      case h_over_k:
        return {h * over_k};
      case h_j_over_k:
        return {h * (over_k * j)};
      case h_j:
        return {h * j};
      default:
        return {h * (over_k * (j * j))};
    }
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    handover.at<V>(site.length, site.batch, site.index, site.round, site.line) = value[0];
  }

 private:
  /// Frequency times time, less the whole turns. The fused product loses none of its low bits.
  template <class V>
  SPINDRIFT_INLINE V turns(Split<V> hertz) const {
    using fft::fused, fft::nearest;
    const V whole = nearest(hertz.high * seconds.high);
    const V rest = fused(hertz.high, V(seconds.high), -whole) +
                   (hertz.high * seconds.low + hertz.low * seconds.high);
    return rest - nearest(rest);
  }
};

/// Transforms along i, two real fields in each complex channel, and stores texels. A round is a
/// Plane. Batches take the cascades last to first, to find the latest columns still in the cache.
struct RowPass {
  static constexpr auto direction = fft::Direction::inverse;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = 2;
  static constexpr int channels = 2;
  static constexpr int neighbours = 2;

  struct Tile {
    int columns;
    /// Two fields in one transform share their rounding errors. This makes Dxz as large as the
    /// height that it travels with.
    float balance;
    fft::Texel<float> scales[rounds];  ///< From the transform's units to the fields'.
  };

  Handover handover;
  fft::Sink sinks[rounds];
  Tile tiles[most_cascades];
  int cascades;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return sinks[0].height; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 2> load(Site site) const {
    const int cascade = cascades - 1 - site.batch;
    const bool mirrored = site.index >= site.length / 2;
    const int column = mirrored ? site.length - site.index : site.index;
    const int kept = column < tiles[cascade].columns ? column : Handover::empty_column(site.length);
    const auto plane = [&](HalfPlane which) SPINDRIFT_INLINE_LAMBDA {
      return handover.at<V>(site.length, cascade, site.line, which, kept);
    };
    const auto i = static_cast<float>(column);
    const Complex<V> plain = plane(h_plain);
    const Complex<V> over_k = plane(h_over_k);
    if (site.round == 0) {
      const Complex<V> j_over_k = plane(h_j_over_k);
      return {join(times_i(over_k * i), times_i(j_over_k), mirrored),           // Dx, Dz
              join(plain, j_over_k * (i * tiles[cascade].balance), mirrored)};  // height, Dxz
    }
    return {join(times_i(plain * i), over_k * (i * i), mirrored),      // slope x, Dxx
            join(times_i(plane(h_j)), plane(h_jj_over_k), mirrored)};  // slope z, Dzz
  }

  SPINDRIFT_INLINE fft::Sink sink(int round) const { return sinks[round]; }

  template <class V, class Texels>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 2>& fields, Texels texels) const {
    const int cascade = cascades - 1 - site.batch;
    const fft::Texel<float> scale = tiles[cascade].scales[site.round];
    texels.store(site.index, site.line, cascade,
                 fft::Texel<V>{fields[0].re * scale[0], fields[1].re * scale[1],
                               fields[0].im * scale[2], fields[1].im * scale[3]});
  }

 private:
  /// The spectrum of a + ib for real fields a and b, from theirs at the column's positive side.
  template <class V>
  SPINDRIFT_INLINE static Complex<V> join(const Complex<V>& a, const Complex<V>& b, bool mirrored) {
    return mirrored ? conjugate(a - times_i(b)) : a + times_i(b);
  }
};

}  // namespace spindrift::ocean
