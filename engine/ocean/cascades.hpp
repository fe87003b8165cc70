#pragma once

#include "engine/ocean/kernels/waves.hpp"
#include "spindrift/sea_settings.hpp"

// From valid settings to the constants that the kernels take.

namespace spindrift::ocean {

/// Its `given` is null: the caller knows where the amplitudes are on the device.
WaveSource wave_source(const SeaSettings& settings);

/// The root mean square of a cascade's wave numbers, weighted by variance, in its own steps.
double typical_wave_number(const SeaSettings& settings, const WaveSource& source, int cascade);

}  // namespace spindrift::ocean
