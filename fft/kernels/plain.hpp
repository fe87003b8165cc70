#pragma once

#include "fft/kernels/hooks.hpp"

// The passes of a plain complex transform along one axis, on a GPU.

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
  int count;    ///< Of lines.
  float scale;  ///< Only passes that store rows, or a long line's spectrum, apply it.
  int points;   ///< Of the whole transform, where those are not the pass's length.
  // Only for Bluestein's convolution. Both tables have its padded length, and hold the direction.
  const Complex<float>* chirp;  ///< 0 from `points` on.
  const Complex<float>* response;
};

/// A pass that reads or writes columns takes a sector's worth of them in a block, and a cache
/// line's worth if they are short.
template <bool Columns, int Channels = 1>
struct PlainPass : PlainArguments {
  static constexpr auto store_axis = Columns ? Axis::across_lines : Axis::along_line;
  static constexpr int rounds = 1;
  static constexpr int channels = Channels;
  static constexpr int neighbours = Columns ? 16 : 1;
  static constexpr int fewest_neighbours = Columns ? 4 : 1;

  SPINDRIFT_INLINE int lines(int /*batch*/) const { return count; }

 protected:
  /// The second half of a convolution is padding whatever its points. The compiler sees that for
  /// most of a thread's values, and drops their work.
  SPINDRIFT_INLINE static bool is_padding(Site site) { return 2 * site.index >= site.length; }
  /// The rest of the padding reads the last point, which is cheaper than a branch.
  SPINDRIFT_INLINE int nearest_point(int point) const {
    return point < points ? point : points - 1;
  }
};

template <bool Inverse>
struct PlainRows : PlainPass<false> {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;
  static constexpr bool lean = true;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*from.at(site.batch, site.line, site.index)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    *to.at(site.batch, site.line, site.index) = value[0] * scale;
  }
};

/// In place, on `to`. A channel is a column, so that a tall transform still moves whole sectors
/// with the few lines that fit a block.
template <bool Inverse, int Channels>
struct PlainColumns : PlainPass<true, Channels> {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;

  using Values = Pack<Complex<float>, Channels>;

  template <class V>
  SPINDRIFT_INLINE Values load(Site site) const {
    return at(site);
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Values& values) const {
    at(site) = values;
  }

 private:
  SPINDRIFT_INLINE Values& at(Site site) const {
    return *reinterpret_cast<Values*>(this->to.at(site.batch, site.index, site.line * Channels));
  }
};

/// Rows or columns of any length, by Bluestein's convolution in one round trip.
template <bool Columns>
struct PlainChirp : PlainPass<Columns> {
  static constexpr auto direction = Direction::forward;
  /// It is bound by arithmetic, so even shares for the multiprocessors count for more than sectors.
  static constexpr int fewest_neighbours = Columns ? 2 : 1;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    if (this->is_padding(site)) {
      return {};
    }
    return {*at(this->from, site) * this->chirp[site.index]};
  }

  template <class V>
  SPINDRIFT_INLINE Complex<V> gain(Site site) const {
    return this->response[site.index];
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    if (!this->is_padding(site)) {
      store_if(site.index < this->points, at(this->to, site),
               value[0] * this->chirp[site.index] * (Columns ? 1 : this->scale));
    }
  }

 private:
  SPINDRIFT_INLINE Complex<float>* at(const PlainArray& array, Site site) const {
    const int point = this->nearest_point(site.index);
    return Columns ? array.at(site.batch, point, site.line)
                   : array.at(site.batch, site.line, point);
  }
};

}  // namespace spindrift::fft
