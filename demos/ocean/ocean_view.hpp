#pragma once

#include <memory>

#include "demos/ocean/open_sea_scene.hpp"
#include "demos/sea/sea_flags.hpp"
#include "demos/view/view.hpp"

namespace spindrift::demo {

struct OceanViewOptions {
  SeaChoice sea;
  OpenSeaOptions open_sea;
  /// Measures the wave height for the stats, even while no panel shows it.
  bool always_measure = false;
};

std::unique_ptr<View> make_ocean_view(const EngineOptions& engine, const OceanViewOptions& options);

}  // namespace spindrift::demo
