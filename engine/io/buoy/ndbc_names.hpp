#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "engine/io/buoy/ndbc_table.hpp"

namespace spindrift::io {

inline constexpr std::array direction_quantities{Quantity::alpha1, Quantity::alpha2, Quantity::r1,
                                                 Quantity::r2};
using DirectionFiles = std::array<std::filesystem::path, direction_quantities.size()>;

/// Where the four direction files of a density file are, or would be: beside it, or else beside a
/// file that it links to. They may differ from it in case and in being gzipped. Unset if no name on
/// the way is one of NDBC's. Throws if the file is itself named as one of directions.
std::optional<DirectionFiles> find_direction_files(const std::filesystem::path& density_file);

}  // namespace spindrift::io
