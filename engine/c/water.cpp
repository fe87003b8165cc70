// Wakes and queries.

#include <fmt/core.h>

#include <algorithm>

#include "engine/c/handles.hpp"
#include "spindrift/gauge.hpp"

using namespace spindrift;
using namespace spindrift::c;

namespace {

static_assert(sizeof(SpindriftPlace) == sizeof(Place) &&
              sizeof(SpindriftWaterPoint) == sizeof(WaterPoint));

constexpr SpindriftWakeSettings default_settings() {
  constexpr WakeSettings ours;
  return {0, ours.resolution, ours.side, ours.depth.value_or(0), ours.lifetime};
}

Hull hull_of(const SpindriftHull& given) {
  return {.place = {given.x, given.z},
          .heading = given.heading,
          .velocity_x = given.velocity_x,
          .velocity_z = given.velocity_z,
          .length = given.length,
          .beam = given.beam,
          .draught = given.draught,
          .foam = given.foam};
}

std::span<const Water> answers_of(const Reading& reading, uint64_t count) {
  const std::span<const Water> answers = reading.water();
  if (count != answers.size()) {
    refuse(fmt::format("`count` is {}, and the reading has {} places.", count, answers.size()),
           "Give room for each.");
  }
  return answers;
}

SpindriftWater surface_of(const Water& water) {
  const auto& [height, normal, velocity, acceleration, pressure] = water;
  return {height, {normal[0], normal[1], normal[2]}, {velocity[0], velocity[1], velocity[2]}};
}

SpindriftKinematics kinematics_of(const Water& water) {
  const auto& [height, normal, velocity, acceleration, pressure] = water;
  return {{velocity[0], velocity[1], velocity[2]},
          {acceleration[0], acceleration[1], acceleration[2]},
          pressure};
}

}  // namespace

SPINDRIFT_HANDLE(SpindriftGauge, Gauge);
SPINDRIFT_HANDLE(SpindriftReading, Reading);

void spindrift_wake_settings_init(SpindriftWakeSettings* settings, uint32_t size) {
  write_struct(default_settings(), settings, size);
}

SpindriftStatus spindrift_wake_create(const SpindriftDevice* device,
                                      const SpindriftWakeSettings* settings, SpindriftWake** wake,
                                      SpindriftError* error) {
  Call call(error);
  return call.create("wake", wake, [&] {
    const DeviceAndEngine& opened = call.open("device", device);
    const SpindriftWakeSettings given = read_struct("settings", settings, default_settings());
    const WakeSettings ours{.side = given.side,
                            .resolution = given.resolution,
                            .depth = unless_zero(given.depth),
                            .lifetime = given.lifetime};
    return opened.optional_engine ? Wake(opened.engine(), ours) : Wake(opened.device, ours);
  });
}

void spindrift_wake_destroy(SpindriftWake* wake) { destroy(wake); }

SpindriftStatus spindrift_wake_splash(SpindriftWake* wake, double x, double z, double radius,
                                      double height, SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("wake", wake).splash({x, z}, radius, height); });
}

SpindriftStatus spindrift_wake_advance(SpindriftWake* wake, double step, double centre_x,
                                       double centre_z, const SpindriftHull* hulls,
                                       uint64_t hull_count, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    Wake& opened = call.open("wake", wake);
    std::array<Hull, limits::hulls> ours;
    std::ranges::transform(span_of("hulls", hulls, hull_count, ours.size()), ours.begin(), hull_of);
    opened.advance(step, {centre_x, centre_z}, std::span(ours).first(hull_count));
  });
}

SpindriftStatus spindrift_wake_publish(SpindriftWake* wake, uint32_t* gl_texture,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    Wake& opened = call.open("wake", wake);
    opened.publish();
    if (gl_texture != nullptr) {
      *gl_texture = opened.gl_name();
    }
  });
}

SpindriftStatus spindrift_gauge_create(const SpindriftDevice* device,
                                       const SpindriftSeaSettings* settings, SpindriftGauge** gauge,
                                       SpindriftError* error) {
  Call call(error);
  return call.create("gauge", gauge, [&] {
    const Device& opened = call.open("device", device).device;
    return Gauge(opened, new_sea_settings(call, settings));
  });
}

SpindriftStatus spindrift_gauge_create_for_ocean(const SpindriftOcean* ocean,
                                                 SpindriftGauge** gauge, SpindriftError* error) {
  Call call(error);
  return call.create("gauge", gauge, [&] { return Gauge(call.open("ocean", ocean)); });
}

void spindrift_gauge_destroy(SpindriftGauge* gauge) { destroy(gauge); }

SpindriftStatus spindrift_gauge_change(SpindriftGauge* gauge, const SpindriftSeaSettings* settings,
                                       SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("gauge", gauge).change(sea_settings_of(settings)); });
}

SpindriftStatus spindrift_gauge_add_wake(SpindriftGauge* gauge, const SpindriftWake* wake,
                                         SpindriftError* error) {
  Call call(error);
  return call.run([&] { call.open("gauge", gauge).add(call.open("wake", wake)); });
}

SpindriftStatus spindrift_gauge_ask(SpindriftGauge* gauge, const SpindriftPlace* places,
                                    uint64_t count, double seconds, SpindriftReading** reading,
                                    SpindriftError* error) {
  Call call(error);
  return call.create("reading", reading, [&] {
    return call.open("gauge", gauge)
        .ask(span_of("places", reinterpret_cast<const Place*>(places), count, limits::places),
             seconds);
  });
}

SpindriftStatus spindrift_gauge_ask_within(SpindriftGauge* gauge, const SpindriftWaterPoint* points,
                                           uint64_t count, double seconds,
                                           SpindriftReading** reading, SpindriftError* error) {
  Call call(error);
  return call.create("reading", reading, [&] {
    return call.open("gauge", gauge)
        .ask_within(
            span_of("points", reinterpret_cast<const WaterPoint*>(points), count, limits::places),
            seconds);
  });
}

void spindrift_reading_destroy(SpindriftReading* reading) { destroy(reading); }

SpindriftStatus spindrift_reading_ready(const SpindriftReading* reading, int32_t* ready,
                                        SpindriftError* error) {
  Call call(error);
  return call.run(
      [&] { required("ready", ready) = call.open("reading", reading).ready() ? 1 : 0; });
}

SpindriftStatus spindrift_reading_water(const SpindriftReading* reading, SpindriftWater* water,
                                        uint64_t count, SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const std::span<const Water> answers = answers_of(call.open("reading", reading), count);
    std::ranges::transform(answers, span_of("water", water, count).begin(), surface_of);
  });
}

SpindriftStatus spindrift_reading_kinematics(const SpindriftReading* reading,
                                             SpindriftKinematics* kinematics, uint64_t count,
                                             SpindriftError* error) {
  Call call(error);
  return call.run([&] {
    const std::span<const Water> answers = answers_of(call.open("reading", reading), count);
    std::ranges::transform(answers, span_of("kinematics", kinematics, count).begin(),
                           kinematics_of);
  });
}
