#pragma once

#include <optional>

#include "demos/ocean/camera.hpp"
#include "demos/view/input.hpp"
#include "spindrift/renderer.hpp"

namespace spindrift::demo {

/// It faces the default waves, with the sun ahead and to the right.
inline constexpr Viewpoint usual_eye{0, 4.5, 0, -160, -8};

/// The open sea's camera. It flies freely, or goes round a subject and turns with it.
class CameraRig {
 public:
  /// Unset: the usual view, which rises to stay above the waves until the user takes it down.
  void look_from(const std::optional<Viewpoint>& eye);
  void set_orbiting(bool orbiting);

  void handle(const Input& input, double step);
  void clear_waves(double wave_height);
  /// In orbit, moves with the subject, which has gone on for `step` seconds.
  void follow(const glm::dvec3& subject, double heading, double step);

  [[nodiscard]] bool orbiting() const { return orbiting_; }
  [[nodiscard]] const Viewpoint& eye() const { return eye_; }
  [[nodiscard]] Camera camera(double aspect) const;
  /// The direction of a point of the picture, which goes from (-1, -1) to (1, 1).
  [[nodiscard]] glm::dvec3 ray(glm::dvec2 point, double aspect) const;

 private:
  /// The subject's height and heading, smoothed so that waves do not shake the view.
  struct Smoothed {
    double height;
    double heading;
  };

  void fly(const Input& input, double step);

  Viewpoint eye_;
  bool rides_above_waves_ = false;
  bool orbiting_ = false;
  double distance_ = 0;
  double wave_height_ = 0;
  std::optional<Smoothed> subject_;
};

}  // namespace spindrift::demo
