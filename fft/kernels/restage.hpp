#pragma once

#include "fft/kernels/hooks.hpp"

namespace spindrift::fft {

/// Moves and scales a batch of arrays between layouts, a scalar at a time so that any alignment
/// will do. Over (cells(), 1, 1).
template <class T>
struct Restage {
  struct Side {
    T* data;
    unsigned row_stride;  ///< In scalars.
    unsigned batch_stride;
  };

  Side from;
  Side to;
  unsigned row_words;
  unsigned height;
  unsigned depth;
  T scale;
  /// For half a spectrum, the width of its real array; else 0. The columns that are their own
  /// mirror image are then made Hermitian, as cuFFT assumes. NumPy ignores the rest of them too.
  unsigned real_width;

  unsigned words;  ///< In the whole batch.

  /// Each cell takes this many scalars, to have enough loads in flight.
  static constexpr unsigned words_per_cell = 4;
  SPINDRIFT_INLINE unsigned cells() const { return (words + words_per_cell - 1) / words_per_cell; }

  SPINDRIFT_INLINE void operator()(Cell cell) const {
    T values[words_per_cell];
    T* places[words_per_cell];
    SPINDRIFT_UNROLL
    for (unsigned n = 0; n < words_per_cell; ++n) {
      const unsigned number = cell.x + n * cells();
      places[n] = number < words ? fetch(number, values[n]) : nullptr;
    }
    SPINDRIFT_UNROLL
    for (unsigned n = 0; n < words_per_cell; ++n) {
      if (places[n] != nullptr) {
        *places[n] = values[n] * scale;
      }
    }
  }

 private:
  /// Reads a scalar, and gives the place where it belongs.
  SPINDRIFT_INLINE T* fetch(unsigned number, T& value) const {
    const unsigned word = number % row_words;
    const unsigned row = number / row_words % (height * depth);
    const unsigned item = number / row_words / (height * depth);
    value = at(from, item, row, word);
    if (real_width != 0 && (word < 2 || word / 2 * 2 == real_width)) {
      const unsigned opposite =
          (depth - row / height) % depth * height + (height - row % height) % height;
      const T mirrored = at(from, item, opposite, word);
      const bool imaginary = word % 2 == 1;
      value = imaginary && opposite == row ? 0 : value / 2 + (imaginary ? -mirrored : mirrored) / 2;
    }
    return &at(to, item, row, word);
  }

  SPINDRIFT_INLINE static T& at(const Side& side, unsigned item, unsigned row, unsigned word) {
    return side.data[item * side.batch_stride + row * side.row_stride + word];
  }
};

}  // namespace spindrift::fft
