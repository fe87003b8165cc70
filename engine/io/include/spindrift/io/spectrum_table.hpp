#pragma once

#include <cstddef>
#include <filesystem>

#include "spindrift/sea_settings.hpp"

namespace spindrift::io {

inline constexpr std::size_t largest_spectrum_table = std::size_t{32} << 20;

/// Reads a directional spectrum from CSV, as pandas or a spreadsheet writes it. The first row has a
/// label and then the directions, and each other row a frequency and then its densities. A wrong
/// file is an Error of kind invalid_input that names it and the line.
DirectionalSpectrum read_spectrum_table(const std::filesystem::path& file);

}  // namespace spindrift::io
