#pragma once

#include "engine/ocean/model.hpp"

namespace spindrift::ocean {

/// Foam fades from 1 to 0 in this many seconds, at a steady rate.
inline constexpr double foam_memory = 4;

/// Where a cascade's Jacobian J is under `threshold`, it makes foam of (threshold - J) / `width`,
/// at most 1.
struct Breaking {
  double threshold;
  double width;
};

/// Chosen so that the mean of the foam, summed over cascades, is the share of the sea that is white
/// in this wind. A fixed threshold would not do: short waves are as steep in a breeze as in a
/// storm.
Breaking breaking_of(const Model& model, int cascade);

}  // namespace spindrift::ocean
