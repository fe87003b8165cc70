#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "spindrift/scene.hpp"

namespace spindrift::demo {

inline glm::dvec3 position_of(const Viewpoint& eye) { return {eye.x, eye.y, eye.z}; }
/// Keeps within the limits of a scene file, so that any view can be saved.
void move_to(Viewpoint& eye, const glm::dvec3& position);
/// From the world's axes to the eye's: x right, y up, looking along -z.
glm::dmat3 rotation_of(const Viewpoint& eye);
/// Turns right and down by these angles.
void turn(Viewpoint& eye, glm::dvec2 degrees);

}  // namespace spindrift::demo
