#pragma once

#include "fft/kernels/plain.hpp"

// The passes of complex lines that are too long for a block, on a GPU. A line is a table, row
// after row. Its columns are transformed, each value is twisted, and then its rows are transformed.

namespace spindrift::fft {

/// e^(-+2 pi i power / order). A table of these would be as long as the line.
template <Direction Way, class V>
SPINDRIFT_INLINE Complex<V> twist_of(int power, int order) {
  const V half_turns =
      static_cast<V>(2 * power > order ? power - order : power) * (2 / static_cast<V>(order));
  Complex<V> root;
  sincospif(half_turns, &root.im, &root.re);
  return Way == Direction::forward ? conjugate(root) : root;
}

/// A pass down the table's columns. `count` is the length of a row.
struct TableColumns : PlainPass<true> {
 protected:
  SPINDRIFT_INLINE int point(Site site) const { return site.index * count + site.line; }

  template <Direction Way, class V>
  SPINDRIFT_INLINE Complex<V> twist(Site site) const {
    return twist_of<Way, V>(site.index * site.line, site.length * count);
  }
};

template <bool Inverse>
struct SplitDown : TableColumns {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*from.at(site.batch, site.index, site.line)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    *to.at(site.batch, site.index, site.line) = value[0] * twist<direction, V>(site);
  }
};

/// The spectrum is the transpose of the table.
template <bool Inverse>
struct SplitAcross : PlainPass<true> {
  static constexpr auto direction = Inverse ? Direction::inverse : Direction::forward;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*from.at(site.batch, site.line, site.index)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    *to.at(site.batch, site.index, site.line) = value[0] * scale;
  }
};

/// Either pass for a picture's columns, each of which is such a table, of `points`. The lines are
/// the picture's columns, and a batch is a column of their tables or a row.
template <bool Inverse, bool Down>
struct TallColumns : SplitDown<Inverse> {
  template <class V>
  SPINDRIFT_INLINE void store(Site site, Pack<Complex<V>, 1> value) const {
    if constexpr (Down) {
      value[0] =
          value[0] * twist_of<TallColumns::direction, V>(site.index * site.batch, this->points);
    }
    *this->to.at(site.batch, site.index, site.line) = value[0];
  }
};

// Bluestein's convolution of a long line goes down, across and back, and up. The spectrum is never
// transposed, since the response's lies as it does.

struct ChirpDown : SplitDown<false> {
  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    if (is_padding(site)) {
      return {};
    }
    return {*from.at(site.batch, 0, nearest_point(point(site))) * chirp[point(site)]};
  }
};

struct ChirpAcross : PlainRows<false> {
  static constexpr bool lean = false;

  template <class V>
  SPINDRIFT_INLINE Complex<V> gain(Site site) const {
    return response[site.line * site.length + site.index];
  }
};

struct ChirpUp : TableColumns {
  static constexpr auto direction = Direction::inverse;

  template <class V>
  SPINDRIFT_INLINE Pack<Complex<V>, 1> load(Site site) const {
    return {*from.at(site.batch, site.index, site.line) * twist<direction, V>(site)};
  }

  template <class V>
  SPINDRIFT_INLINE void store(Site site, const Pack<Complex<V>, 1>& value) const {
    if (!is_padding(site)) {
      store_if(point(site) < points, to.at(site.batch, 0, nearest_point(point(site))),
               value[0] * chirp[point(site)] * scale);
    }
  }
};

}  // namespace spindrift::fft
