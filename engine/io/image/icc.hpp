#pragma once

#include <optional>
#include <string_view>

namespace spindrift::io {

/// Whether an ICC profile is whole, and is for grey or RGB pixels with this many colours.
bool profile_describes(std::string_view profile, int colours);

/// The exponent of a profile's curve, where that is a plain power.
std::optional<float> profile_gamma(std::string_view profile);

}  // namespace spindrift::io
