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
inline constexpr Range foam{0, 100};
inline constexpr Range phillips_constant{0, 1};
inline constexpr Range resolution{16, 4096};
inline constexpr Range cascades{1, 8};
inline constexpr Range tile{0.1, 100'000};
inline constexpr Range amplitude{-1e12, 1e12};
inline constexpr Range bands{2, 1024};
inline constexpr Range band_hertz{0.001, 10};
inline constexpr Range band_density{0, 10'000};
inline constexpr Range time{-1e10, 1e10};
}  // namespace limits

/// The first two circular moments of a band, as NDBC gives them. The angles are in degrees
/// clockwise from north, and say where the waves come from; r1 and r2 are from 0 to 1.
struct BandDirections {
  double alpha1 = 0;
  double alpha2 = 0;
  double r1 = 0;
  double r2 = 0;

  bool operator==(const BandDirections&) const = default;
};

struct MeasuredBand {
  double hertz = 0;
  double density = 0;  ///< In m^2/Hz.
  /// Unset: the waves go towards SeaSettings::direction, with its spreading.
  std::optional<BandDirections> directions{};

  bool operator==(const MeasuredBand&) const = default;
};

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
  /// A buoy's record in place of wind and swell, by rising frequency. A modelled tail adds the
  /// waves that are too short for it.
  std::shared_ptr<const std::vector<MeasuredBand>> measured{};
  /// How much of the sea is white, as a multiple of what this wind gives at sea. 0 is none, and
  /// saves the work.
  double foam = 1;

  bool operator==(const SeaSettings&) const = default;
};

/// Throws an Error of kind invalid_input that names the first wrong setting, as its flag is spelled
/// without the dashes ("wind", "fetch-km", "resolution", "tiles"), with its value and its range.
void validate(const SeaSettings& settings);

/// "breeze" is the default settings, and "classic" the scene of NVIDIA's oceanFFT sample.
std::span<const std::string_view> preset_names();
/// Throws an Error that lists the names if there is no such preset.
SeaSettings preset(std::string_view name);

/// Significant wave height of the whole spectrum in metres, whatever the grids resolve of it. For a
/// measured sea it is that of the bands, without the tail.
double spectrum_height(const SeaSettings& settings);

}  // namespace spindrift
