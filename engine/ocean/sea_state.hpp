#pragma once

#include <memory>
#include <vector>

#include "engine/ocean/measured_rows.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::ocean {

/// The most significant height, and the most height of a regular wave, for a metre of depth. Higher
/// waves break (Thornton and Guza 1982; McCowan 1894).
inline constexpr double breaking_index = 0.6;
inline constexpr double regular_breaking_index = 0.78;

/// The waves of one length, from all directions.
struct Ring {
  double k;
  double variance;
};

/// The waves that valid settings ask for, before any grid. Copies share the measured rows.
struct SeaState {
  explicit SeaState(const SeaSettings& settings);

  AmplitudeModel model;
  /// Flat for given amplitudes and for a regular wave, which have no density.
  WaveSpectrum spectrum{};
  std::shared_ptr<const MeasuredSea> measured;
  /// The spectrum by rising k, before the depth limits it, and the sum of those variances.
  std::vector<Ring> rings;
  double variance = 0;
  /// The setting, or what the short waves imply.
  double wind_speed;
  /// The significant height, or a regular wave's from crest to trough: as it was asked for, and as
  /// the depth leaves it. A measured sea's tail is not counted.
  double asked_height = 0;
  double height = 0;
};

/// Whether the sea is one sine wave, and nothing takes its place.
bool is_regular(const SeaSettings& settings);

/// (x, z), of length 1.
Complex<float> heading_of(double degrees);

}  // namespace spindrift::ocean
