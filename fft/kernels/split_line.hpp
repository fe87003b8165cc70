#pragma once

#include "fft/kernels/plain.hpp"

// The passes of a complex line that is too long for a block, on a GPU. The line is a table, row
// after row. Its columns are transformed, each value is twisted, and then its rows are transformed.

namespace spindrift::fft {

/// What a pass down the table's columns has in common. `count` is the length of a row.
struct TableColumns : PlainPass<true> {
 protected:
  SPINDRIFT_INLINE int point(Site site) const { return site.index * count + site.line; }

  /// e^(-+2 pi i row column / points of the table). A table of these would be as long as the line.
  template <Direction Way, class V>
  SPINDRIFT_INLINE Complex<V> twist(Site site) const {
    const int order = site.length * count;
    const int power = site.index * site.line;
    const V half_turns =
        static_cast<V>(2 * power > order ? power - order : power) * (2 / static_cast<V>(order));
    Complex<V> root;
    sincospif(half_turns, &root.im, &root.re);
    return Way == Direction::forward ? conjugate(root) : root;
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
