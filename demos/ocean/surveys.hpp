#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "demos/bodies/fleet.hpp"
#include "demos/ocean/live_ocean.hpp"

// Questions to the gauge, whose answers come in a later frame. Only a scripted run waits for them,
// so that it is the same every time.
namespace spindrift::demo {

/// Keeps a fleet told of the water under it.
class FleetSurveyor {
 public:
  void update(Fleet& fleet, LiveOcean& live, double seconds, bool wait);

 private:
  std::deque<Reading> readings_;
  std::optional<double> asked_at_;
  SeaSettings asked_about_;
};

/// Finds where a ray first meets the waves.
class WaterPicker {
 public:
  /// `direction` has length 1. It replaces a ray that is not answered yet.
  void aim(const glm::dvec3& origin, const glm::dvec3& direction);
  /// Returns a point once for each ray that meets the water within reach.
  [[nodiscard]] std::optional<glm::dvec3> update(LiveOcean& live, double seconds, bool wait);

 private:
  struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;
  };

  std::optional<Ray> ray_;
  std::vector<glm::dvec3> points_;
  std::optional<Reading> reading_;
};

}  // namespace spindrift::demo
