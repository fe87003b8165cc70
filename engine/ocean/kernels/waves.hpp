#pragma once

#include "engine/ocean/kernels/measured.hpp"

// The spectrum cut into cascades and cells, and the random amplitudes that follow from it.

namespace spindrift::ocean {

inline constexpr int most_cascades = 8;

/// A tile's share of the waves. Wave numbers are counted in its own steps, as (i, j).
struct Cascade {
  double step;  ///< 2 pi / side, in radians a metre.
  int inner;    ///< It holds the waves with inner <= i^2 + j^2 < outer.
  int outer;
  int columns;  ///< No wave has |i| this large.
};

/// SplitMix64's finaliser (Steele, Lea and Flood 2014).
SPINDRIFT_INLINE fft::Uint64 scramble(fft::Uint64 bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

/// Two unit normals, by Box and Muller. They depend on the signed wave number and not on the grid,
/// so a finer grid only adds detail.
SPINDRIFT_INLINE Complex<float> noise(fft::Uint64 seed, int cascade, int i, int j) {
  const fft::Uint64 wave = (fft::Int64{cascade} << 32) + ((i & 0xFFFF) * 65536LL) + (j & 0xFFFF);
  const fft::Uint64 bits = scramble(scramble(seed) + (wave + 1) * 0x9E3779B97F4A7C15);
  constexpr float unit = 1.0F / (1 << 24);
  const float radius = sqrtf(-2 * logf(static_cast<float>((bits >> 40) + 1) * unit));
  return fft::unit_circle(static_cast<float>(bits & 0xFFFFFF) * unit - 0.5F) * radius;
}

/// The waves of all cascades.
struct WaveSource {
  Medium water;
  WindSea wind;
  Swell swell;
  Measured measured;  ///< If it has rows, they take the place of wind and swell.
  double loop;        ///< In seconds; 0 is none.
  Cascade cascades[most_cascades];
  int size;
  fft::Uint64 seed;
  const Complex<float>* given;  ///< The user's amplitudes, or null.

  /// A loop rounds it to a whole number of turns, for the phase only.
  SPINDRIFT_INLINE double hertz(int cascade, int i, int j) const {
    const double exact =
        water.hertz(cascades[cascade].step * sqrt(static_cast<double>(i * i + j * j)));
    return loop > 0 ? rint(exact * loop) / loop : exact;
  }

  /// Variance for a unit of k, from all directions.
  SPINDRIFT_INLINE float along_k(const Dispersion& wave) const {
    return measured.count > 0 ? measured.along_k(wave) : wind.along_k(wave) + swell.along_k(wave);
  }

  /// What the wave (i, j) adds to the variance of the height, on average.
  SPINDRIFT_INLINE float variance(int cascade, int i, int j) const {
    if (!holds(cascade, i, j)) {
      return 0;
    }
    if (given != nullptr) {
      const Complex<float> h0 = given_amplitude(cascade, i, j);
      return 2 * (h0.re * h0.re + h0.im * h0.im);
    }
    const auto step = static_cast<float>(cascades[cascade].step);
    const int squared = i * i + j * j;
    const int samples = squared < 16 * 16 ? 12 : 1;
    if (measured.count > 0) {
      // A buoy's fans are narrow too, and its bands are rough.
      return mean_density(measured, step, i, j, samples + (squared < 48 * 48 ? 2 : 0)) * step *
             step;
    }
    const float of_wind = density(wind, step, static_cast<float>(i), static_cast<float>(j));
    const float of_swell = swell.variance > 0 ? mean_density(swell, step, i, j, samples) : 0;
    return (of_wind + of_swell) * step * step;
  }

  /// h0. Each wave appears in the surface twice, as itself and as its conjugate, hence the half.
  SPINDRIFT_INLINE Complex<float> amplitude(int cascade, int i, int j) const {
    if (!holds(cascade, i, j)) {
      return {};
    }
    return given != nullptr ? given_amplitude(cascade, i, j)
                            : noise(seed, cascade, i, j) * (sqrtf(variance(cascade, i, j)) / 2);
  }

 private:
  template <class Part>
  SPINDRIFT_INLINE float density(const Part& part, float step, float i, float j) const {
    return part.density(water.at(step * sqrtf(i * i + j * j)), i, j);
  }

  /// Over `samples` squared points of a cell: near the origin, a peak may be narrower than it.
  template <class Part>
  SPINDRIFT_INLINE float mean_density(const Part& part, float step, int i, int j,
                                      int samples) const {
    const auto offset = [&](int sample) SPINDRIFT_INLINE_LAMBDA {
      return (static_cast<float>(sample) + 0.5F) / static_cast<float>(samples) - 0.5F;
    };
    float sum = 0;
    for (int n = 0; n < samples * samples; ++n) {
      sum += density(part, step, static_cast<float>(i) + offset(n % samples),
                     static_cast<float>(j) + offset(n / samples));
    }
    return sum / static_cast<float>(samples * samples);
  }

  /// The Nyquist lines hold nothing: a wave there has no direction.
  SPINDRIFT_INLINE bool holds(int cascade, int i, int j) const {
    const int squared = i * i + j * j;
    return 4 * i * i < size * size && 4 * j * j < size * size &&
           squared >= cascades[cascade].inner && squared < cascades[cascade].outer;
  }

  SPINDRIFT_INLINE Complex<float> given_amplitude(int cascade, int i, int j) const {
    return given[(cascade * size + (j & (size - 1))) * size + (i & (size - 1))];
  }
};

}  // namespace spindrift::ocean
