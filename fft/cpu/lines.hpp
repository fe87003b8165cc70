#pragma once

#include "fft/cpu/any_length.hpp"

namespace spindrift::fft::cpu {

/// Where the lines along one axis of an array are. All distances are in scalars.
struct LinePlaces {
  Int64 step;        ///< From an element to the next in a line. A real line has no gaps.
  Int64 strides[3];  ///< From a line to the next, for each of the other axes.
};

/// The transforms along one axis.
struct Lines {
  LineKind kind;
  int length;
  bool inverse;  ///< Only said of complex lines.
  double scale;
  int counts[3];  ///< Of lines, along each of the other axes, the fastest first.
  LinePlaces from;
  LinePlaces to;

  SPINDRIFT_INLINE Int64 count() const { return Int64{counts[0]} * counts[1] * counts[2]; }

  /// Of a line's first element.
  SPINDRIFT_INLINE Int64 offset(const LinePlaces& places, Int64 line) const {
    const Int64 outer = line / counts[0];
    return line % counts[0] * places.strides[0] + outer % counts[1] * places.strides[1] +
           outer / counts[1] * places.strides[2];
  }

  /// Scalars in a line of the input or of the output.
  SPINDRIFT_INLINE int words(bool input) const {
    if (kind == LineKind::complex) {
      return 2 * length;
    }
    return input == (kind == LineKind::real_to_complex) ? length : 2 * (length / 2 + 1);
  }
};

}  // namespace spindrift::fft::cpu
