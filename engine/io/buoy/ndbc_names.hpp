#pragma once

#include <filesystem>
#include <optional>

#include "engine/io/buoy/ndbc_table.hpp"

namespace spindrift::io {

/// What a file holds by its name. Unset if the name is not one of NDBC's.
std::optional<Quantity> quantity_by_name(const std::filesystem::path& file);

/// The file beside `file` that holds another quantity of the same records, gzipped or not, whether
/// it exists or not. Only for a name that quantity_by_name() knows.
std::filesystem::path companion(const std::filesystem::path& file, Quantity quantity);

}  // namespace spindrift::io
