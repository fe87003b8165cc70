#pragma once

#include "spindrift/range.hpp"

namespace spindrift {

/// A point of the world seen from above, in metres.
struct Place {
  double x = 0;
  double z = 0;

  bool operator==(const Place&) const = default;
};

/// A point in the water, in metres. y is up from the mean level.
struct WaterPoint {
  double x = 0;
  double y = 0;
  double z = 0;

  bool operator==(const WaterPoint&) const = default;
};

namespace limits {
inline constexpr Range place{-1e9, 1e9};
}  // namespace limits

}  // namespace spindrift
