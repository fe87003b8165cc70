#include "engine/ocean/moments.hpp"

#include <algorithm>
#include <cmath>

namespace spindrift::ocean {
namespace {

/// In radians a metre. Waves under a metre and a half long break without trapping air.
constexpr double shortest_breaker = 4;

}  // namespace

void Moments::add(double variance, const Dispersion& wave) {
  const double steepness = variance * wave.k * wave.k;
  const double hertz = wave.omega / (2 * fft::pi);
  const double squeeze_a_metre = wave.k / wave.tanh_kd;
  height += variance;
  slope += steepness;
  slope_rate += steepness * hertz * hertz;
  breaking_slope += wave.k < shortest_breaker ? steepness : 0;
  squeeze += variance * squeeze_a_metre * squeeze_a_metre;
  height_by_squeeze += variance * squeeze_a_metre;
}

Moments integrate(const WaveSpectrum& spectrum, Range wave_numbers, int rings) {
  Moments moments;
  for_each_ring(spectrum, wave_numbers, rings,
                [&](const Dispersion& wave, double variance) { moments.add(variance, wave); });
  return moments;
}

Moments sum_waves(const WaveSource& source, int cascade) {
  Moments moments;
  for_each_wave(source, cascade, [&](int i, int j, double variance) {
    const double k = source.cascades[cascade].step * std::sqrt(i * i + j * j);
    moments.add(variance, source.spectrum.water.at(static_cast<float>(k)));
  });
  return moments;
}

double wave_number(const Medium& water, double hertz) {
  // Newton's method on log omega against log k, whose slope is between 1/2 and 3/2. It ends in
  // doubles, so that a regular wave keeps its period for days.
  double k = 1;
  for (int step = 0; step < 16; ++step) {
    const double ratio = hertz / water.hertz(k);
    if (std::abs(ratio - 1) < 1e-14) {
      break;
    }
    const Dispersion wave = water.at(static_cast<float>(k));
    k = std::clamp(k * std::pow(ratio, wave.omega / (k * wave.group_speed)), all_waves.low,
                   all_waves.high);
  }
  return k;
}

double peak_wave_number(const WaveSpectrum& spectrum) {
  double best = 0;
  double highest = 0;
  Range ring = all_waves;
  // Steps of under 2% in frequency, then of a hundredth of that around the best.
  for (const int steps : {1200, 200}) {
    const double ratio = std::pow(ring.high / ring.low, 1.0 / steps);
    double k = ring.low;
    for (int step = 0; step < steps; ++step, k *= ratio) {
      const Dispersion wave = spectrum.water.at(static_cast<float>(k));
      if (const double density = spectrum.along_k(wave) / wave.group_speed; density > highest) {
        highest = density;
        best = k;
      }
    }
    if (highest == 0) {
      return 0;
    }
    ring = {best / ratio, best * ratio};
  }
  return best;
}

}  // namespace spindrift::ocean
