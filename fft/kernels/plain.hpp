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

}  // namespace spindrift::fft
