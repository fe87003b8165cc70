#pragma once

#include <nlohmann/json.hpp>

#include "demos/sea/spectrum_names.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// The settings, under the names of their flags.
inline nlohmann::json settings_json(const SeaSettings& settings) {
  const auto or_null = [](std::optional<double> value) {
    return value ? nlohmann::json(*value) : nlohmann::json();
  };
  return {{"spectrum", name_of(settings.spectrum)},
          {"wind", settings.wind_speed},
          {"fetch-km", settings.fetch_km},
          {"direction", settings.direction},
          {"spreading", name_of(settings.spreading)},
          {"depth", or_null(settings.depth)},
          {"swell-height", settings.swell_height},
          {"swell-period", settings.swell_period},
          {"swell-direction", settings.swell_direction},
          {"loop", or_null(settings.loop)},
          {"chop", settings.chop},
          {"seed", settings.seed},
          {"resolution", settings.resolution},
          {"tiles", settings.tiles}};
}

}  // namespace spindrift::demo
