#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "spindrift/sea_settings.hpp"

namespace spindrift::demo {

/// Metres and degrees, in doubles, so that it moves smoothly far from the origin.
struct Camera {
  static constexpr Range distance_range{-1e7, 1e7};
  static constexpr Range height_range{0.1, 20'000};
  static constexpr Range pitch_range{-90, 90};

  glm::dvec3 position{0};
  double yaw = 0;    ///< 0 looks along +x, 90 along +z.
  double pitch = 0;  ///< Up is positive.

  /// From the world's axes to the eye's: x right, y up, looking along -z.
  [[nodiscard]] glm::dmat3 rotation() const;
  /// Turns right and down by these angles.
  void turn(glm::dvec2 degrees);
};

}  // namespace spindrift::demo
