#pragma once

#include <array>
#include <string_view>

#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// As flags and files spell them, in the order of the enums.
inline constexpr std::array<std::string_view, 4> spectrum_names{"phillips", "pm", "jonswap", "tma"};
inline constexpr std::array<std::string_view, 4> spreading_names{"cos2", "mitsuyasu", "hasselmann",
                                                                 "donelan"};

inline std::string_view name_of(Spectrum spectrum) {
  return spectrum_names.at(static_cast<std::size_t>(spectrum));
}

inline std::string_view name_of(Spreading spreading) {
  return spreading_names.at(static_cast<std::size_t>(spreading));
}

}  // namespace spindrift::demo
