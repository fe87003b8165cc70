#pragma once

#include <complex>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "spindrift/range.hpp"

namespace spindrift {

enum class Spectrum {
  phillips,           ///< Tessendorf's, with a spreading of its own.
  pierson_moskowitz,  ///< A fully grown sea.
  jonswap,            ///< A sea that is still growing along its fetch.
  tma,                ///< JONSWAP, less what shallow water takes from it.
};

/// How a wind sea is shared among directions.
enum class Spreading { cos2, mitsuyasu, hasselmann, donelan };

namespace limits {
inline constexpr Range wind_speed{0, 150};
inline constexpr Range direction{-3600, 3600};
inline constexpr Range fetch_km{0.001, 100'000};
inline constexpr Range depth{0.1, 100'000};
inline constexpr Range swell_height{0, 50};
inline constexpr Range swell_period{1, 40};
inline constexpr Range loop{0.1, 1e6};
inline constexpr Range chop{0, 10};
inline constexpr Range phillips_constant{0, 1};
inline constexpr Range resolution{16, 4096};
inline constexpr Range cascades{1, 8};
inline constexpr Range tile{0.1, 100'000};
inline constexpr Range amplitude{-1e12, 1e12};
inline constexpr Range time{-1e10, 1e10};
}  // namespace limits

/// A sea, in metres and seconds. y is up, +x east and +z south.
struct SeaSettings {
  Spectrum spectrum = Spectrum::jonswap;
  /// Metres a second, ten metres above the water.
  double wind_speed = 9;
  /// Where the waves go, in degrees: 0 is +x, 90 is +z.
  double direction = 30;
  /// How far the wind has blown over open water. JONSWAP and TMA only.
  double fetch_km = 100;
  /// Scales Phillips's variance. The default gives the height of a fully grown sea.
  double phillips_constant = 3.25e-3;
  Spreading spreading = Spreading::donelan;
  /// Unset: endless. Shallow water slows and shortens the waves of every spectrum.
  std::optional<double> depth{};
  /// A second, narrow sea from a distant storm: its significant height (0 is none), its period, and
  /// where it goes.
  double swell_height = 0;
  double swell_period = 12;
  double swell_direction = 0;
  /// If set, the sea repeats exactly after this many seconds.
  std::optional<double> loop{};
  /// Scales the sideways displacement that sharpens crests. 1 is linear wave theory, 0 is none.
  double chop = 1;
  std::uint64_t seed = 1;
  /// Samples along a side of each tile: a power of two.
  int resolution = 512;
  /// The side of each cascade's tile, in any order, all different. Each takes its own band of
  /// waves.
  std::vector<double> tiles{757, 137, 23.9, 4.3};
  /// Your own h0 in place of a spectrum: [cascade][kz][kx] in FFT order, a square for each tile.
  /// It is used as it is, but for DC and the Nyquist lines. Shared, so that settings copy cheaply.
  std::shared_ptr<const std::vector<std::complex<float>>> amplitudes{};

  bool operator==(const SeaSettings&) const = default;
};

/// Throws an Error of kind invalid_input that names the first wrong setting, as its flag is spelled
/// without the dashes ("wind", "fetch-km", "resolution", "tiles"), with its value and its range.
void validate(const SeaSettings& settings);

/// "breeze", which is the default settings, and "classic", the scene of NVIDIA's oceanFFT sample.
std::span<const std::string_view> preset_names();
/// Throws an Error that lists the names if there is no such preset.
SeaSettings preset(std::string_view name);

/// Significant wave height of the whole spectrum in metres, whatever the grids resolve of it.
double spectrum_height(const SeaSettings& settings);

}  // namespace spindrift
