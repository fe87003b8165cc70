#pragma once

#include <memory>
#include <string>
#include <vector>

#include "spindrift/pimpl.hpp"
#include "spindrift/range.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift {

/// What settings say of a sea, worked out on the host with no device. Making one is quick enough
/// for a slider, unless the settings have amplitudes. Any thread may use it.
class SeaSpectrum {
 public:
  /// Throws as validate() does.
  explicit SeaSpectrum(const SeaSettings& settings);

  /// With the lengths of the tiles, if they are automatic.
  [[nodiscard]] SeaSettings settings() const;
  /// A sentence or two for each way in which the given tiles, loop or depth cannot hold this sea:
  /// what is lost, and what to give instead. Usually there are none.
  [[nodiscard]] std::vector<std::string> losses() const;

  /// As spectrum_height().
  [[nodiscard]] double height() const;
  /// In seconds, where the density is highest. 0 for a flat sea.
  [[nodiscard]] double peak_period() const;
  /// The mean of where the waves of that period go, in degrees from -180 to 180.
  [[nodiscard]] double peak_direction() const;
  /// The setting, or for a sea that is given otherwise, the wind that its short waves imply.
  [[nodiscard]] double wind_speed() const;

  /// In m^2/Hz.
  [[nodiscard]] double density(double hertz) const;
  /// In m^2/Hz a radian, of the waves that go towards `degrees`.
  [[nodiscard]] double density(double hertz, double degrees) const;
  /// The frequency of waves with this many radians a metre.
  [[nodiscard]] double hertz(double wave_number) const;
  /// The mean of (slope x)^2 + (slope z)^2 in the waves with these radians a metre.
  [[nodiscard]] double slope_variance(Range wave_numbers) const;

  /// The wave numbers that a cascade's grid holds, in radians a metre.
  [[nodiscard]] Range band(int cascade) const;
  /// The Jacobian under which a cascade makes foam: 0.55 at the least.
  [[nodiscard]] double foam_threshold(int cascade) const;

 private:
  struct Parts;
  detail::Pimpl<std::shared_ptr<const Parts>, "SeaSpectrum"> parts_;
};

}  // namespace spindrift
