#pragma once

#include <optional>
#include <vector>

namespace spindrift::io {

/// A gAMA chunk holds this over the gamma.
inline constexpr float png_gamma_unit = 100'000;

/// Makes an encoded PNG state this gamma or none, and no named colour space. Each version of
/// OpenImageIO has other names for a gamma, and some call a picture sRGB unless told otherwise.
void set_png_curve(std::vector<unsigned char>& png, std::optional<float> gamma);

}  // namespace spindrift::io
