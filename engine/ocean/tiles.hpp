#pragma once

#include <vector>

#include "engine/ocean/sea_state.hpp"

namespace spindrift::ocean {

inline constexpr int automatic_cascades = 4;

/// The tiles of a sea, and how its waves are shared among them.
struct Tiling {
  std::vector<double> sides;
  std::vector<Cascade> cascades;
  Crossfade crossfade{};
  RegularWave regular{};
};

/// The user's own tiles, or those that suit the waves and the resolution.
Tiling tiling_of(const SeaSettings& settings, const SeaState& state);

}  // namespace spindrift::ocean
