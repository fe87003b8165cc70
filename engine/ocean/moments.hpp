#pragma once

#include "engine/ocean/kernels/waves.hpp"
#include "spindrift/range.hpp"

// Sums and integrals over a sea's waves, on the host.

namespace spindrift::ocean {

/// In radians a metre: from waves of 600 km to ripples of under a millimetre.
inline constexpr Range all_waves{1e-5, 1e4};
/// Over all waves, this many rings are 1.3% of k apart.
inline constexpr int fine_rings = 1600;

/// Sums over waves of the height's variance, alone and with weights.
struct Moments {
  double height = 0;
  double slope = 0;           ///< Times k^2.
  double slope_rate = 0;      ///< Times k^2 and the squared frequency in hertz.
  double breaking_slope = 0;  ///< Times k^2, for the waves that are long enough to break white.
  /// The squeeze is -(Dxx + Dzz) at a chop of 1, and a wave's is k coth kd times its height.
  double squeeze = 0;
  double height_by_squeeze = 0;  ///< The mean of their product.

  void add(double variance, const Dispersion& wave);
};

/// Calls `visit` with the waves and the variance of rings that are evenly spaced in log k.
template <class Visit>
void for_each_ring(const WaveSpectrum& spectrum, Range wave_numbers, int rings, Visit visit) {
  const double log_step = log(wave_numbers.high / wave_numbers.low) / rings;
  for (int ring = 0; ring < rings && log_step > 0; ++ring) {
    const double k = wave_numbers.low * exp((ring + 0.5) * log_step);
    const Dispersion wave = spectrum.water.at(static_cast<float>(k));
    visit(wave, spectrum.along_k(wave) * k * log_step);
  }
}

/// Calls `visit` with i, j and the variance of each wave of a cascade that has any.
template <class Visit>
void for_each_wave(const WaveSource& source, int cascade, Visit visit) {
  const int reach = source.cascades[cascade].columns;
  for (int j = 1 - reach; j < reach; ++j) {
    for (int i = 1 - reach; i < reach; ++i) {
      if (const float variance = source.variance(cascade, i, j); variance > 0) {
        visit(i, j, variance);
      }
    }
  }
}

/// Over a ring of the wave number plane.
Moments integrate(const WaveSpectrum& spectrum, Range wave_numbers = all_waves,
                  int rings = fine_rings);

/// Over the cells of a cascade.
Moments sum_waves(const WaveSource& source, int cascade);

/// In radians a metre, for a positive frequency.
double wave_number(const Medium& water, double hertz);

/// The wave number at which the density in frequency is highest, or 0 for a flat sea.
double peak_wave_number(const WaveSpectrum& spectrum);

}  // namespace spindrift::ocean
