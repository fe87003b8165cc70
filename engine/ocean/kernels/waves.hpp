#pragma once

#include "engine/ocean/kernels/cells.hpp"
#include "engine/ocean/kernels/noise.hpp"

// The spectrum cut into cascades, and the amplitudes that follow from it.

namespace spindrift::ocean {

inline constexpr int most_cascades = 8;

/// A tile's share of the waves. Wave numbers are counted in its own steps, as (i, j).
struct Cascade {
  double step;  ///< 2 pi / side, in radians a metre.
  float inner;  ///< The edges of its band, in steps.
  float outer;
  int columns;  ///< No wave has |i| this large.
  /// In metres. Chop widens troughs and narrows crests, which would lower the mean level by this.
  float lift;
};

/// Automatic tiles double when the waves grow. A tile's lattice holds that of half its length as
/// its even cells, so the sea passes from one to the next by a crossfade, and no wave moves. Three
/// ways of laying out the spectrum are mixed by shares of its variance that add up to 1.
struct Crossfade {
  float coarse = 0;  ///< The lattices and bands of tiles of half the length.
  float wide = 0;    ///< Those bands, which reach twice as many steps, on the tiles' own lattices.
  float plain = 1;   ///< The cascades' own lattices and bands.
  float finest = 1;  ///< Scales the grid's last octave, which tiles of twice the length lack.
  int octave = 0;    ///< Counts the doublings, from 1. It is 0 for the user's own tiles.
};

/// Where the amplitudes come from.
enum class AmplitudeModel {
  /// Each wave has exactly its cell's variance, and a random phase.
  random_phase,
  /// Tessendorf's, as in NVIDIA's oceanFFT sample: the density at a cell's centre, times a
  /// Gaussian.
  gaussian,
  regular,
  given,
};

/// One wave, with a crest at the origin at time 0.
struct RegularWave {
  int cascade;
  int i;
  int j;
  float amplitude;
};

/// The waves of all cascades.
struct WaveSource {
  AmplitudeModel model;
  WaveSpectrum spectrum;
  RegularWave regular;
  const Complex<float>* given;  ///< The user's amplitudes, or null.
  double loop;                  ///< In seconds; 0 is none.
  Cascade cascades[most_cascades];
  Crossfade crossfade;
  int size;
  fft::Uint64 seed;

  /// A loop rounds it to a whole number of turns, for the phase only, and never to none.
  SPINDRIFT_INLINE double hertz(int cascade, int i, int j) const {
    const double exact =
        spectrum.water.hertz(cascades[cascade].step * sqrt(static_cast<double>(i * i + j * j)));
    return loop > 0 && exact > 0 ? fmax(rint(exact * loop), 1.0) / loop : exact;
  }

  /// See WaveTable::orbits.
  SPINDRIFT_INLINE float orbit(int cascade, int i, int j) const {
    const float steps = sqrtf(static_cast<float>(i * i + j * j));
    const float k = steps * static_cast<float>(cascades[cascade].step);
    return steps > 0 ? 1 / (steps * spectrum.water.at(k).tanh_kd) : 0;
  }

  /// What the wave (i, j) adds to the variance of the height.
  SPINDRIFT_INLINE float variance(int cascade, int i, int j) const {
    if (!has_wave(i, j, size)) {
      return 0;
    }
    if (model == AmplitudeModel::random_phase) {
      return mixed_variance(cascade, i, j);
    }
    if (model == AmplitudeModel::gaussian) {
      const auto step = static_cast<float>(cascades[cascade].step);
      const auto x = static_cast<float>(i);
      const auto z = static_cast<float>(j);
      return spectrum.density(spectrum.water.at(step * sqrtf(x * x + z * z)), x, z) * step * step;
    }
    const Complex<float> h0 = fixed_amplitude(cascade, i, j);
    return 2 * (h0.re * h0.re + h0.im * h0.im);
  }

  /// h0. Each wave appears in the surface twice, as itself and as its conjugate, hence the halves.
  SPINDRIFT_INLINE Complex<float> amplitude(int cascade, int i, int j) const {
    if (!has_wave(i, j, size)) {
      return {i == 0 && j == 0 ? cascades[cascade].lift / 2 : 0, 0};
    }
    if (model == AmplitudeModel::regular || model == AmplitudeModel::given) {
      return fixed_amplitude(cascade, i, j);
    }
    const float energy = variance(cascade, i, j);
    if (energy == 0) {
      return {};
    }
    const Noise noise = noise_of(cascade, i, j);
    return model == AmplitudeModel::gaussian ? noise.normals() * (sqrtf(energy) / 2)
                                             : noise.phase() * sqrtf(energy / 2);
  }

 private:
  /// On a grid with this side. The Nyquist lines hold nothing: a wave there has no direction.
  SPINDRIFT_INLINE static bool has_wave(int i, int j, int side) {
    return 4 * i * i < side * side && 4 * j * j < side * side && (i != 0 || j != 0);
  }

  SPINDRIFT_INLINE static bool are_even(int i, int j) { return ((i | j) & 1) == 0; }

  SPINDRIFT_INLINE float mixed_variance(int cascade, int i, int j) const {
    const Cascade& band = cascades[cascade];
    const auto step = static_cast<float>(band.step);
    const bool fades = band.outer >= static_cast<float>(size) && !has_wave(i, j, size / 2);
    float sum = 0;
    SPINDRIFT_NO_UNROLL
    for (int way = are_even(i, j) ? 0 : 1; way < 3; ++way) {
      const float share =
          way == 0 ? crossfade.coarse : (way == 1 ? crossfade.wide : crossfade.plain);
      const int stride = way == 0 ? 2 : 1;
      const float reach = way == 1 ? 2 : 1;
      const Lattice lattice{step * static_cast<float>(stride), band.inner * reach,
                            band.outer * reach};
      sum += share > 0 ? share * lattice.variance(spectrum, i / stride, j / stride) : 0;
    }
    return fades ? sum * crossfade.finest : sum;
  }

  /// On automatic tiles a wave is named by the shortest tile that holds it, so it keeps its phase
  /// when they double.
  SPINDRIFT_INLINE Noise noise_of(int cascade, int i, int j) const {
    int octave = crossfade.octave;
    for (; crossfade.octave > 0 && are_even(i, j); --octave) {
      i /= 2;
      j /= 2;
    }
    return {seed, cascade, octave, i, j};
  }

  SPINDRIFT_INLINE Complex<float> fixed_amplitude(int cascade, int i, int j) const {
    if (model == AmplitudeModel::given) {
      return given[(cascade * size + (j & (size - 1))) * size + (i & (size - 1))];
    }
    const bool here = cascade == regular.cascade && i == regular.i && j == regular.j;
    return {here ? regular.amplitude / 2 : 0, 0};
  }
};

}  // namespace spindrift::ocean
