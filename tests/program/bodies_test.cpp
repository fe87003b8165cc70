// The demo's boat and buoys, on water that is given by a formula.
#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <deque>
#include <functional>
#include <numbers>
#include <random>

#include "demos/bodies/fleet.hpp"

namespace spindrift::demo {
namespace {

using Waves = std::function<Flow(glm::dvec2 place, double seconds)>;

Flow flat(glm::dvec2 /*place*/, double /*seconds*/) { return {}; }

/// A linear deep-water wave along +x.
Waves swell(double amplitude, double period) {
  return [=](glm::dvec2 place, double seconds) {
    const double omega = 2 * std::numbers::pi / period;
    const double phase = (omega * omega / 9.81 * place.x) - (omega * seconds);
    return Flow{amplitude * std::cos(phase),
                amplitude * omega * glm::dvec3(std::cos(phase), std::sin(phase), 0)};
  };
}

/// A great wave, and a steep one across it.
Flow storm(glm::dvec2 place, double seconds) {
  const Flow great = swell(6, 11)(place, seconds);
  const Flow across = swell(1.5, 5)({place.y, place.x}, seconds);
  return {great.height + across.height,
          great.velocity + glm::dvec3(0, across.velocity.y, across.velocity.x)};
}

struct Voyage {
  Waves waves = flat;
  double seconds = 20;
  double frames_a_second = 20;
  std::size_t frames_late = 0;  ///< Before a survey is answered, as by a GPU.
};

void sail(Fleet& fleet, const Voyage& run, const std::function<void(double)>& each_frame = {}) {
  std::deque<Survey> asked;
  for (int frame = 0; frame <= std::lround(run.seconds * run.frames_a_second); ++frame) {
    const double seconds = frame / run.frames_a_second;
    asked.push_back({seconds, {}});
    for (const glm::dvec2 place : fleet.probes(seconds)) {
      asked.back().water.push_back(run.waves(place, seconds));
    }
    if (asked.size() > run.frames_late) {
      fleet.take(asked.front());
      asked.pop_front();
    }
    fleet.advance(seconds);
    if (each_frame && fleet.afloat()) {
      each_frame(seconds);
    }
  }
}

double tilt_degrees(const Pose& pose) {
  return glm::degrees(std::acos(std::min((pose.attitude * glm::dvec3(0, 1, 0)).y, 1.0)));
}

double above_water(const Pose& pose, const Waves& waves, double seconds) {
  return pose.position.y - waves({pose.position.x, pose.position.z}, seconds).height;
}

TEST(Bodies, ARaftSinksUntilItDisplacesItsMass) {
  for (const double draught : {0.1, 0.3, 0.7}) {
    BodyDesign raft{.mass = sea_density * 16 * draught, .damping = glm::dvec3(3)};
    for (const glm::dvec2 corner : {glm::dvec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
      raft.floats.push_back({{corner.x, 0.5, corner.y}, 4, 1});  // Its origin is on its bottom.
    }
    FloatingBody body(raft, {0, 0}, 30);
    const std::vector<Flow> water(4, Flow{-2});
    for (int step = 0; step < 1500; ++step) {
      body.step(water);
    }
    EXPECT_NEAR(body.pose().position.y, -2 - draught, 1e-4);
    EXPECT_NEAR(body.heading(), 30, 1e-6);
  }
}

TEST(Bodies, ARaftKeepsItsDraughtInWaterThatAccelerates) {
  const BodyDesign raft{.floats = {{{0, 0, 0}, 4, 1}}, .damping = glm::dvec3(0)};
  FloatingBody body(trimmed(raft), {0, 0}, 0);
  Flow water{.acceleration = {0, -4, 0}};
  for (int step = 0; step < 240; ++step) {
    body.step({&water, 1});
    water.velocity += FloatingBody::step_seconds * water.acceleration;
    water.height += FloatingBody::step_seconds * water.velocity.y;
    ASSERT_NEAR(body.pose().position.y, water.height, 1e-9) << step;
  }
}

TEST(Bodies, AllRestLevelOnTheirWaterlinesInAFlatSea) {
  Fleet fleet(0);
  sail(fleet, {.seconds = 5});
  for (const Fleet::Member& member : fleet.members()) {
    const Pose pose = fleet.pose_of(member.body);
    EXPECT_NEAR(pose.position.y, 0, 1e-6);
    EXPECT_LT(tilt_degrees(pose), 1e-3);
    EXPECT_LT(glm::length(member.body.velocity()), 1e-6);
  }
}

TEST(Bodies, TheyFollowALongSwellFromTheFirstFrame) {
  const Waves waves = swell(2, 14);
  Fleet fleet(0);
  sail(fleet, {waves, 15}, [&](double seconds) {
    for (const Fleet::Member& member : fleet.members()) {
      const Pose pose = fleet.pose_of(member.body);
      ASSERT_NEAR(above_water(pose, waves, seconds), 0, 0.06) << seconds;
      ASSERT_LT(tilt_degrees(pose), 5) << seconds;
    }
  });
}

TEST(Bodies, TheirPathsDependLittleOnTheFrameRateOrOnLateAnswers) {
  const auto end_of = [](double frames_a_second, std::size_t late) {
    Fleet fleet(0.6);
    sail(fleet, {swell(0.7, 6), 10, frames_a_second, late});
    return fleet.pose_of(fleet.boat()).position;
  };
  const glm::dvec3 reference = end_of(120, 0);
  for (const glm::dvec3 other : {end_of(30, 0), end_of(144, 2), end_of(60, 1), end_of(5, 0)}) {
    EXPECT_NEAR(other.y, reference.y, 0.05);
    EXPECT_LT(glm::distance(other, reference), 0.3);  // Of about 40 m.
  }
  EXPECT_EQ(end_of(120, 0), reference);
}

TEST(Bodies, NoCrestOfAStormThrowsTheBoatClearOfTheWater) {
  Fleet fleet(1);
  fleet.helm.rudder = 0.3;
  sail(fleet, {storm, 60, 60, 1}, [&](double seconds) {
    ASSERT_LT(above_water(fleet.pose_of(fleet.boat()), storm, seconds), boat::draught) << seconds;
  });
}

TEST(Bodies, TheyStayAfloatInAStormAtFiveFramesASecond) {
  Fleet fleet(1);
  fleet.helm.rudder = 0.3;
  sail(fleet, {storm, 60, 5, 1}, [&](double seconds) {
    for (const Fleet::Member& member : fleet.members()) {
      const Pose pose = fleet.pose_of(member.body);
      ASSERT_NEAR(above_water(pose, storm, seconds), 0, 2) << seconds;
      ASSERT_LT(glm::length(member.body.velocity()), 20) << seconds;
      ASSERT_LT(tilt_degrees(pose), 60) << seconds;
    }
  });
}

TEST(Bodies, NoWaterBlowsThemUpAndTheyRightThemselvesAfterIt) {
  for (const double wildness : {3.0, 1e12}) {
    std::mt19937 random(7);
    std::normal_distribution<double> noise(0, wildness);
    const Waves wild = [&](glm::dvec2 /*place*/, double seconds) {
      return seconds > 3 ? Flow{}
                         : Flow{noise(random), 9.0 * glm::dvec3{noise(random), noise(random), 0}};
    };
    Fleet fleet(0);
    sail(fleet, {wild, 40, 4});
    for (const Fleet::Member& member : fleet.members()) {
      const Pose pose = fleet.pose_of(member.body);
      EXPECT_NEAR(pose.position.y, 0, 0.05) << wildness;
      EXPECT_LT(tilt_degrees(pose), 5) << wildness;
      EXPECT_LT(glm::length(pose.position), 300) << wildness;
    }
  }
}

TEST(Bodies, ACapsizedBoatComesUpright) {
  FloatingBody body(boat::design(), {0, 0}, 0);
  const std::vector<Flow> water(body.design().floats.size());
  for (int step = 0; step < 2000 && tilt_degrees(body.pose()) < 170; ++step) {
    const glm::dvec3 aside = body.pose().attitude * glm::dvec3(0, 0, 8 * body.design().mass);
    body.push(aside, {0, 1, 0});
    body.push(-aside, {0, -1, 0});
    body.step(water);
  }
  ASSERT_GE(tilt_degrees(body.pose()), 170);
  for (int step = 0; step < 3000; ++step) {
    body.step(water);
  }
  EXPECT_LT(tilt_degrees(body.pose()), 1);
}

TEST(Bodies, ASeaThatChangesDuringAPauseTakesThemAlong) {
  Fleet fleet(0);
  sail(fleet, {.seconds = 1});
  fleet.take({1, std::vector<Flow>(fleet.probes(1).size(), Flow{1.5})});
  fleet.advance(1);
  EXPECT_NEAR(fleet.pose_of(fleet.boat()).position.y, 1.5, 0.001);
}

TEST(Bodies, TheBoatReachesItsThrottlesSpeedAndTurnsWithItsRudder) {
  for (const double throttle : {-0.5, 0.5, 1.0}) {
    Fleet fleet(0);
    fleet.helm.throttle = throttle;
    sail(fleet, {.seconds = 25});
    const glm::dvec3 way = glm::conjugate(fleet.boat().pose().attitude) * fleet.boat().velocity();
    EXPECT_NEAR(way.x / (throttle * boat::top_speed), 1, 0.08) << throttle;
  }
  for (const double rudder : {-1.0, 1.0}) {
    Fleet fleet(1);
    const double before = fleet.boat().heading();
    fleet.helm.rudder = rudder;
    sail(fleet, {.seconds = 4});
    EXPECT_NEAR(rudder * std::remainder(fleet.boat().heading() - before, 360), 90, 40);
  }
}

TEST(Bodies, TheBoatPushesABuoyAsideWhichThenGoesHome) {
  Fleet fleet(0.6);
  const Fleet::Member& target = fleet.members().back();
  const glm::dvec3 home = target.body.pose().position;
  double nearest = 100;
  sail(fleet, {.seconds = 90, .frames_a_second = 10}, [&](double seconds) {
    const glm::dvec3 offset = target.body.pose().position - fleet.boat().pose().position;
    const double bearing = glm::degrees(std::atan2(offset.z, offset.x));
    nearest = std::min(nearest, glm::length(offset));
    const bool chasing = nearest > 6 && seconds < 40;
    fleet.helm.rudder =
        chasing ? std::clamp(std::remainder(bearing - fleet.boat().heading(), 360) / 15, -1.0, 1.0)
                : 0;
  });
  EXPECT_LT(nearest, boat::length / 2 + buoy::radius);
  EXPECT_GT(nearest, boat::beam / 2 + buoy::radius - 0.4);
  EXPECT_LT(glm::distance(target.body.pose().position, home), 1);
}

TEST(Bodies, EveryVertexIsFiniteWithAUnitNormal) {
  for (const std::vector<MeshVertex>& triangles :
       {boat::triangles(), buoy::triangles(buoy::Kind::port),
        buoy::triangles(buoy::Kind::starboard), buoy::triangles(buoy::Kind::weather)}) {
    ASSERT_GT(triangles.size(), 300U);
    for (const MeshVertex& vertex : triangles) {
      ASSERT_LT(std::hypot(vertex.position[0], vertex.position[1], vertex.position[2]), 6);
      ASSERT_NEAR(std::hypot(vertex.normal[0], vertex.normal[1], vertex.normal[2]), 1, 1e-4);
    }
  }
}

}  // namespace
}  // namespace spindrift::demo
