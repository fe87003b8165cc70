#pragma once

#include <cstdint>
#include <vector>

namespace spindrift::io {

/// Moves the data window of an encoded OpenEXR file of scan lines. OpenImageIO 2.5 refuses to write
/// one that starts below 0, as that of a render with overscan does.
void move_data_window(std::vector<unsigned char>& exr, std::int32_t x, std::int32_t y);

}  // namespace spindrift::io
