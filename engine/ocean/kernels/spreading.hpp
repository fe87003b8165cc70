#pragma once

#include "fft/kernels/prelude.hpp"

namespace spindrift::ocean {

SPINDRIFT_INLINE float square(float x) { return x * x; }

/// The density of a Gaussian with this standard deviation.
SPINDRIFT_INLINE float gaussian(float x, float width) {
  return expf(-square(x / width) / 2) / (2.5066283F * width);
}

/// How a wind sea's variance is shared among directions. Each law integrates to 1.
struct Spread {
  enum Law { cos2, mitsuyasu, hasselmann, donelan, none, phillips };

  /// NVIDIA's oceanFFT sample keeps this much of the waves that run against the wind.
  static constexpr float upwind = 0.07F;
  static constexpr auto phillips_total = static_cast<float>(fft::pi / 2) * (1 + upwind);
  /// In radians. It stands for `none` where a density is needed, as in a plot.
  static constexpr float narrowest = 0.02F;

  Law law;
  float youth;  ///< omega_p U / g: how much faster the wind is than the peak's waves.

  /// For a unit of angle from the wind, at a frequency of `ratio` times the peak's.
  SPINDRIFT_INLINE float at(float ratio, float angle) const {
    switch (law) {
      case cos2:
        return cosf(angle) > 0 ? square(cosf(angle)) * (2 / pi) : 0;
      case mitsuyasu:  // et al. 1975
        return cos_2s(11.5F * powf(youth, -2.5F) * powf(ratio, ratio <= 1 ? 5 : -2.5F), angle);
      case hasselmann:  // et al. 1980
        return cos_2s(ratio <= 1 ? 6.97F * powf(ratio, 4.06F)
                                 : 9.77F * powf(ratio, -2.33F - 1.45F * (youth - 1.17F)),
                      angle);
      case donelan:
        return donelan_banner(ratio, angle);
      case none:
        return gaussian(angle, narrowest);
      default:
        return square(cosf(angle)) * (cosf(angle) < 0 ? upwind : 1) / phillips_total;
    }
  }

 private:
  static constexpr auto pi = static_cast<float>(fft::pi);

  /// Gamma(s + 1) / Gamma(s + 1/2), by its asymptotic series four steps up. lgamma() would lose
  /// digits to the difference, and on the CPU it writes to a global.
  SPINDRIFT_INLINE static float gamma_ratio(float s) {
    const float over = 1 / (s + 4);
    float ratio = sqrtf(s + 4) * (1 + over * (0.125F + over * (1 / 128.0F - over * (5 / 1024.0F))));
    for (int step = 0; step < 4; ++step) {
      ratio *= 1 - 0.5F / (s + static_cast<float>(step + 1));
    }
    return ratio;
  }

  /// Longuet-Higgins, Cartwright and Smith 1963.
  SPINDRIFT_INLINE static float cos_2s(float s, float angle) {
    return gamma_ratio(s) / (2 * sqrtf(pi)) * powf(fabsf(cosf(angle / 2)), 2 * s);
  }

  /// Donelan et al. 1985, with Banner's 1990 widths for short waves.
  SPINDRIFT_INLINE static float donelan_banner(float ratio, float angle) {
    float beta = 0;
    if (ratio < 0.95F) {
      beta = 2.61F * powf(ratio, 1.3F);
    } else if (ratio < 1.6F) {
      beta = 2.28F * powf(ratio, -1.3F);
    } else {
      beta = powf(10, 0.8393F * powf(ratio, -2 * 0.567F) - 0.4F);
    }
    return beta / (2 * tanhf(beta * pi) * square(coshf(beta * angle)));
  }
};

}  // namespace spindrift::ocean
