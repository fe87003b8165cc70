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
//
// Where the spectra fit a GPU's cache, all else `Streams` past it, so that they stay there.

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
///
/// Rows are grouped as in a LineArray. On a CPU a square of a group's vectors has columns for lanes
/// before the columns' pass and rows after it, so the same sum of offsets serves both.
struct Spectra {
  float* data;
  int pitch;  ///< Columns, in whole groups.
  int rows;   ///< Likewise. The last group is never written, and stands for rows of zeros.

  SPINDRIFT_INLINE unsigned row_offset(unsigned row, int lanes) const {
    const unsigned group = fft::line_group(lanes);
    return row / group * (pitch * (group / lanes)) + row % group;
  }

  template <class V>
  SPINDRIFT_INLINE static fft::Int64 column_offset(int column) {
    return fft::Int64{column} * (fft::line_group(fft::lane_count<V>) / fft::lane_count<V>);
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V>* row(int channel, int number) const {
    return plane<V>(channel) + row_offset(number, fft::lane_count<V>);
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V>* column(int channel, int number) const {
    return plane<V>(channel) + column_offset<V>(number);
  }

 private:
  template <class V>
  SPINDRIFT_INLINE Complex<V>* plane(int channel) const {
    return reinterpret_cast<Complex<V>*>(data + fft::Int64{2} * channel * rows * pitch);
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
  SPINDRIFT_INLINE unsigned* counter() const { return replaced; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, Channels> load(Site site, V& tally) const {
    const RowTap tap = taps[site.index];
    Texel<V> low = read<V>(tap.sources[0], site.index, site.line, tally);
    Texel<V> high = read<V>(tap.sources[1], site.index + site.length, site.line, tally);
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
      spectra.row<V>(c, site.line)[spectra.column_offset<V>(site.index)] = values[c];
    }
  }

 private:
  /// For a zero it reads some pixel and clamps it to nothing, which is cheaper than a branch.
  template <class V>
  SPINDRIFT_INLINE Texel<V> read(int x, int position, int y, V& tally) const {
    V bad;
    Texel<V> light = read_light(source.known_as<Code>(), x < 0 ? 0 : x, y, bad);
    tally = tally + bad * (x >= 0 && x == origin + position ? 1.0F : 0.0F);  // Copies do not count.
    SPINDRIFT_UNROLL
    for (int c = 0; c < Channels; ++c) {
      light[c] = clamped(light[c], x < 0 ? 0 : -largest_light, x < 0 ? 0 : ceiling);
    }
    return light;
  }
};

struct ColumnsArguments {
  Spectra spectra;
  const unsigned* sources;  ///< Spectra::row_offset() of the row that is read at each index.
  fft::LineArray<Complex> gains[4];
  float gain_sign;  ///< Of the imaginary part: -1 correlates.
  int columns;
  int output_rows;
};

/// Extends the columns as it loads, transforms them, applies the gain and transforms them back. A
/// batch is a channel.
template <bool Streams = false>
struct Columns : ColumnsArguments {
  static constexpr auto direction = fft::Direction::forward;
  static constexpr auto store_axis = fft::Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = 2;

  SPINDRIFT_INLINE int lines(int /*channel*/) const { return columns; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {spectra.column<V>(site.batch, site.line)[sources[site.index]]};
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V> gain(Site site) const {
    Complex<V> value = fft::read_value<Streams>(
        gains[site.batch].template at<V>(site.line, site.index, site.length));
    return {value.re, value.im * gain_sign};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    const unsigned offset = spectra.row_offset(site.index, fft::lane_count<V>);
    fft::store_if(site.index < output_rows, spectra.column<V>(site.batch, site.line) + offset,
                  value[0]);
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
template <int Channels, int Code = any_code, int BaseCode = any_code, bool Streams = false>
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
      values[c] = fft::read_value<Streams>(
          spectra.row<V>(c, site.line)[spectra.column_offset<V>(site.index)]);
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
      Complex<V> pair = values[c] * untwist;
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
      V bad;
      Texel<V> original = read_light(base.known_as<BaseCode>(), x, y, bad);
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
