#include "demos/ocean/camera.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

#include "demos/view/widgets.hpp"

namespace spindrift::demo {

void move_to(Viewpoint& eye, const glm::dvec3& position) {
  eye.x = within(position.x, limits::camera_distance);
  eye.y = within(position.y, limits::eye_height);
  eye.z = within(position.z, limits::camera_distance);
}

glm::dmat3 rotation_of(const Viewpoint& eye) {
  const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), glm::radians(-eye.pitch), {1, 0, 0});
  return {glm::rotate(tilt, glm::radians(eye.yaw + 90), {0, 1, 0})};
}

void turn(Viewpoint& eye, glm::dvec2 degrees) {
  eye.yaw = std::remainder(eye.yaw + degrees.x, 360);
  eye.pitch = within(eye.pitch - degrees.y, limits::camera_pitch);
}

}  // namespace spindrift::demo
