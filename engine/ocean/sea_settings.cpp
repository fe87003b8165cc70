#include "spindrift/sea_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

#include "spindrift/error.hpp"

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 2> names{"breeze", "classic"};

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

SeaSettings classic() {
  constexpr double side = 100;
  // The sample's 1e-7 is half the variance of a cell, and ours is for a unit of wave number.
  constexpr double step = 2 * std::numbers::pi / side;
  return {.spectrum = Spectrum::phillips,
          .wind_speed = 100,
          .direction = 60,
          .phillips_constant = 2e-7 / (step * step),
          .chop = 0,
          .resolution = 256,
          .tiles = {side}};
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
}

std::span<const std::string_view> preset_names() { return names; }

SeaSettings preset(std::string_view name) {
  if (name == "breeze") {
    return {};
  }
  if (name == "classic") {
    return classic();
  }
  throw Error(ErrorKind::invalid_input, fmt::format("preset cannot be \"{}\".", name),
              fmt::format("Give one of: {}.", fmt::join(names, ", ")));
}

}  // namespace spindrift
