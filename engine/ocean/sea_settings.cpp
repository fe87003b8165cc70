#include "spindrift/sea_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "spindrift/error.hpp"

namespace spindrift {
namespace {

void validate_tiles(const std::vector<double>& tiles) {
  if (!limits::cascades.contains(static_cast<double>(tiles.size()))) {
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
  const std::size_t count = settings.tiles.size() * side * side;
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

void validate_measured(const std::vector<MeasuredBand>& bands) {
  if (!limits::bands.contains(static_cast<double>(bands.size()))) {
    throw Error(ErrorKind::invalid_input, fmt::format("measured has {} bands.", bands.size()),
                fmt::format("Give {} to {}.", limits::bands.low, limits::bands.high));
  }
  double last = 0;
  for (const MeasuredBand& band : bands) {
    require_in_range("measured frequency", band.hertz, limits::band_hertz, "Hz");
    require_in_range("measured density", band.density, limits::band_density, "m^2/Hz");
    if (static_cast<float>(band.hertz) <= static_cast<float>(last)) {
      throw Error(ErrorKind::invalid_input,
                  fmt::format("measured has {} Hz after {} Hz.", band.hertz, last),
                  "Give the bands by rising frequency, each once.");
    }
    last = band.hertz;
    const BandDirections directions = band.directions.value_or(BandDirections{});
    require_in_range("measured alpha1", directions.alpha1, limits::direction, "degrees");
    require_in_range("measured alpha2", directions.alpha2, limits::direction, "degrees");
    require_in_range("measured r1", directions.r1, {0, 1});
    require_in_range("measured r2", directions.r2, {0, 1});
  }
}

}  // namespace

void validate(const SeaSettings& settings) {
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
  if (settings.amplitudes && settings.measured) {
    throw Error(ErrorKind::invalid_input, "amplitudes and a measured sea were both given.",
                "Give one of them.");
  }
}

}  // namespace spindrift
