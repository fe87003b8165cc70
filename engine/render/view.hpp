#pragma once

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <array>

#include "spindrift/renderer.hpp"

namespace spindrift::render {

/// A host's camera in the renderer's terms. Points are in metres from the eye, on the world's axes,
/// which keeps floats exact far from the origin. Depth is `near` over the distance ahead.
struct View {
  /// Close enough for a swimmer, and far enough for the waterline to cross the picture slowly.
  static constexpr float near = 0.2F;

  /// Throws an Error of kind invalid_input unless the camera is a finite perspective.
  explicit View(const Camera& camera);

  /// Whether any of an upright box, or of a ball, may be in the picture.
  [[nodiscard]] bool sees(glm::dvec3 centre, glm::dvec3 half_sides) const;
  [[nodiscard]] bool sees(glm::dvec3 centre, double radius) const;

  glm::dvec3 eye{};
  glm::dmat4 to_clip{};
  /// Takes (x, y, 1), with x and y from -1 to 1, to the point that is one metre ahead.
  glm::dmat3 to_ray{};
  /// Dotted with (x, y, 1, our depth), it gives the host's.
  glm::dvec4 host_depth{};
  bool mirrored = false;
  std::array<glm::dvec3, 4> sides{};  ///< Unit normals, pointing in.
};

}  // namespace spindrift::render
