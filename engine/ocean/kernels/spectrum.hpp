#pragma once

#include "fft/kernels/complex.hpp"

// How much of the sea is at each wave number, and the random amplitudes that follow from it.

namespace spindrift::ocean {

using fft::Complex;

inline constexpr int most_cascades = 8;
inline constexpr double gravity = 9.81;
/// Surface tension over the density of water, in m^3/s^2.
inline constexpr double tension = 7.4e-5;

/// The square of the angular frequency of waves in deep water.
template <class T>
SPINDRIFT_INLINE T squared_frequency(T k) {
  return (static_cast<T>(gravity) + static_cast<T>(tension) * k * k) * k;
}

enum class Model { phillips, jonswap };

struct WindSea {
  Model model;
  Complex<float> heading;  ///< (x, z), of length 1.
  float scale;             ///< Phillips's constant, or JONSWAP's alpha.
  float longest_wave;      ///< Phillips's V^2 / g, in metres.
  float inverse_peak;      ///< JONSWAP's 1 / omega_p, so that no wind is 0 rather than infinite.

  /// Variance for a unit of the wave number plane, in m^4, at `angle` from the heading.
  SPINDRIFT_INLINE float density(float k, float angle) const {
    if (model == Model::phillips) {
      return phillips(k, angle);
    }
    const float omega = sqrtf(squared_frequency(k));
    const float ratio = omega * inverse_peak;
    if (ratio < 0.3F) {
      return 0;  // JONSWAP is below e^-154 here, and the powers would overflow.
    }
    const auto g = static_cast<float>(gravity);
    const float group_speed = (g + static_cast<float>(3 * tension) * k * k) / (2 * omega);
    return jonswap(omega, ratio) * spreading(ratio, angle) * group_speed / k;
  }

 private:
  SPINDRIFT_INLINE static float square(float x) { return x * x; }

  /// As in NVIDIA's oceanFFT sample, which keeps 7% of the waves that run against the wind.
  SPINDRIFT_INLINE float phillips(float k, float angle) const {
    const float along = cosf(angle);
    const float length = k * longest_wave;
    if (length < 0.08F) {
      return 0;  // Below e^-156.
    }
    return scale * expf(-1 / square(length)) * square(along / (k * k)) * (along < 0 ? 0.07F : 1);
  }

  /// Hasselmann et al. 1973.
  SPINDRIFT_INLINE float jonswap(float omega, float ratio) const {
    const float width = ratio <= 1 ? 0.07F : 0.09F;
    const float peak = powf(3.3F, expf(-square((ratio - 1) / width) / 2));
    const float tail = scale * square(static_cast<float>(gravity) / (omega * omega)) / omega;
    return tail * expf(-1.25F / square(ratio * ratio)) * peak;
  }

  /// Donelan et al. 1985, with Banner's 1990 widths for short waves. It integrates to 1.
  SPINDRIFT_INLINE static float spreading(float ratio, float angle) {
    float beta = 0;
    if (ratio < 0.95F) {
      beta = 2.61F * powf(ratio, 1.3F);
    } else if (ratio < 1.6F) {
      beta = 2.28F * powf(ratio, -1.3F);
    } else {
      beta = powf(10, 0.8393F * powf(ratio, -2 * 0.567F) - 0.4F);
    }
    return beta / (2 * tanhf(beta * static_cast<float>(fft::pi)) * square(coshf(beta * angle)));
  }
};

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
  WindSea wind;
  Cascade cascades[most_cascades];
  int size;
  fft::Uint64 seed;
  const Complex<float>* given;  ///< The user's amplitudes, or null.

  /// The signed wave number at a place in FFT order.
  SPINDRIFT_INLINE int signed_index(int index) const {
    return index < size / 2 ? index : index - size;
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
    const Complex<float> turned =
        Complex<float>{static_cast<float>(i), static_cast<float>(j)} * conjugate(wind.heading);
    const float k = step * sqrtf(static_cast<float>(i * i + j * j));
    return wind.density(k, atan2f(turned.im, turned.re)) * step * step;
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
