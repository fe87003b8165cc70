#include "demos/ocean/surveys.hpp"

#include <glm/common.hpp>

#include <cmath>
#include <utility>

namespace spindrift::demo {

void FleetSurveyor::update(Fleet& fleet, LiveOcean& live, double seconds, bool wait) {
  constexpr std::size_t most_in_flight = 4;
  if ((asked_at_ != seconds || asked_about_ != live.settings()) &&
      readings_.size() < most_in_flight) {
    std::vector<Place> places;
    for (const glm::dvec2 probe : fleet.probes(seconds)) {
      places.push_back({probe.x, probe.y});
    }
    readings_.push_back(live.gauge().ask(places, seconds));
    asked_at_ = seconds;
    asked_about_ = live.settings();
  }
  for (; !readings_.empty() && (wait || readings_.front().ready()); readings_.pop_front()) {
    Survey survey{readings_.front().seconds(), {}};
    for (const Water& water : readings_.front().water()) {
      survey.water.push_back(
          {water.height, {water.velocity[0], water.velocity[1], water.velocity[2]}});
    }
    fleet.take(std::move(survey));
  }
}

void WaterPicker::aim(const glm::dvec3& origin, const glm::dvec3& direction) {
  ray_ = {origin, direction};
}

std::optional<glm::dvec3> WaterPicker::update(LiveOcean& live, double seconds, bool wait) {
  if (const std::optional<Ray> ray = std::exchange(ray_, std::nullopt)) {
    constexpr int count = 256;
    constexpr double reach = 600;
    points_.clear();
    std::vector<Place> places;
    for (int i = 0; i <= count; ++i) {  // Closer together near the eye.
      const glm::dvec3& point = points_.emplace_back(
          ray->origin + reach * std::pow(static_cast<double>(i) / count, 2) * ray->direction);
      places.push_back({point.x, point.z});
    }
    reading_ = live.gauge().ask(places, seconds);
  }
  if (!reading_ || !(wait || reading_->ready())) {
    return std::nullopt;
  }
  const Reading reading = std::move(*reading_);
  reading_.reset();
  const std::span<const Water> water = reading.water();
  for (std::size_t i = 1; i < water.size(); ++i) {
    const double before = points_[i - 1].y - water[i - 1].height;
    const double after = points_[i].y - water[i].height;
    if ((before > 0) != (after > 0)) {
      return glm::mix(points_[i - 1], points_[i], before / (before - after));
    }
  }
  return std::nullopt;
}

}  // namespace spindrift::demo
