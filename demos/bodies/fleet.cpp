#include "demos/bodies/fleet.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace spindrift::demo {
namespace {

/// Of a longer pause between frames, only the end is simulated.
constexpr double longest_gap = 2;
/// No real water goes beyond these, and one that did would fling the bodies out of the world.
constexpr double highest_water = 10'000;
constexpr double fastest_water = 30;

glm::dvec3 level(const glm::dvec3& vector) { return {vector.x, 0, vector.z}; }

Fleet::Member moored(buoy::Kind kind, glm::dvec2 place, double heading) {
  return {kind, FloatingBody(buoy::design(), place, heading), place};
}

/// A slack line, which leaves a body to the waves but not to drift.
void pull_home(FloatingBody& body, glm::dvec2 anchor) {
  const glm::dvec3 offset = glm::dvec3(anchor.x, 0, anchor.y) - level(body.pose().position);
  body.push(body.design().mass * glm::clamp(0.15 * offset, -3.0, 3.0),
            body.design().centre_of_mass);
}

/// At `seconds` after the first of two surveys that are `span` apart. Past the second, the water
/// goes on as it went, for a while.
Flow flow_at(double seconds, const Flow& from, const Flow& to, double span) {
  if (span <= 0) {
    return {to.height, to.velocity};
  }
  const double weight = std::clamp(seconds / span, 0.0, 3.0);
  // No surface falls faster than a stone. More than that is a change of the sea's settings.
  return {glm::mix(from.height, to.height, weight), glm::mix(from.velocity, to.velocity, weight),
          glm::clamp((to.velocity - from.velocity) / span, -gravity, gravity)};
}

/// Calls `visit` with each member and its own part of `water`.
template <class Visit>
void share_out(std::span<Fleet::Member> members, std::span<const Flow> water, const Visit& visit) {
  for (Fleet::Member& member : members) {
    const std::size_t count = member.body.design().floats.size();
    visit(member, water.first(count));
    water = water.subspan(count);
  }
}

}  // namespace

Fleet::Fleet(double throttle, const Viewpoint& eye) : helm{throttle} {
  const glm::dvec2 forward(std::cos(glm::radians(eye.yaw)), std::sin(glm::radians(eye.yaw)));
  const double distance = std::max(24.0, 4 * eye.y);
  const auto place = [&](double ahead, double right) {
    return glm::dvec2(eye.x, eye.z) +
           distance * (ahead * forward + right * glm::dvec2(-forward.y, forward.x));
  };
  const glm::dvec2 berth = place(1, 0);
  members_ = {
      {std::nullopt, FloatingBody(boat::design(), berth, eye.yaw + 120, throttle * boat::top_speed),
       throttle == 0 ? std::optional(berth) : std::nullopt},
      moored(buoy::Kind::port, place(1.7, -0.54), 20),
      moored(buoy::Kind::starboard, place(4.2, 0.6), 50),
      moored(buoy::Kind::weather, place(1.9, 0.88), 0)};
}

std::vector<glm::dvec2> Fleet::probes(double seconds) const {
  const double ahead = afloat() ? std::clamp(seconds - stepped_, 0.0, longest_gap) : 0;
  std::vector<glm::dvec2> places;
  for (const Member& member : members_) {
    const Pose pose = member.body.pose();
    for (const Float& part : member.body.design().floats) {
      const glm::dvec3 place =
          pose.position + pose.attitude * part.centre + ahead * member.body.velocity();
      places.emplace_back(place.x, place.z);
    }
  }
  return places;
}

void Fleet::take(Survey survey) {
  for (Flow& flow : survey.water) {
    flow.height = std::clamp(flow.height, -highest_water, highest_water);
    flow.velocity = glm::clamp(flow.velocity, -fastest_water, fastest_water);
  }
  const bool first = !afloat();
  if (first) {
    stepped_ = now_ = survey.seconds;
  }
  // No step can follow a sea that changes while the clock stands still.
  const bool paused = first || survey.seconds == latest_.seconds;
  share_out(members_, survey.water, [&](Member& member, std::span<const Flow> water) {
    if (paused || member.body.is_stranded(water)) {
      member.body.settle(water);
    }
  });
  earlier_ = paused ? survey : std::move(latest_);
  latest_ = std::move(survey);
}

void Fleet::advance(double seconds) {
  if (!afloat()) {
    return;
  }
  now_ = seconds;
  stepped_ = std::clamp(stepped_, seconds - longest_gap, seconds);
  while (stepped_ + FloatingBody::step_seconds <= seconds) {
    step();
    stepped_ += FloatingBody::step_seconds;
  }
}

void Fleet::step() {
  water_.clear();
  for (std::size_t i = 0; i < latest_.water.size(); ++i) {
    water_.push_back(flow_at(stepped_ - earlier_.seconds, earlier_.water[i], latest_.water[i],
                             latest_.seconds - earlier_.seconds));
  }

  Member& boat = members_[boat_index];
  if (helm.throttle != 0) {
    boat.anchor.reset();
  }
  boat::drive(boat.body, helm);
  share_out(members_, water_, [&](Member& member, std::span<const Flow> water) {
    if (member.anchor) {
      pull_home(member.body, *member.anchor);
    }
    if (member.kind) {
      fend_off(member.body);
    }
    member.body.step(water);
  });
}

/// Seen from above, the boat is a line with round ends and a buoy is a disc. A spring parts them.
void Fleet::fend_off(FloatingBody& buoy) {
  FloatingBody& hull = members_[boat_index].body;
  const Pose pose = hull.pose();
  const glm::dvec3 forward = pose.attitude * glm::dvec3(1, 0, 0);
  const glm::dvec3 offset = buoy.pose().position - pose.position;
  constexpr double reach = (boat::length - boat::beam) / 2;
  const double along = std::clamp(glm::dot(offset, forward), -reach, reach);
  const glm::dvec3 apart = level(offset - along * forward);
  const double distance = glm::length(apart);
  const double overlap = buoy::radius + (boat::beam / 2) - distance;
  if (overlap > 0 && distance > 0) {
    const glm::dvec3 force = 80 * buoy.design().mass * overlap * apart / distance;
    buoy.push(force, buoy.design().centre_of_mass);
    hull.push(-force, {along, 0, 0});
  }
}

}  // namespace spindrift::demo
