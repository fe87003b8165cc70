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
  regular,            ///< One sine wave, given by `hs` and `tp`.
};

/// How a wind sea is shared among directions. `none` gives long crests, to the swell too.
enum class Spreading { cos2, mitsuyasu, hasselmann, donelan, none };

namespace limits {
inline constexpr Range hs{0, 50};
inline constexpr Range tp{0.2, 60};
inline constexpr Range gamma{1, 20};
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
inline constexpr Range table_directions{2, 1024};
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

/// A spectrum as a table of frequency and direction, as wave models give it.
struct DirectionalSpectrum {
  std::vector<double> hertz;  ///< Rising.
  /// Clockwise from north, where the waves come from. In any order, and each direction once.
  std::vector<double> degrees;
  std::vector<double> density;  ///< [frequency][direction], in m^2/Hz a degree.

  bool operator==(const DirectionalSpectrum&) const = default;
};

/// A sea, in metres and seconds. y is up, +x east and +z south.
struct SeaSettings {
  /// With no depth, TMA is JONSWAP.
  Spectrum spectrum = Spectrum::tma;
  /// The significant height at the given depth and the peak period, both or neither. They give a
  /// JONSWAP sea in place of wind and fetch. Of a regular wave, they are the height from crest to
  /// trough and the period.
  std::optional<double> hs{};
  std::optional<double> tp{};
  /// JONSWAP's peak enhancement.
  double gamma = 3.3;
  /// Metres a second, ten metres above the water.
  double wind_speed = 9;
  /// Where the waves go, in degrees: 0 is +x, 90 is +z.
  double direction = 30;
  /// How far the wind has blown over open water. JONSWAP and TMA only.
  double fetch_km = 100;
  /// Scales Phillips's variance. The default gives the height of a fully grown sea.
  double phillips_constant = 3.25e-3;
  Spreading spreading = Spreading::donelan;
  /// Unset: endless. Shallow water slows and shortens the waves of every spectrum, and holds a
  /// significant height of at most 0.6 times its depth.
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
  /// waves. Empty: four are chosen from the spectrum and the resolution, or one for a regular wave,
  /// and the settings() of a Sea, an Ocean or a SeaSpectrum give them.
  std::vector<double> tiles{};
  /// settings() repeats automatic tiles here. While `tiles` equals this they stay automatic, so
  /// that those settings can be edited and given to change().
  std::vector<double> chosen_tiles{};
  /// Your own h0 in place of a spectrum: [cascade][kz][kx] in FFT order, a square for each tile.
  /// It is used as it is, but for DC and the Nyquist lines. Shared, so that settings copy cheaply.
  std::shared_ptr<const std::vector<std::complex<float>>> amplitudes{};
  /// A buoy's record in place of wind and swell, by rising frequency. A modelled tail adds the
  /// waves that are too short for it.
  std::shared_ptr<const std::vector<MeasuredBand>> measured{};
  /// The same from a table.
  std::shared_ptr<const DirectionalSpectrum> directional{};
  /// How much of the sea is white, as a multiple of what this wind gives at sea. 0 is none, and
  /// saves the work.
  double foam = 1;

  bool operator==(const SeaSettings&) const = default;
};

/// Throws an Error of kind invalid_input that names the first wrong setting, as its flag is spelled
/// without the dashes ("wind", "fetch-km", "resolution", "tiles"), with its value and its range.
void validate(const SeaSettings& settings);

/// Whether the tiles follow the spectrum, rather than being the user's own.
bool has_automatic_tiles(const SeaSettings& settings);
/// The number of tiles, given or automatic: the layers that an Ocean's textures have.
int cascade_count(const SeaSettings& settings);

/// "breeze" is the default settings, and "classic" the scene of NVIDIA's oceanFFT sample.
std::span<const std::string_view> preset_names();
/// Throws an Error that lists the names if there is no such preset.
SeaSettings preset(std::string_view name);

/// Significant wave height of the whole spectrum in metres, whatever the grids resolve of it. For a
/// measured sea it is that of the bands, without the tail. A regular wave of height H has sqrt(2)
/// H.
double spectrum_height(const SeaSettings& settings);

}  // namespace spindrift
