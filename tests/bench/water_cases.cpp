// Foam, queries and wakes. No other library has them, so foam's peer is the same sea without it.

#include <fmt/format.h>

#include <random>

#include "engine/ocean/surveyor.hpp"
#include "engine/ocean/whole_sea.hpp"
#include "spindrift/gauge.hpp"
#include "spindrift/wake.hpp"
#include "tests/bench/rig.hpp"

namespace spindrift::bench {
namespace {

/// The mean frame at 60 a second, as an Ocean runs it, into memory of the same formats.
Measurement measure_foam(const Rig& rig, int size) {
  constexpr int frames_a_tick = 6;
  const Device& device = rig.device();
  ocean::WholeSea sea(device, {.resolution = size});
  const std::size_t cells = sea.simulation().cells();
  const DeviceArray<fft::Texel<float>> memory(device, 3 * cells);
  std::array<fft::Sink, 3> sinks{};
  for (int plane = 0; plane < 3; ++plane) {
    sinks.at(plane) = {memory.address() + plane * cells, 0, size, size, false, plane == 2};
  }
  double seconds = 0.001;
  sea.advance_foam(seconds);
  const auto frames = [&](bool foam) {
    for (int frame = 0; frame < frames_a_tick; ++frame) {
      seconds += foam ? 1.0 / 60 : 0;
      const bool new_foam = foam && sea.advance_foam(seconds);
      sea.begin_frame(seconds);
      sea.finish_frame(std::span(sinks).first(new_foam ? 3 : 2));
    }
  };
  const std::vector<double> times = rig.race({[&] { frames(true); }, [&] { frames(false); }});
  return {times[0] / frames_a_tick, {{"without foam", times[1] / frames_a_tick}}, 0};
}

std::vector<Place> scattered(int count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> metres(-2000, 2000);
  std::vector<Place> places(count);
  for (Place& place : places) {
    place = {metres(random), metres(random)};
  }
  return places;
}

/// The kernels alone: with the fields at hand, or with their simulation.
Measurement measure_survey(const Rig& rig, const SeaSettings& settings, int count, bool new_time) {
  using ocean::Survey;
  const Device& device = rig.device();
  ocean::Surveyor surveyor(device, settings);
  const DeviceArray<Place> places(device, count);
  const DeviceArray<Survey::Answer> answers(device, count);
  upload(device, scattered(count), places.view());
  Survey survey{};
  survey.places = reinterpret_cast<const Survey::Place*>(places.address());
  survey.answers = answers.address();
  survey.count = count;
  double seconds = 0;
  surveyor.move_to(seconds);
  const auto work = [&] {
    seconds += new_time ? 1.0 / 60 : 0;
    surveyor.move_to(seconds);
    surveyor.run(survey);
  };
  return {rig.race({work})[0], {}, 0};
}

/// By the host's clock, from ask() until the answers are in its memory.
Measurement measure_asking(const Rig& rig, int count) {
  Gauge gauge(rig.device(), {});
  const std::vector<Place> places = scattered(count);
  double seconds = 0;
  const auto work = [&] {
    const Reading reading = gauge.ask(places, seconds += 1.0 / 60);
    static_cast<void>(reading.water());
  };
  return {make_cpu_rig()->race({work})[0], {}, 0};
}

/// The same for points from 1 to 30 m down.
Measurement measure_asking_within(const Rig& rig, int count) {
  Gauge gauge(rig.device(), {});
  std::vector<WaterPoint> points;
  for (const Place place : scattered(count)) {
    points.push_back({place.x, -1 - 29.0 * static_cast<double>(points.size()) / count, place.z});
  }
  double seconds = 0;
  const auto work = [&] {
    const Reading reading = gauge.ask_within(points, seconds += 1.0 / 60);
    static_cast<void>(reading.water());
  };
  return {make_cpu_rig()->race({work})[0], {}, 0};
}

Measurement measure_wake(const Rig& rig, int size) {
  Wake wake(rig.device(), {.resolution = size});
  Hull hull{.velocity_x = 6, .length = 8, .beam = 3, .foam = 1};
  const auto work = [&] {
    hull.place.x += 0.1;
    wake.advance(1.0 / 60, hull.place, std::array{hull});
  };
  return {rig.race({work})[0], {}, 0};
}

}  // namespace

std::vector<Case> water_cases() {
  const SeaSettings storm{.wind_speed = 28, .fetch_km = 400, .chop = 1.2};
  std::vector<Case> cases;
  for (const std::string_view backend : {"gpu", "cpu"}) {
    const auto add = [&](std::string name, auto measure, const auto&... arguments) {
      cases.push_back({fmt::format("{}/{}", backend, name),
                       [=](const Rig& rig) { return measure(rig, arguments...); }});
    };
    for (int size = 256; size <= (backend == "gpu" ? 2048 : 512); size *= 2) {
      add(fmt::format("foam/4x{}", size), measure_foam, size);
      add(fmt::format("wake/{}", size), measure_wake, size);
    }
    add("queries/10000", measure_survey, SeaSettings{}, 10'000, false);
    add("queries/10000-storm", measure_survey, storm, 10'000, false);
    add("queries/10000-new-time", measure_survey, SeaSettings{}, 10'000, true);
    add("queries/1000000", measure_survey, SeaSettings{}, 1'000'000, false);
    add("ask/10", measure_asking, 10);
    add("ask/10000", measure_asking, 10'000);
    add("ask-within/10", measure_asking_within, 10);
    add("ask-within/10000", measure_asking_within, 10'000);
  }
  return cases;
}

}  // namespace spindrift::bench
