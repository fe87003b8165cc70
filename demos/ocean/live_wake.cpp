#include "demos/ocean/live_wake.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace spindrift::demo {
namespace {

constexpr double lifetime = 20;

/// The boat floats on the water that is drawn, its own hollow included. So it presses only when it
/// is under way, where a real hull squats too, and at rest it lies in no dent.
std::optional<Hull> hull_of(const Fleet& fleet, double step) {
  const FloatingBody& body = fleet.boat();
  const glm::dvec3 velocity = body.velocity();
  const glm::dvec3 forward = body.pose().attitude * glm::dvec3(1, 0, 0);
  const double pace = std::min(std::abs(glm::dot(velocity, forward)) / boat::top_speed, 1.0);
  if (fleet.at_anchor() || pace < 0.12) {  // Waves alone move it as fast.
    return std::nullopt;
  }
  const double effort = std::min((pace - 0.12) / 0.5, 1.0);
  const glm::dvec3 place = fleet.pose_of(body).position + step * velocity;
  return Hull{.place{place.x, place.z},
              .heading = body.heading(),
              .velocity_x = velocity.x,
              .velocity_z = velocity.z,
              .length = boat::length,
              .beam = 1.15 * boat::beam,
              .draught = boat::draught * effort,
              .foam = 0.8 * effort};
}

}  // namespace

LiveWake::LiveWake(const Engine& engine, bool warm_up)
    : settings_{.side = is_modest(engine) ? 128.0 : 192.0,
                .resolution = is_modest(engine) ? 256 : 512,
                .lifetime = lifetime} {
  if (warm_up) {  // What it throws is thrown again when the wake is needed.
    warming_up_ = std::async(std::launch::async, [device = engine.device(), settings = settings_] {
      const Wake compiled(device, settings);
    });
  }
}

void LiveWake::splash(Place place, double radius) { splash_ = {place, radius}; }

Place LiveWake::centre_behind(const Hull& hull) const {
  const double behind = 0.2 * settings_.side / boat::top_speed;
  const auto lag = [&](double speed) {
    return behind * std::clamp(speed, -boat::top_speed, boat::top_speed);
  };
  return {hull.place.x - lag(hull.velocity_x), hull.place.z - lag(hull.velocity_z)};
}

/// For a boat that starts under way: the wake that it would have left on its way here.
void LiveWake::lay_track(Wake& wake, const Hull& hull) const {
  constexpr int track_seconds = 16;
  for (int left = track_seconds - 1; left >= 0; --left) {
    Hull then = hull;
    then.place = {hull.place.x - (left * hull.velocity_x), hull.place.z - (left * hull.velocity_z)};
    then.draught *= std::min((track_seconds - left) / 4.0, 1.0);
    wake.advance(1, centre_behind(hull), {&then, 1});
  }
}

void LiveWake::update(LiveOcean& live, double seconds, const Fleet* fleet) {
  const bool first = !seconds_;
  const double step = std::clamp(seconds - seconds_.value_or(seconds), 0.0, 2.0);
  seconds_ = seconds;
  const std::optional<Splash> splash = std::exchange(splash_, std::nullopt);
  const std::optional<Hull> hull = fleet != nullptr ? hull_of(*fleet, step) : std::nullopt;
  if (hull || splash) {
    stirred_at_ = seconds;
  }
  if (std::exchange(settings_.depth, live.settings().depth) != live.settings().depth ||
      seconds - stirred_at_ > 3 * lifetime) {
    wake_.reset();
  }
  if (hull) {
    centre_ = centre_behind(*hull);
  } else if (splash && (!wake_ || std::hypot(splash->place.x - centre_.x,
                                             splash->place.z - centre_.z) > settings_.side / 4)) {
    centre_ = splash->place;
  }
  if (!wake_ && (splash || (hull && !refused_))) {
    refused_ = true;
    wake_.emplace(live.engine(), settings_);
    refused_ = false;
  }
  if (!wake_) {
    return;
  }
  if (first && hull) {
    lay_track(*wake_, *hull);
  }
  if (splash) {
    wake_->splash(splash->place, splash->radius, -0.45 * splash->radius);
  }
  wake_->advance(step, centre_, hull ? std::span(&*hull, 1) : std::span<const Hull>());
  wake_->publish();
  live.gauge().add(*wake_);
}

}  // namespace spindrift::demo
