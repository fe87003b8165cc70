#pragma once

#include <string_view>

#include "spindrift/scene.hpp"

namespace spindrift::demo {

inline std::string_view name_of(Spectrum spectrum) {
  return spectrum_names.at(static_cast<std::size_t>(spectrum));
}

inline std::string_view name_of(Spreading spreading) {
  return spreading_names.at(static_cast<std::size_t>(spreading));
}

}  // namespace spindrift::demo
