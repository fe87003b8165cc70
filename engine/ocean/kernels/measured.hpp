#pragma once

#include "engine/ocean/kernels/spectrum.hpp"

namespace spindrift::ocean {

/// A measured sea at one frequency.
struct MeasuredRow {
  static constexpr int directions = 72;

  float hertz;
  float total;  ///< In m^2/Hz.
  float
      along[directions];  ///< In m^2/Hz a radian, for waves that go n turns / `directions` from +x.
};

/// A spectrum from a table, linear between its rows and its directions. The last row starts a
/// tail that falls as Phillips's f^-5.
struct Measured {
  const MeasuredRow* rows;
  int count;  ///< 0 for a sea that is not measured.

  /// As WindSea's.
  SPINDRIFT_INLINE float along_k(const Dispersion& wave) const {
    return blend(wave, [](const MeasuredRow& row) SPINDRIFT_INLINE_LAMBDA { return row.total; });
  }

  SPINDRIFT_INLINE float density(const Dispersion& wave, float i, float j) const {
    constexpr int directions = MeasuredRow::directions;
    const float place = (atan2f(j, i) / turn + 1) * directions;
    const auto before = static_cast<int>(place);
    const float part = place - static_cast<float>(before);
    const auto towards = [&](const MeasuredRow& row) SPINDRIFT_INLINE_LAMBDA {
      return (1 - part) * row.along[before % directions] +
             part * row.along[(before + 1) % directions];
    };
    return blend(wave, towards) / wave.k;
  }

 private:
  static constexpr auto turn = static_cast<float>(2 * fft::pi);

  /// `value` of the rows at the wave's frequency, for a unit of k.
  template <class Value>
  SPINDRIFT_INLINE float blend(const Dispersion& wave, Value value) const {
    const float hertz = wave.omega / turn;
    if (count == 0 || hertz < rows[0].hertz) {
      return 0;
    }
    const float hertz_a_k = wave.group_speed / turn;
    int above = count - 1;
    if (hertz >= rows[above].hertz) {
      const float ratio = rows[above].hertz / hertz;
      return value(rows[above]) * square(square(ratio)) * ratio * hertz_a_k;
    }
    int below = 0;
    while (above - below > 1) {
      const int middle = (below + above) / 2;
      (rows[middle].hertz <= hertz ? below : above) = middle;
    }
    const float part = (hertz - rows[below].hertz) / (rows[above].hertz - rows[below].hertz);
    return ((1 - part) * value(rows[below]) + part * value(rows[above])) * hertz_a_k;
  }
};

}  // namespace spindrift::ocean
