#pragma once

#include "engine/ocean/kernels/wave_table.hpp"
#include "fft/kernels/sink.hpp"

// A frame of the sea is these two passes. Every field is the height's spectrum H times a factor in
// the wave number (i, j), of length k. Factors of i pass through the transform along j, so five
// half planes carry all eight fields from the first pass to the second. Those that are divided by k
// give the horizontal motion, and over a sea bed they are multiplied by coth kd too.

namespace spindrift::ocean {

using fft::Pack;
using fft::Site;

/// Displacements need the first three, and the Jacobian the three from the second on.
enum HalfPlane { h_plain, h_over_k, h_j_over_k, h_jj_over_k, h_j, half_planes };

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
    return height_at(site, phase_of(hertz_at<V>(site)));
  }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site, const Complex<V>& h) const {
    return half_plane(site, h, orbit_at<V>(site));
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    handover.at<V>(site.length, site.batch, site.index, site.round, site.line) = value[0];
  }

 protected:
  template <class V>
  SPINDRIFT_INLINE static int table_line(Site site) {
    return WaveTable::line(site.length, fft::lane_count<V>, site.batch, site.line);
  }

  template <class V>
  SPINDRIFT_INLINE Wave<V> wave_at(Site site) const {
    return table.waves.at<V>(table_line<V>(site), site.index, site.length);
  }

  /// From a table that is the same for j and -j.
  template <class V, template <class> class Record>
  SPINDRIFT_INLINE static Record<V> mirrored_at(fft::LineArray<Record> half, Site site) {
    const int size = site.length;
    const int mirrored = site.index < size / 2 ? site.index : size - site.index;
    return half.template at<V>(table_line<V>(site), mirrored, WaveTable::frequency_length(size));
  }

  template <class V>
  SPINDRIFT_INLINE Split<V> hertz_at(Site site) const {
    return mirrored_at<V>(table.frequencies, site);
  }

  /// H at this phase.
  template <class V>
  SPINDRIFT_INLINE Complex<V> height_at(Site site, const Complex<V>& phase) const {
    Wave<V> wave = wave_at<V>(site);
    return wave.cosine * phase.re + wave.sine * phase.im;
  }

  template <class V>
  SPINDRIFT_INLINE V orbit_at(Site site) const {
    return mirrored_at<V>(table.orbits, site).value;
  }

  /// The one of this round.
  template <class V>
  SPINDRIFT_INLINE static Pack<Complex<V>, 1> half_plane(Site site, const Complex<V>& h, V over_k) {
    const auto j = static_cast<float>(signed_index(site.index, site.length));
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

  /// Of frequency times time, less the whole turns. The fused product loses none of its low bits.
  template <class V>
  SPINDRIFT_INLINE Complex<V> phase_of(Split<V> hertz) const {
    using fft::fused, fft::nearest;
    const V whole = nearest(hertz.high * seconds.high);
    const V rest = fused(hertz.high, V(seconds.high), -whole) +
                   (hertz.high * seconds.low + hertz.low * seconds.high);
    return fft::unit_circle(rest - nearest(rest));
  }
};

/// The same where coth kd is 1. Working out 1 / k is up to 5% faster than reading it.
struct DeepColumnPass : ColumnPass {
  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site, const Complex<V>& h) const {
    using fft::inverse_sqrt;
    const V i = fft::counting_from<V>(site.line);
    const auto j = static_cast<float>(signed_index(site.index, site.length));
    // Finite at DC, where i and j cancel it.
    return half_plane(site, h, inverse_sqrt(i * i + (j * j + 1e-20F)));
  }
};

/// What the passes along i share: two real fields in each complex channel. Batches take the
/// cascades last to first, to find the latest columns still in the cache.
struct Rows {
  static constexpr auto direction = fft::Direction::inverse;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int channels = 2;
  static constexpr int neighbours = 2;

  struct Tile {
    int columns;
    /// Two fields in one transform share their rounding errors. This makes Dxz as large as the
    /// height that it travels with.
    float balance;
    fft::Texel<float> scales[2];  ///< From the transform's units to those of each Plane's fields.
  };

  Handover handover;
  Tile tiles[most_cascades];
  int cascades;
  int size;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return size; }

 protected:
  SPINDRIFT_INLINE int cascade_of(Site site) const { return cascades - 1 - site.batch; }
  SPINDRIFT_INLINE static bool is_mirrored(Site site) { return site.index >= site.length / 2; }
  SPINDRIFT_INLINE static int column_of(Site site) {
    return is_mirrored(site) ? site.length - site.index : site.index;
  }

  /// At the column's positive side.
  template <class V>
  SPINDRIFT_INLINE Complex<V> half_plane(Site site, HalfPlane which) const {
    const bool held = column_of(site) < tiles[cascade_of(site)].columns;
    return handover.at<V>(site.length, cascade_of(site), site.line, which,
                          held ? column_of(site) : Handover::empty_column(site.length));
  }

  /// The spectrum of a + ib for real fields a and b, from theirs at the column's positive side.
  template <class V>
  SPINDRIFT_INLINE static Complex<V> join(Site site, const Complex<V>& a, const Complex<V>& b) {
    return is_mirrored(site) ? conjugate(a - times_i(b)) : a + times_i(b);
  }

  /// The same with no b.
  template <class V>
  SPINDRIFT_INLINE static Complex<V> alone(Site site, const Complex<V>& a) {
    return is_mirrored(site) ? conjugate(a) : a;
  }

  /// Of Dx + i Dz.
  template <class V>
  SPINDRIFT_INLINE Complex<V> sideways(Site site) const {
    const auto i = static_cast<float>(column_of(site));
    return join(site, times_i(half_plane<V>(site, h_over_k) * i),
                times_i(half_plane<V>(site, h_j_over_k)));
  }
};

/// Transforms along i and stores texels. A round is a Plane.
struct RowPass : Rows {
  static constexpr int rounds = 2;

  fft::Sink sinks[rounds];

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 2> load(Site site) const {
    const auto i = static_cast<float>(column_of(site));
    Complex<V> plain = half_plane<V>(site, h_plain);
    Complex<V> over_k = half_plane<V>(site, h_over_k);
    if (site.round == 0) {
      Complex<V> j_over_k = half_plane<V>(site, h_j_over_k);
      const float balance = tiles[cascade_of(site)].balance;
      return {sideways<V>(site), join(site, plain, j_over_k * (i * balance))};  // height, Dxz
    }
    Complex<V> times_j = half_plane<V>(site, h_j);
    return {join(site, times_i(plain * i), over_k * (i * i)),                 // slope x, Dxx
            join(site, times_i(times_j), half_plane<V>(site, h_jj_over_k))};  // slope z, Dzz
  }

  SPINDRIFT_INLINE fft::Sink sink(int round) const { return sinks[round]; }

  template <class V, class Texels>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 2>& fields, Texels texels) const {
    const int cascade = cascade_of(site);
    const fft::Texel<float> scale = tiles[cascade].scales[site.round];
    texels.store(site.index, site.line, cascade,
                 fft::Texel<V>{fields[0].re * scale[0], fields[1].re * scale[1],
                               fields[0].im * scale[2], fields[1].im * scale[3]});
  }
};

}  // namespace spindrift::ocean
