#pragma once

#include <vector>

#include "engine/ocean/kernels/waves.hpp"
#include "spindrift/sea_settings.hpp"

// Tables for Measured.

namespace spindrift::ocean {

struct MeasuredSea {
  std::vector<MeasuredRow> rows;
  double variance = 0;    ///< Without the tail.
  double wind_speed = 0;  ///< In m/s: what keeps the shortest measured waves as high as they are.
};

/// From valid settings with a buoy's bands or a directional spectrum. Each band reaches half way to
/// its neighbours.
MeasuredSea measured_sea(const SeaSettings& settings);

/// The waves of given amplitudes or of a regular sea, gathered by frequency and direction. It has
/// no tail.
std::vector<MeasuredRow> gathered_rows(const WaveSource& source, int cascades);

}  // namespace spindrift::ocean
