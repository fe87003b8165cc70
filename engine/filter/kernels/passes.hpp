#pragma once

#include "engine/filter/kernels/light.hpp"
#include "fft/kernels/hooks.hpp"
#include "fft/kernels/line_array.hpp"

// A convolution is these three passes.
//
// A real row v of 2n numbers is transformed as the n complex ones (v[j] + i v[j + n]) e^(i pi j /
// 2n). That gives its spectrum at the frequencies (k - 1/4) / n, of which no two are mirror images,
// so there is nothing to untangle and no Nyquist bin (Crandall and Fagin's right-angle convolution,
// 1994). What wraps around the ends changes its sign, and the padding keeps that out of the
// picture.

namespace spindrift::filter {

using fft::Complex;
using fft::Pack;
using fft::Site;

/// The sums of a transform stay finite for values up to this.
inline constexpr float largest_light = 1e27F;
/// One brighter pixel would leave its rounding error all over the picture.
inline constexpr float bloom_ceiling = largest_half;

/// For index j of the rows' transform.
struct alignas(16) RowTap {
  Complex<float> twist;
  int sources[2];  ///< The x that is read for v[j] and for v[j + n]; -1 for a zero.
};

/// The rows' spectra, a plane for each channel. All three passes work on them in place.
struct Spectra {
  float* data;
  int pitch;  ///< Columns, in whole groups.
  int rows;   ///< Likewise.

  /// The lanes are rows.
  template <class V>
  SPINDRIFT_INLINE Complex<V>& by_rows(int channel, int row, int column) const {
    const fft::LineArray<Complex> plane{data + fft::Int64{2} * channel * rows * pitch};
    return plane.at<V>(row, column, pitch);
  }

  /// The lanes are columns: the same square of memory, transposed.
  template <class V>
  SPINDRIFT_INLINE Complex<V>& by_columns(int channel, int row, int column) const {
    return by_rows<V>(channel, row, column + (row & (fft::lane_count<V> - 1)));
  }
};

struct RowsOutArguments {
  Pixels source;
  const RowTap* taps;
  Spectra spectra;
  int origin;     ///< The x of v[0].
  float ceiling;  ///< Larger values are read as this.
  unsigned* replaced;
};

/// Converts and extends the picture as it loads, and transforms its rows. Rows that would hold only
/// padding are left to the columns.
template <int Channels, int Code = any_code>
struct RowsOut : RowsOutArguments {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = Channels;
  static constexpr int neighbours = 2;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return source.height; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, Channels> load(Site site) const {
    const RowTap tap = taps[site.index];
    const Texel<V> low = read<V>(tap.sources[0], site.index, site.line);
    const Texel<V> high = read<V>(tap.sources[1], site.index + site.length, site.line);
    Pack<Complex<V>, Channels> values;
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      values[c] = Complex<V>{low[c], high[c]} * tap.twist;
    }
    return values;
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, Channels>& values) const {
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      spectra.by_columns<V>(c, site.line, site.index) = values[c];
    }
  }

 private:
  /// For a zero it reads some pixel and clamps it to nothing, which is cheaper than a branch.
  template <class V>
  SPINDRIFT_INLINE Texel<V> read(int x, int position, int y) const {
    Texel<V> light = read_light<V>(source.known_as<Code>(), x < 0 ? 0 : x, y, replaced,
                                   x >= 0 && x == origin + position);
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      light[c] = clamped(light[c], x < 0 ? 0 : -largest_light, x < 0 ? 0 : ceiling);
    }
    return light;
  }
};

/// Extends the columns as it loads, transforms them, applies the gain and transforms them back. A
/// batch is a channel.
struct Columns {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = 4;

  Spectra spectra;
  const int* sources;  ///< The row that is read at each index; -1 for a zero.
  fft::LineArray<Complex> gains[4];
  float gain_sign;  ///< Of the imaginary part: -1 correlates.
  int columns;
  int output_rows;

  SPINDRIFT_INLINE int lines(int /*channel*/) const { return columns; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    const int row = sources[site.index];
    return {spectra.by_columns<V>(site.batch, row < 0 ? 0 : row, site.line) *
            (row < 0 ? 0.0F : 1.0F)};
  }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> filter(Site site, const Pack<Complex<V>, 1>& value) const {
    const Complex<V> gain = gains[site.batch].at<V>(site.line, site.index, site.length);
    return {value[0] * Complex<V>{gain.re, gain.im * gain_sign}};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    if (site.index < output_rows) {
      spectra.by_rows<V>(site.batch, site.index, site.line) = value[0];
    }
  }
};

struct RowsBackArguments {
  Spectra spectra;
  const RowTap* taps;
  Pixels target;
  int origin;  ///< The target's x for v[0].
  /// For bloom, the picture that the result is mixed into, and how much for each channel.
  bool mixes;
  Pixels base;
  Texel<float> strengths;
};

/// In place of the base's code: there is none.
inline constexpr int no_base = -2;

/// Transforms the rows back, and crops and converts as it stores.
template <int Channels, int Code = any_code, int BaseCode = any_code>
struct RowsBack : RowsBackArguments {
  static constexpr auto direction = fft::Direction::inverse;
  static constexpr auto store_axis = fft::Axis::across_lines;
  static constexpr int rounds = 1;
  static constexpr int channels = Channels;
  static constexpr int neighbours = 2;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return target.height; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, Channels> load(Site site) const {
    Pack<Complex<V>, Channels> values;
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      values[c] = spectra.by_rows<V>(c, site.line, site.index);
    }
    return values;
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, Channels>& values) const {
    const Complex<float> untwist = conjugate(taps[site.index].twist);
    Texel<V> low{1.0F, 1.0F, 1.0F, 1.0F};
    Texel<V> high = low;
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      const Complex<V> pair = values[c] * untwist;
      low[c] = pair.re;
      high[c] = pair.im;
    }
    write(origin + site.index, site.line, low);
    write(origin + site.index + site.length, site.line, high);
  }

 private:
  template <class V>
  SPINDRIFT_INLINE void write(int x, int y, Texel<V> light) const {
    if (x < 0 || x >= target.width) {
      return;
    }
    if (BaseCode == any_code ? mixes : BaseCode != no_base) {
      const Texel<V> original = read_light<V>(base.known_as<BaseCode>(), x, y, nullptr, false);
      SPINDRIFT_UNROLL
      for (int c = 0; c < Channels; ++c) {
        const V spread = clamped(original[c], -largest_light, bloom_ceiling);
        light[c] = original[c] + (light[c] - spread) * strengths[c];
      }
    }
    write_light(target.known_as<Code>(), x, y, light);
  }
};

}  // namespace spindrift::filter
