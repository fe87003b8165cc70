#pragma once

#include "fft/kernels/hooks.hpp"

// The two passes of a plain complex transform in 2D, on a GPU. A batch is one of the plan's.

namespace spindrift::fft {

/// In elements.
struct PlainArray {
  Complex<float>* data;
  int row_stride;
  int batch_stride;

  SPINDRIFT_INLINE Complex<float>* at(int batch, int row, int column) const {
    return data + (Int64{batch} * batch_stride + (row * row_stride + column));
  }
};

struct PlainArguments {
  PlainArray from;
  PlainArray to;
  int count;  ///< Of lines.
  float scale;
  // Only for a PlainChirp. Both tables are as long as its pass, and hold the direction.
  int points;
  const Complex<float>* chirp;  ///< 0 from `points` on.
  const Complex<float>* response;
};

template <bool Inverse>
struct PlainRows : PlainArguments {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;
  static constexpr auto store_axis = Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = 1;
  static constexpr int fewest_neighbours = 1;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return count; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*from.at(site.batch, site.line, site.index)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    *to.at(site.batch, site.line, site.index) = value[0];
  }
};

/// In place, on `to`. A channel is a column, so that a tall transform still moves whole sectors
/// with the few lines that fit a block.
template <bool Inverse, int Channels>
struct PlainColumns : PlainArguments {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;
  static constexpr auto store_axis = Axis::across_lines;
  static constexpr int rounds = 1;
  static constexpr int channels = Channels;
  static constexpr int neighbours = 4;
  static constexpr int fewest_neighbours = 4;

  using Values = Pack<Complex<float>, Channels>;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return count; }

  template <class V>
  SPINDRIFT_INLINE Values load(Site site) const {
    return at(site);
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, Values values) const {
    SPINDRIFT_UNROLL
    for (int channel = 0; channel < Channels; ++channel) {
      values[channel] = values[channel] * scale;
    }
    at(site) = values;
  }

 private:
  SPINDRIFT_INLINE Values& at(Site site) const {
    return *reinterpret_cast<Values*>(to.at(site.batch, site.index, site.line * Channels));
  }
};

/// Rows or columns of any length, by Bluestein's convolution in one round trip.
template <bool Columns>
struct PlainChirp : PlainArguments {
  static constexpr auto direction = Direction::forward;
  static constexpr auto store_axis = Columns ? Axis::across_lines : Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = 1;
  static constexpr int neighbours = Columns ? 4 : 1;
  static constexpr int fewest_neighbours = neighbours;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return count; }

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*at(Columns ? to : from, site) * chirp[site.index]};
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V> gain(Site site) const {
    return response[site.index];
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    store_if(site.index < points, at(to, site),
             value[0] * chirp[site.index] * (Columns ? scale : 1));
  }

 private:
  /// The padding reads the last point, which is cheaper than a branch.
  SPINDRIFT_INLINE Complex<float>* at(const PlainArray& array, Site site) const {
    const int point = site.index < points ? site.index : points - 1;
    return Columns ? array.at(site.batch, point, site.line)
                   : array.at(site.batch, site.line, point);
  }
};

}  // namespace spindrift::fft
