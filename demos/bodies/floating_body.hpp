#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <span>
#include <vector>

// A body's axes are x forward, y up and z to starboard. Units are metres, kilograms and seconds.
namespace spindrift::demo {

inline constexpr double sea_density = 1025;
inline constexpr double gravity = 9.81;

/// An upright block of a body that displaces water.
struct Float {
  glm::dvec3 centre;
  double area;
  double height;
};

struct BodyDesign {
  std::vector<Float> floats{};
  double mass = 0;
  glm::dvec3 centre_of_mass{0};
  glm::dvec3 gyration{1};  ///< The radius of gyration about each axis.
  /// Along each axis, a kilogram of displaced water resists a speed v with (damping + drag v) v.
  glm::dvec3 damping{1};
  glm::dvec3 drag{0};
};

/// Gives it the mass, and puts its centre where, it floats level with its origin at the surface.
/// The centre's height stays.
BodyDesign trimmed(BodyDesign design);

/// The water above one float.
struct Flow {
  double height = 0;
  glm::dvec3 velocity{0};
  glm::dvec3 acceleration{0};  ///< A Fleet finds it from its surveys, and ignores theirs.
};

struct Pose {
  glm::dvec3 position;  ///< Of the body's origin.
  glm::dquat attitude;
};

/// A rigid body that buoyancy and drag act on at each of its floats.
class FloatingBody {
 public:
  static constexpr double step_seconds = 1.0 / 120;

  /// `heading` is in degrees: 0 is +x and 90 is +z. `speed` is along it.
  FloatingBody(BodyDesign design, glm::dvec2 place, double heading, double speed = 0);

  /// Adds a force for the next step, in the world's axes, at a point of the body.
  void push(const glm::dvec3& force, const glm::dvec3& point);
  /// `water` has an element for each float, here and below.
  void step(std::span<const Flow> water);
  /// Lays it on the water as if it had long been there. Its place, heading and speed stay.
  void settle(std::span<const Flow> water);
  /// Whether the water has moved so far that it could not have followed.
  [[nodiscard]] bool is_stranded(std::span<const Flow> water) const;

  /// Where it will be after a short while, if nothing acts on it.
  [[nodiscard]] Pose pose(double seconds_ahead = 0) const;
  [[nodiscard]] double heading() const;
  [[nodiscard]] const glm::dvec3& velocity() const { return velocity_; }
  /// Of a point of the body, in the world's axes.
  [[nodiscard]] glm::dvec3 velocity_at(const glm::dvec3& point) const;
  /// The water that it displaced in the last step, as a share of its own mass.
  [[nodiscard]] double wetness() const { return wetness_; }
  [[nodiscard]] const BodyDesign& design() const { return design_; }

 private:
  /// From the centre of mass, in the world's axes.
  [[nodiscard]] glm::dvec3 arm(const glm::dvec3& point) const;

  BodyDesign design_;
  glm::dquat attitude_;
  glm::dvec3 centre_;
  glm::dvec3 velocity_;
  glm::dvec3 spin_{0};
  glm::dvec3 force_{0};
  glm::dvec3 torque_{0};
  double wetness_ = 1;
};

}  // namespace spindrift::demo
