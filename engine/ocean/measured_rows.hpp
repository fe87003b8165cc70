#pragma once

#include <span>
#include <vector>

#include "engine/ocean/kernels/waves.hpp"
#include "spindrift/sea_settings.hpp"

// Tables for Measured.

namespace spindrift::ocean {

/// From valid settings with `measured` bands. Each band reaches half way to its neighbours.
std::vector<MeasuredRow> measured_rows(const SeaSettings& settings);

/// The user's own amplitudes, gathered by frequency and direction. It has no tail.
std::vector<MeasuredRow> gathered_rows(const WaveSource& source, int cascades);

/// Of the rows, without their tail.
double variance_of(std::span<const MeasuredRow> rows);

/// The wind in m/s that keeps the shortest of the measured waves as high as they are.
double implied_wind(std::span<const MeasuredBand> bands);

}  // namespace spindrift::ocean
