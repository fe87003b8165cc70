#pragma once

#include "engine/ocean/kernels/measured.hpp"

// A spectrum, integrated over the cells of a lattice of wave numbers. The cells of all cascades
// together hold its whole variance, however narrow its peak and wherever two cascades meet.

namespace spindrift::ocean {

/// Wind sea and swell, or a measured sea.
struct WaveSpectrum {
  Medium water;
  WindSea wind;
  Swell swell;
  Measured measured;  ///< If it has rows, they take the place of wind and swell.
  float gain;         ///< Under 1 where the depth limits the height.
  float lowest;       ///< A wave number under which there is next to nothing, which saves work.
  bool long_crested;  ///< All waves go exactly along the wind's heading, or the swell's.

  /// Variance for a unit of k, from all directions.
  SPINDRIFT_INLINE float along_k(const Dispersion& wave) const { return along_k(wave, 1, 1); }

  /// The same, with weights for the swell and for the rest.
  SPINDRIFT_INLINE float along_k(const Dispersion& wave, float of_wind, float of_swell) const {
    return gain * (measured.count > 0
                       ? of_wind * measured.along_k(wave)
                       : of_wind * wind.along_k(wave) + of_swell * swell.along_k(wave));
  }

  /// Variance for a unit of the wave number plane, in the direction of (i, j).
  SPINDRIFT_INLINE float density(const Dispersion& wave, float i, float j) const {
    return gain * (measured.count > 0 ? measured.density(wave, i, j)
                                      : wind.density(wave, i, j) + swell.density(wave, i, j));
  }
};

/// The wave numbers (i, j) times `step` that lie in a band.
struct Lattice {
  float step;   ///< In radians a metre.
  float inner;  ///< The band's edges, in steps.
  float outer;

  SPINDRIFT_INLINE bool holds(int i, int j) const {
    const auto squared = static_cast<float>(i * i + j * j);
    return squared > 0 && squared >= inner * inner && squared < outer * outer;
  }

  /// What the wave (i, j) adds to the variance of the height. A cell that reaches into the band
  /// from outside has no wave, so its part goes to its neighbour within.
  SPINDRIFT_INLINE float variance(const WaveSpectrum& spectrum, int i, int j) const {
    const float radius = length(i, j);
    if (!holds(i, j) || (radius + 2.5F) * step < spectrum.lowest) {
      return 0;
    }
    const int reach = radius - inner < 1.5F || outer - radius < 1.5F ? 1 : 0;
    float sum = 0;
    SPINDRIFT_NO_UNROLL
    for (int other_j = j - reach; other_j <= j + reach; ++other_j) {
      SPINDRIFT_NO_UNROLL
      for (int other_i = i - reach; other_i <= i + reach; ++other_i) {
        if ((other_i == i && other_j == j) || gives_to(other_i, other_j, i, j)) {
          sum += spectrum.long_crested ? along_headings(spectrum, other_i, other_j)
                                       : over_cell(spectrum, other_i, other_j);
        }
      }
    }
    return sum;
  }

 private:
  /// Where a heading crosses a column of cells, or a row if it is nearer to j's axis.
  struct Crossing {
    float from;  ///< In steps from the origin.
    float to;
    float share;  ///< That of one cell.
  };

  SPINDRIFT_INLINE static float length(int i, int j) {
    return sqrtf(static_cast<float>(i * i + j * j));
  }

  /// Along a side of a cell, so that they are under 2.5% of k apart. The narrowest peak, a swell's
  /// in shallow water, has a standard deviation of 6%.
  SPINDRIFT_INLINE static int samples_at(float radius) {
    return static_cast<int>(fminf(ceilf(40 / radius), 16));
  }

  /// Whether the first cell is outside the band, and the second is the next one towards it.
  SPINDRIFT_INLINE bool gives_to(int from_i, int from_j, int i, int j) const {
    const float radius = length(from_i, from_j);
    if (radius == 0 || holds(from_i, from_j)) {
      return false;
    }
    // This rounds a direction to the nearest of eight.
    const float towards = (radius < (inner + outer) / 2 ? 1.3F : -1.3F) / radius;
    return from_i + static_cast<int>(rintf(towards * static_cast<float>(from_i))) == i &&
           from_j + static_cast<int>(rintf(towards * static_cast<float>(from_j))) == j;
  }

  /// By the midpoint rule. A sample on an edge of the band counts in part.
  SPINDRIFT_INLINE float over_cell(const WaveSpectrum& spectrum, int i, int j) const {
    const int samples = samples_at(length(i, j));
    const auto count = static_cast<float>(samples);
    float sum = 0;
    SPINDRIFT_NO_UNROLL
    for (int n = 0; n < samples * samples; ++n) {
      const int row = n / samples;
      const float x =
          static_cast<float>(i) + (static_cast<float>(n % samples) + 0.5F) / count - 0.5F;
      const float z = static_cast<float>(j) + (static_cast<float>(row) + 0.5F) / count - 0.5F;
      const float radius = sqrtf(x * x + z * z);
      const float inside = fft::clamped(fminf(radius - inner, outer - radius) * count + 0.5F, 0, 1);
      if (inside > 0) {
        sum += inside * spectrum.density(spectrum.water.at(step * radius), x, z);
      }
    }
    return sum * square(step / count);
  }

  /// The nearest cell takes all of a crossing, so that no two waves have nearly one frequency. Near
  /// a tie two share it, so that turning the heading changes the sea smoothly.
  SPINDRIFT_INLINE Crossing crossing(Complex<float> heading, int i, int j) const {
    const bool steep = fabsf(heading.im) > fabsf(heading.re);
    const float major = steep ? heading.im : heading.re;
    const float middle = static_cast<float>(steep ? j : i) / major;
    const float miss =
        static_cast<float>(steep ? i : j) - middle * (steep ? heading.re : heading.im);
    const float half = 0.5F / fabsf(major);
    const float near = fft::clamped(3 - 5 * fabsf(miss), 0, 1);
    return {fmaxf(middle - half, inner), fminf(middle + half, outer),
            middle > 0 ? near * near * (3 - 2 * near) : 0};
  }

  SPINDRIFT_INLINE float along_headings(const WaveSpectrum& spectrum, int i, int j) const {
    const int samples = samples_at(length(i, j));
    float sum = 0;
    SPINDRIFT_NO_UNROLL
    for (int part = 0; part < 2; ++part) {
      const auto [from, to, share] =
          crossing(part == 0 ? spectrum.wind.heading : spectrum.swell.heading, i, j);
      const float width = (to - from) / static_cast<float>(samples);
      const float weight = share * width * step;
      SPINDRIFT_NO_UNROLL
      for (int n = 0; n < samples && weight > 0; ++n) {
        const float k = step * (from + (static_cast<float>(n) + 0.5F) * width);
        sum +=
            spectrum.along_k(spectrum.water.at(k), part == 0 ? weight : 0, part == 0 ? 0 : weight);
      }
    }
    return sum;
  }
};

}  // namespace spindrift::ocean
