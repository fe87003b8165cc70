#include "demos/ocean/camera.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::demo {

glm::dmat3 Camera::rotation() const {
  const glm::dmat4 tilt = glm::rotate(glm::dmat4(1), glm::radians(-pitch), {1, 0, 0});
  return {glm::rotate(tilt, glm::radians(yaw + 90), {0, 1, 0})};
}

void Camera::turn(glm::dvec2 degrees) {
  yaw = std::remainder(yaw + degrees.x, 360);
  pitch = std::clamp(pitch - degrees.y, pitch_range.low, pitch_range.high);
}

}  // namespace spindrift::demo
