#include "spindrift/sea_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "engine/ocean/tiles.hpp"
#include "spindrift/error.hpp"

namespace spindrift {
namespace {

void validate_tiles(const std::vector<double>& tiles) {
  if (static_cast<double>(tiles.size()) > limits::cascades.high) {
    throw Error(ErrorKind::invalid_input, fmt::format("tiles has {} lengths.", tiles.size()),
                fmt::format("Give {} to {}.", limits::cascades.low, limits::cascades.high));
  }
  for (const double side : tiles) {
    require_in_range("tiles", side, limits::tile, "m");
    if (std::ranges::count(tiles, side) > 1) {
      throw Error(ErrorKind::invalid_input, fmt::format("tiles has {} m twice.", side),
                  "Give each cascade a length of its own.");
    }
  }
}

void validate_amplitudes(const SeaSettings& settings) {
  const std::size_t side = settings.resolution;
  const std::size_t count = cascade_count(settings) * side * side;
  if (settings.amplitudes->size() != count) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("amplitudes has {} values.", settings.amplitudes->size()),
                fmt::format("Give {0} x {0} for each tile: {1} in all.", side, count));
  }
  for (const std::complex<float> value : *settings.amplitudes) {
    require_in_range("amplitudes", value.real(), limits::amplitude, "m");
    require_in_range("amplitudes", value.imag(), limits::amplitude, "m");
  }
}

template <class Frequencies>
void validate_frequencies(std::string_view name, const Frequencies& frequencies) {
  const std::string each = fmt::format("{} frequency", name);
  double last = 0;
  for (const double hertz : frequencies) {
    require_in_range(each, hertz, limits::band_hertz, "Hz");
    if (static_cast<float>(hertz) <= static_cast<float>(last)) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("{} has {} Hz after {} Hz.", name, hertz, last),
                  "Give the bands by rising frequency, each once.");
    }
    last = hertz;
  }
}

void validate_measured(const std::vector<MeasuredBand>& bands) {
  if (!limits::bands.contains(static_cast<double>(bands.size()))) {
    throw Error(ErrorKind::invalid_input, fmt::format("measured has {} bands.", bands.size()),
                fmt::format("Give {} to {}.", limits::bands.low, limits::bands.high));
  }
  validate_frequencies("measured", std::views::transform(bands, &MeasuredBand::hertz));
  for (const MeasuredBand& band : bands) {
    require_in_range("measured density", band.density, limits::band_density, "m^2/Hz");
    const BandDirections directions = band.directions.value_or(BandDirections{});
    require_in_range("measured alpha1", directions.alpha1, limits::direction, "degrees");
    require_in_range("measured alpha2", directions.alpha2, limits::direction, "degrees");
    require_in_range("measured r1", directions.r1, {0, 1});
    require_in_range("measured r2", directions.r2, {0, 1});
  }
}

void validate_directional(const DirectionalSpectrum& table) {
  require_in_range("wave-spectrum's number of frequencies", static_cast<double>(table.hertz.size()),
                   limits::bands);
  require_in_range("wave-spectrum's number of directions",
                   static_cast<double>(table.degrees.size()), limits::table_directions);
  if (table.density.size() != table.hertz.size() * table.degrees.size()) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("wave-spectrum has {} densities.", table.density.size()),
                fmt::format("Give {} for each of its {} frequencies.", table.degrees.size(),
                            table.hertz.size()));
  }
  validate_frequencies("wave-spectrum", table.hertz);
  for (const double degrees : table.degrees) {
    require_in_range("wave-spectrum direction", degrees, limits::direction, "degrees");
    if (std::ranges::count(table.degrees, 0.0, [&](double other) {
          return std::remainder(other - degrees, 360);
        }) > 1) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("wave-spectrum has the direction {} twice.", degrees),
                  "Give each direction once; 0 and 360 are the same.");
    }
  }
  for (const double density : table.density) {
    require_in_range("wave-spectrum density", density, limits::band_density, "m^2/Hz/degree");
  }
}

void validate_height_and_period(const SeaSettings& settings) {
  require_in_range("hs", settings.hs.value_or(limits::hs.low), limits::hs, "m");
  require_in_range("tp", settings.tp.value_or(limits::tp.low), limits::tp, "s");
  require_in_range("gamma", settings.gamma, limits::gamma);
  const bool regular = settings.spectrum == Spectrum::regular;
  if ((regular || settings.hs || settings.tp) && !(settings.hs && settings.tp)) {
    throw Error(ErrorKind::invalid_input, fmt::format("{} is missing.", settings.hs ? "tp" : "hs"),
                fmt::format("Give {} both its height and its period, as in --hs 2 --tp 8.",
                            regular ? "a regular wave" : "the sea"));
  }
  if (settings.hs && settings.spectrum == Spectrum::phillips) {
    throw Error(ErrorKind::invalid_input, "hs and tp cannot be given with the spectrum phillips.",
                "Choose jonswap, pm or regular, or leave them out.");
  }
}

}  // namespace

bool has_automatic_tiles(const SeaSettings& settings) {
  return !settings.amplitudes &&
         (settings.tiles.empty() || settings.tiles == settings.chosen_tiles);
}

int cascade_count(const SeaSettings& settings) {
  if (has_automatic_tiles(settings) && ocean::is_regular(settings)) {
    return 1;
  }
  return has_automatic_tiles(settings) || settings.tiles.empty()
             ? ocean::automatic_cascades
             : static_cast<int>(settings.tiles.size());
}

void validate(const SeaSettings& settings) {
  validate_height_and_period(settings);
  require_in_range("wind", settings.wind_speed, limits::wind_speed, "m/s");
  require_in_range("direction", settings.direction, limits::direction, "degrees");
  require_in_range("fetch-km", settings.fetch_km, limits::fetch_km, "km");
  require_in_range("phillips-constant", settings.phillips_constant, limits::phillips_constant);
  require_in_range("depth", settings.depth.value_or(limits::depth.high), limits::depth, "m");
  require_in_range("swell-height", settings.swell_height, limits::swell_height, "m");
  require_in_range("swell-period", settings.swell_period, limits::swell_period, "s");
  require_in_range("swell-direction", settings.swell_direction, limits::direction, "degrees");
  require_in_range("loop", settings.loop.value_or(limits::loop.high), limits::loop, "s");
  require_in_range("chop", settings.chop, limits::chop);
  require_in_range("foam", settings.foam, limits::foam);
  if (!limits::resolution.contains(settings.resolution) ||
      !std::has_single_bit(static_cast<unsigned>(settings.resolution))) {
    throw Error(ErrorKind::invalid_input,
                fmt::format("resolution cannot be {}.", settings.resolution),
                fmt::format("Give a power of two from {} to {}.", limits::resolution.low,
                            limits::resolution.high));
  }
  validate_tiles(settings.tiles);
  if (settings.amplitudes) {
    validate_amplitudes(settings);
  }
  if (settings.measured) {
    validate_measured(*settings.measured);
  }
  if (settings.directional) {
    validate_directional(*settings.directional);
  }
  if (settings.amplitudes && (settings.measured || settings.directional)) {
    throw Error(ErrorKind::invalid_input, "amplitudes and a measured sea were both given.",
                "Give one of them.");
  }
  if (settings.measured && settings.directional) {
    throw Error(ErrorKind::invalid_input, "wave-spectrum and a buoy's bands were both given.",
                "Give one of them.");
  }
}

}  // namespace spindrift
