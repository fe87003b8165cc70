#pragma once

#include <array>
#include <string_view>

#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// As flags and files spell them, in the order of the enum.
inline constexpr std::array<std::string_view, 2> spectrum_names{"phillips", "jonswap"};

inline std::string_view name_of(Spectrum spectrum) {
  return spectrum_names.at(static_cast<std::size_t>(spectrum));
}

}  // namespace spindrift::demo
