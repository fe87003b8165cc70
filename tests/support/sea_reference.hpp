#pragma once

#include <complex>
#include <span>
#include <vector>

#include "spindrift/sea_settings.hpp"

// The sea from its textbook formulas in double precision. It shares no code with the product.

namespace spindrift::test {

/// The largest relative L2 error of any field in any cascade. `fields` is as Sea::read() gives it
/// and `amplitudes` as Sea::amplitudes() does. Small grids are summed directly, others by FFTW.
double worst_field_error(std::span<const float> fields, const SeaSettings& settings,
                         std::span<const std::complex<float>> amplitudes, double seconds);

/// The wind sea's variance in a cell of a tile, from its density at (i, j), whatever band the tile
/// has.
double cell_variance(const SeaSettings& settings, double side, double i, double j);

/// Settings whose amplitudes are seeded noise in every bin, DC and the Nyquist lines too.
SeaSettings white_sea(int resolution, std::vector<double> tiles, unsigned seed);

}  // namespace spindrift::test
