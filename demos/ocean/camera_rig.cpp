#include "demos/ocean/camera_rig.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace spindrift::demo {
namespace {

constexpr double field_of_view = glm::radians(50.0);  // Top to bottom.

}  // namespace

void CameraRig::look_from(const std::optional<Viewpoint>& eye) {
  if (!orbiting_) {
    eye_ = eye.value_or(usual_eye);
    rides_above_waves_ = !eye;
  }
}

void CameraRig::set_orbiting(bool orbiting) {
  if (orbiting != orbiting_) {
    orbiting_ = orbiting;
    subject_.reset();
  }
}

void CameraRig::handle(const Input& input, double step) {
  turn(eye_, 0.15 * (input.left_drag + input.right_drag));
  step = std::min(step, 0.25);
  if (orbiting_) {
    turn(eye_, {0, 40 * step * input.move.y});
    distance_ = std::clamp(distance_ * std::pow(1.15, -input.scroll), 7.0, 1000.0);
  } else {
    fly(input, step);
  }
}

void CameraRig::fly(const Input& input, double step) {
  // Speed grows with height, so that the picture moves at one pace from any height.
  const double metres = step * (std::abs(eye_.y) + 4) * (input.hurry ? 6 : 1.5);
  const glm::dvec3 forward(std::cos(glm::radians(eye_.yaw)), 0, std::sin(glm::radians(eye_.yaw)));
  const glm::dvec3 right(-forward.z, 0, forward.x);
  const double rise = (metres * input.move.y) +
                      (std::max(std::abs(eye_.y), 2.0) * (std::pow(1.15, input.scroll) - 1));
  move_to(eye_, position_of(eye_) + metres * (input.move.x * right + input.move.z * forward) +
                    glm::dvec3(0, rise, 0));
  rides_above_waves_ = rides_above_waves_ && rise >= 0;
}

void CameraRig::clear_waves(double wave_height) {
  wave_height_ = wave_height;
  if (rides_above_waves_ && !orbiting_) {
    // Hardly a crest stands higher above the mean than the significant wave height.
    move_to(eye_, {eye_.x, std::max(eye_.y, wave_height + 0.5), eye_.z});
  }
}

void CameraRig::follow(const glm::dvec3& subject, double heading, double step) {
  if (!orbiting_) {
    return;
  }
  if (!subject_) {  // From the starboard quarter, with the wake in view.
    subject_ = {subject.y, heading};
    eye_.yaw = std::remainder(heading - 35, 360);
    eye_.pitch = -17;
    distance_ = 24 + (2 * std::min(wave_height_, 30.0));
  }
  const double swing = std::remainder(heading - subject_->heading, 360) * -std::expm1(-step / 1.5);
  subject_->heading += swing;
  subject_->height += (subject.y - subject_->height) * -std::expm1(-step / 0.7);
  turn(eye_, {swing, 0});
  move_to(eye_,
          glm::dvec3(subject.x, subject_->height + 1.5, subject.z) - distance_ * ray({0, 0}, 1));
}

Camera CameraRig::camera(double aspect) const {
  const double near = std::max(0.1, 0.02 * eye_.y);
  const glm::mat4 view(glm::dmat4(rotation_of(eye_)));
  const glm::mat4 projection(glm::infinitePerspective(field_of_view, aspect, near));
  Camera camera{.position{eye_.x, eye_.y, eye_.z}};
  std::copy_n(glm::value_ptr(view), camera.view.size(), camera.view.begin());
  std::copy_n(glm::value_ptr(projection), camera.projection.size(), camera.projection.begin());
  return camera;
}

glm::dvec3 CameraRig::ray(glm::dvec2 point, double aspect) const {
  const glm::dvec2 aside = std::tan(field_of_view / 2) * glm::dvec2(aspect, 1) * point;
  return glm::normalize(glm::dvec3(aside, -1) * rotation_of(eye_));
}

}  // namespace spindrift::demo
