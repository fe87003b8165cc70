#pragma once

#include "engine/ocean/kernels/spreading.hpp"
#include "fft/kernels/complex.hpp"

// How much of the sea is at each wave number.

namespace spindrift::ocean {

using fft::Complex;

inline constexpr double gravity = 9.81;
/// Surface tension over the density of water, in m^3/s^2.
inline constexpr double tension = 7.4e-5;

/// Waves of one length.
struct Dispersion {
  float k;
  float omega;
  float group_speed;
  float tanh_kd;
};

/// The signed wave number at a place in FFT order.
SPINDRIFT_INLINE int signed_index(int index, int size) {
  return index < size / 2 ? index : index - size;
}

struct Medium {
  double depth;  ///< 0 is endless.

  /// For the phase, which must hold for days.
  SPINDRIFT_INLINE double hertz(double k) const {
    const double felt = depth > 0 ? tanh(k * depth) : 1;
    return sqrt((gravity + tension * k * k) * k * felt) / (2 * fft::pi);
  }

  /// For the spectrum, with the derivative of the same formula.
  SPINDRIFT_INLINE Dispersion at(float k) const {
    const auto g = static_cast<float>(gravity);
    const float capillary = static_cast<float>(tension) * k * k;
    const auto d = static_cast<float>(depth);
    const float felt = d > 0 ? tanhf(k * d) : 1;
    const float omega = sqrtf((g + capillary) * k * felt);
    const float slope = (g + 3 * capillary) * felt + (g + capillary) * k * d * (1 - felt * felt);
    return {k, omega, slope / (2 * omega), felt};
  }
};

/// Of the wave (i, j) from a heading, from -pi to pi.
SPINDRIFT_INLINE float angle_from(Complex<float> heading, float i, float j) {
  const Complex<float> turned = Complex<float>{i, j} * conjugate(heading);
  return atan2f(turned.im, turned.re);
}

struct WindSea {
  enum Model { phillips, pierson_moskowitz, jonswap };

  Model model;
  Spread spread;
  Complex<float> heading;  ///< (x, z), of length 1.
  float scale;             ///< Phillips's constant, or alpha.
  float longest_wave;      ///< Phillips's V^2 / g, in metres.
  float inverse_peak;      ///< 1 / omega_p, so that no wind is 0 rather than infinite.
  float gamma;             ///< JONSWAP's peak enhancement.
  float shoaling;          ///< TMA's sqrt(depth / g); 0 leaves the spectrum as it is in deep water.

  /// Variance for a unit of k, from all directions.
  SPINDRIFT_INLINE float along_k(const Dispersion& wave) const {
    // Under these two bounds the spectra are below e^-150, and their powers would overflow.
    if (model == phillips) {
      const float length = wave.k * longest_wave;
      return length < 0.08F ? 0
                            : scale * Spread::phillips_total * expf(-1 / square(length)) /
                                  (wave.k * wave.k * wave.k);
    }
    const float ratio = wave.omega * inverse_peak;
    if (ratio < 0.3F) {
      return 0;
    }
    const float tail =
        scale * square(static_cast<float>(gravity) / square(wave.omega)) / wave.omega;
    return tail * peak(ratio) * shallow_loss(wave.omega) * wave.group_speed;
  }

  /// The same for a unit of the wave number plane, at the wave (i, j).
  SPINDRIFT_INLINE float density(const Dispersion& wave, float i, float j) const {
    const float ring = along_k(wave);
    return ring > 0
               ? ring * spread.at(wave.omega * inverse_peak, angle_from(heading, i, j)) / wave.k
               : 0;
  }

 private:
  /// Pierson and Moskowitz 1964, whose peak is at 0.877 g / U; Hasselmann et al. 1973.
  SPINDRIFT_INLINE float peak(float ratio) const {
    if (model == pierson_moskowitz) {
      return expf(-0.74F / square(square(0.877F * ratio)));
    }
    const float width = ratio <= 1 ? 0.07F : 0.09F;
    return expf(-1.25F / square(ratio * ratio)) *
           powf(gamma, expf(-square((ratio - 1) / width) / 2));
  }

  /// Thompson and Vincent's 1983 fit to Kitaigorodskii's factor.
  SPINDRIFT_INLINE float shallow_loss(float omega) const {
    const float x = omega * shoaling;
    if (shoaling == 0 || x >= 2) {
      return 1;
    }
    return x <= 1 ? x * x / 2 : 1 - square(2 - x) / 2;
  }
};

/// Waves from a distant storm: a Gaussian peak in frequency and in direction.
struct Swell {
  static constexpr float relative_width = 0.06F;

  Complex<float> heading;
  float variance;
  float inverse_peak;
  float angular_width;  ///< In radians.

  SPINDRIFT_INLINE float along_k(const Dispersion& wave) const {
    return variance * gaussian(wave.omega * inverse_peak - 1, relative_width) * inverse_peak *
           wave.group_speed;
  }

  SPINDRIFT_INLINE float density(const Dispersion& wave, float i, float j) const {
    const float ring = along_k(wave);
    return ring > 0 ? ring * gaussian(angle_from(heading, i, j), angular_width) / wave.k : 0;
  }
};

}  // namespace spindrift::ocean
