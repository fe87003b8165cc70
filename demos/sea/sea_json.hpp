#pragma once

#include <nlohmann/json.hpp>

#include "demos/sea/spectrum_names.hpp"
#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// The settings, under the names of their flags.
inline nlohmann::json settings_json(const SeaSettings& settings) {
  return {{"spectrum", name_of(settings.spectrum)},
          {"wind", settings.wind_speed},
          {"fetch-km", settings.fetch_km},
          {"direction", settings.direction},
          {"chop", settings.chop},
          {"seed", settings.seed},
          {"resolution", settings.resolution},
          {"tiles", settings.tiles}};
}

}  // namespace spindrift::demo
