#include "spindrift/gauge.hpp"

#include <cmath>
#include <future>
#include <limits>
#include <numbers>
#include <random>

#include "spindrift/sea.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {
namespace {

/// The fields of all cascades at a point of rest, filtered as OpenGL does, in doubles.
class Sampled {
 public:
  Sampled(const Device& device, const SeaSettings& settings, double seconds) : settings_(settings) {
    Sea sea(device, settings);
    fields_.resize(sea.field_count());
    sea.read(seconds, fields_);
  }

  /// Dx, height, Dz, Dxz, slope x, slope z, Dxx, Dzz.
  [[nodiscard]] std::array<double, 8> at(Place rest) const {
    const long size = settings_.resolution;
    std::array<double, 8> sum{};
    for (long cascade = 0; cascade < std::ssize(settings_.tiles); ++cascade) {
      const double x = rest.x / settings_.tiles[cascade] * settings_.resolution;
      const double z = rest.z / settings_.tiles[cascade] * settings_.resolution;
      for (int corner = 0; corner < 4; ++corner) {
        const double i = std::floor(x) + (corner & 1);
        const double j = std::floor(z) + (corner >> 1);
        const double weight = (1 - std::abs(x - i)) * (1 - std::abs(z - j));
        const long cell =
            (cascade * size + (std::lround(j) & (size - 1))) * size + (std::lround(i) & (size - 1));
        for (int field = 0; field < 8; ++field) {
          sum.at(field) += weight * fields_[field / 4 * fields_.size() / 2 + 4 * cell + field % 4];
        }
      }
    }
    return sum;
  }

 private:
  SeaSettings settings_;
  std::vector<float> fields_;
};

std::vector<Place> scattered(int count, double reach, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> metres(-reach, reach);
  std::vector<Place> places(count);
  for (Place& place : places) {
    place = {metres(random), metres(random)};
  }
  return places;
}

std::vector<float> heights_of(const Reading& reading) {
  std::vector<float> heights;
  for (const Water& water : reading.water()) {
    heights.push_back(water.height);
  }
  return heights;
}

using GaugeAnswers = OnTargets;
SPINDRIFT_RUN_ON(GaugeAnswers, all_targets());

TEST_P(GaugeAnswers, OneWaveHasGerstnersHeightNormalAndOrbit) {
  auto amplitudes = std::make_shared<std::vector<std::complex<float>>>(256 * 256);
  constexpr double amplitude = 2;
  amplitudes->at(256) = amplitude / 2;  // Along +z, once over the tile.
  Gauge gauge(Device(options()), {.resolution = 256, .tiles = {50}, .amplitudes = amplitudes});
  const double k = 2 * std::numbers::pi / 50;
  const double omega = std::sqrt(9.81 * k);
  for (const double rest : {0.0, 7.0, -20.0, 1e7 + 31}) {
    const double phase = k * rest - omega * 3;
    const std::array place{Place{-5, rest - amplitude * std::sin(phase)}};
    const Reading reading = gauge.ask(place, 3);
    const Water water = reading.water()[0];
    EXPECT_EQ(reading.seconds(), 3);
    EXPECT_NEAR(water.height, amplitude * std::cos(phase), 1e-3);
    const double steepness = k * amplitude;
    EXPECT_NEAR(water.normal[2] / water.normal[1],
                steepness * std::sin(phase) / (1 - steepness * std::cos(phase)), 1e-3);
    EXPECT_NEAR(std::hypot(water.normal[0], water.normal[1], water.normal[2]), 1, 1e-6);
    EXPECT_NEAR(water.velocity[0], 0, 1e-5);
    EXPECT_NEAR(water.velocity[1], omega * amplitude * std::sin(phase), 1e-3);
    EXPECT_NEAR(water.velocity[2], omega * amplitude * std::cos(phase), 1e-3);
  }
}

using Gauges = OnTargets;
SPINDRIFT_RUN_ON(Gauges, both_backends());

TEST_P(Gauges, FindDisplacedPointsOfACalmOrAStormWithinACentimetre) {
  const Device device(options());
  for (const SeaSettings& settings :
       {SeaSettings{.resolution = 256},
        SeaSettings{.wind_speed = 28, .fetch_km = 400, .chop = 1.2, .resolution = 128},
        SeaSettings{.depth = 6, .resolution = 32, .tiles = {900, 400, 170, 77, 31, 13}}}) {
    const Sampled now(device, settings, 41);
    const Sampled soon(device, settings, 41.001);
    const Sampled lately(device, settings, 40.999);
    const std::vector<Place> rests = scattered(5000, 1e5, 3);
    std::vector<Place> places;
    for (const Place rest : rests) {
      const auto fields = now.at(rest);
      places.push_back({rest.x + fields[0], rest.z + fields[2]});
    }
    const Reading reading = Gauge(device, settings).ask(places, 41);
    int checked = 0;
    for (std::size_t n = 0; n < rests.size(); ++n) {
      const auto [dx, height, dz, dxz, slope_x, slope_z, dxx, dzz] = now.at(rests[n]);
      const double jacobian = (1 + dxx) * (1 + dzz) - dxz * dxz;
      const Water water = reading.water()[n];
      if (jacobian > 0.1) {
        ASSERT_NEAR(water.height, height, 0.01) << n;
        ++checked;
      }
      if (jacobian > 0.5) {
        ASSERT_NEAR(water.normal[0] / water.normal[1],
                    (dxz * slope_z - (1 + dzz) * slope_x) / jacobian, 0.02);
        for (int axis = 0; axis < 3; ++axis) {
          ASSERT_NEAR(water.velocity.at(axis),
                      (soon.at(rests[n]).at(axis) - lately.at(rests[n]).at(axis)) / 0.002, 0.01);
        }
      }
    }
    EXPECT_GT(checked, 4950);
  }
}

TEST_P(Gauges, ReadingsOfManyThreadsKeepTheirOwnAnswers) {
  Gauge gauge(Device(options()), {.resolution = 32});
  const auto ask = [&](int thread) {
    return gauge.ask(scattered(100 << thread, 500, thread), thread);
  };
  std::vector<std::future<void>> threads;
  threads.reserve(4);
  for (int thread = 0; thread < 4; ++thread) {
    threads.push_back(std::async(std::launch::async, [&, thread, alone = heights_of(ask(thread))] {
      for (int turn = 0; turn < 10; ++turn) {
        static_cast<void>(ask(3 - thread));  // Dropped on its way.
        const Reading first = ask(thread);
        const Reading second = ask(thread);
        EXPECT_TRUE(heights_of(second) == alone);
        EXPECT_TRUE(first.ready());
        EXPECT_TRUE(heights_of(first) == alone);
      }
    }));
  }
  for (std::future<void>& thread : threads) {
    thread.get();
  }
}

TEST_P(Gauges, AskingAgainNeitherAllocatesNorWaits) {
  const Device device(options());
  Gauge gauge(device, {.resolution = 32});
  const std::vector<Place> places = scattered(1000, 100, 1);
  {
    const Reading large = gauge.ask(places, 0);
    const Reading small = gauge.ask(std::span(places).first(10), 0);
  }
  const DeviceState before = device.state();
  for (int frame = 0; frame < 20; ++frame) {
    const Reading small = gauge.ask(std::span(places).first(10), frame);
    const Reading large = gauge.ask(places, frame);
  }
  EXPECT_EQ(device.state().allocations, before.allocations);
  EXPECT_EQ(device.state().host_waits, before.host_waits);
}

TEST_P(Gauges, AChangedGaugeEqualsANewOneAndBadInputIsNamed) {
  const Device device(options());
  const std::vector<Place> places = scattered(50, 100, 2);
  Gauge gauge(device, {.resolution = 16});
  for (const SeaSettings& settings : {SeaSettings{.wind_speed = 3, .resolution = 16},
                                      SeaSettings{.wind_speed = 20, .resolution = 16},
                                      SeaSettings{.resolution = 32, .tiles = {90}}}) {
    gauge.change(settings);
    EXPECT_TRUE(heights_of(gauge.ask(places, 1)) ==
                heights_of(Gauge(device, settings).ask(places, 1)));
  }
  EXPECT_TRUE(gauge.ask({}, 0).water().empty());
  const std::array nowhere{Place{0, std::numeric_limits<double>::quiet_NaN()}};
  EXPECT_THAT([&] { return gauge.ask(nowhere, 0); },
              fails_with(ErrorKind::invalid_input, "z cannot be nan"));
  EXPECT_THAT([&] { return gauge.ask(places, 1e11); },
              fails_with(ErrorKind::invalid_input, "time"));
}

}  // namespace
}  // namespace spindrift::test
