#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <numbers>

#include "spindrift/error.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 2> names{"breeze", "classic"};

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
