#pragma once

#include <array>

#include "spindrift/range.hpp"

namespace spindrift {

namespace limits {
inline constexpr Range sun_azimuth{-3600, 3600};
inline constexpr Range sun_elevation{-5, 90};
inline constexpr Range cloud_cover{0, 1};
inline constexpr Range visibility_km{0.05, 300};
inline constexpr Range water_colour{0, 1};
inline constexpr Range clarity{0.1, 100};
inline constexpr Range exposure{-10, 10};
inline constexpr Range bloom{0, 1};
}  // namespace limits

/// The light, the air and the water that a sea is drawn in. It moves no wave.
struct Look {
  /// Where the sun stands, in degrees: 0 is towards +x, 90 towards +z.
  double sun_azimuth = -140;
  /// Degrees above the horizon.
  double sun_elevation = 14;
  /// 0 is a clear sky. Towards 1 the clouds close up and hide the sun.
  double cloud_cover = 0.35;
  /// The haze, as the distance at which it leaves 2% of a dark object's contrast.
  double visibility_km = 60;
  /// The share of red, green and blue light that deep water sends back up. Clear ocean returns a
  /// few hundredths, mostly blue.
  std::array<double, 3> water_colour{0.002, 0.026, 0.056};
  /// How far one sees under water, in metres.
  double clarity = 25;
  /// Stops brighter than the exposure that the renderer picks for this sun and sky.
  double exposure = 0;
  /// The share of all light that the lens spreads into glare. 0 skips that work.
  double bloom = 0.06;

  bool operator==(const Look&) const = default;
};

/// Throws an Error of kind invalid_input that names the first wrong member, with dashes for its
/// underscores ("sun-elevation"), and gives its value and its range.
void validate(const Look& look);

}  // namespace spindrift
