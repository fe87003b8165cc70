#include "demos/bodies/floating_body.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace spindrift::demo {
namespace {

constexpr glm::dvec3 up{0, 1, 0};
/// In 1/s. With more resistance than this, a step would overshoot the water's own speed.
constexpr double most_resistance = 8;

double submerged_share(double depth_of_centre, const Float& part) {
  return std::clamp(0.5 + (depth_of_centre / part.height), 0.0, 1.0);
}

glm::dquat heading_to(double degrees) { return glm::angleAxis(-glm::radians(degrees), up); }

glm::dquat turned(const glm::dquat& attitude, const glm::dvec3& radians) {
  return glm::normalize(glm::dquat(1, radians / 2.0) * attitude);
}

Flow mean_of(std::span<const Flow> water) {
  const auto count = static_cast<double>(water.size());
  Flow mean;
  for (const Flow& flow : water) {
    mean.height += flow.height / count;
    mean.velocity += flow.velocity / count;
  }
  return mean;
}

}  // namespace

BodyDesign trimmed(BodyDesign design) {
  design.mass = 0;
  glm::dvec3 moment(0);
  for (const Float& part : design.floats) {
    const double mass =
        sea_density * part.area * part.height * submerged_share(-part.centre.y, part);
    design.mass += mass;
    moment += mass * part.centre;
  }
  design.centre_of_mass = {moment.x / design.mass, design.centre_of_mass.y, moment.z / design.mass};
  return design;
}

FloatingBody::FloatingBody(BodyDesign design, glm::dvec2 place, double heading, double speed)
    : design_(std::move(design)),
      attitude_(heading_to(heading)),
      centre_(glm::dvec3(place.x, 0, place.y) + attitude_ * design_.centre_of_mass),
      velocity_(attitude_ * glm::dvec3(speed, 0, 0)) {}

glm::dvec3 FloatingBody::arm(const glm::dvec3& point) const {
  return attitude_ * (point - design_.centre_of_mass);
}

glm::dvec3 FloatingBody::velocity_at(const glm::dvec3& point) const {
  return velocity_ + glm::cross(spin_, arm(point));
}

void FloatingBody::push(const glm::dvec3& force, const glm::dvec3& point) {
  force_ += force;
  torque_ += glm::cross(arm(point), force);
}

void FloatingBody::step(std::span<const Flow> water) {
  const glm::dquat to_body = glm::conjugate(attitude_);
  const double uprightness = (attitude_ * up).y;
  wetness_ = 0;
  for (std::size_t i = 0; i < water.size(); ++i) {
    const Float& part = design_.floats[i];
    const double share = submerged_share(water[i].height - (centre_ + arm(part.centre)).y, part);
    const double displaced = sea_density * part.area * part.height * share;
    const glm::dvec3 wet_centre = part.centre - up * (uprightness * (1 - share) * part.height / 2);
    const glm::dvec3 current = to_body * (water[i].velocity - velocity_at(wet_centre));
    const glm::dvec3 resistance =
        glm::min(design_.damping + design_.drag * glm::abs(current), most_resistance);
    // The pressure that holds the water up also accelerates it, and does the same to what takes its
    // place (Froude and Krylov). So a crest lifts less than a trough.
    const glm::dvec3 lift = gravity * up + water[i].acceleration;
    push(displaced * (lift + attitude_ * (resistance * current)), wet_centre);
    wetness_ += displaced / design_.mass;
  }
  // Speeds first and then places, which keeps an oscillation from growing. The gyroscopic term is
  // left out: these bodies turn slowly.
  const glm::dvec3 inertia = design_.mass * design_.gyration * design_.gyration;
  velocity_ += step_seconds * (force_ / design_.mass - gravity * up);
  spin_ += step_seconds * (attitude_ * (to_body * torque_ / inertia));
  centre_ += step_seconds * velocity_;
  attitude_ = turned(attitude_, step_seconds * spin_);
  force_ = torque_ = glm::dvec3(0);
}

void FloatingBody::settle(std::span<const Flow> water) {
  const glm::dvec3 place = centre_;
  const glm::dvec3 way = velocity_;
  const double course = heading();
  const Flow mean = mean_of(water);
  std::vector<Flow> frozen;
  for (const Flow& flow : water) {
    frozen.push_back({flow.height});
  }
  centre_.y = mean.height + design_.centre_of_mass.y;
  attitude_ = heading_to(course);
  velocity_ = spin_ = glm::dvec3(0);
  for (int i = 0; i < 4 / step_seconds; ++i) {
    step(frozen);
  }
  centre_ = {place.x, centre_.y, place.z};
  attitude_ = heading_to(course - heading()) * attitude_;
  velocity_ = {way.x, mean.velocity.y, way.z};
  spin_ = glm::dvec3(0);
}

bool FloatingBody::is_stranded(std::span<const Flow> water) const {
  return std::abs(mean_of(water).height - centre_.y) > 12;
}

Pose FloatingBody::pose(double seconds_ahead) const {
  const glm::dquat attitude = turned(attitude_, seconds_ahead * spin_);
  return {centre_ + seconds_ahead * velocity_ - attitude * design_.centre_of_mass, attitude};
}

double FloatingBody::heading() const {
  const glm::dvec3 forward = attitude_ * glm::dvec3(1, 0, 0);
  return glm::degrees(std::atan2(forward.z, forward.x));
}

}  // namespace spindrift::demo
