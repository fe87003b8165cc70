// Velocity, acceleration and pressure, against Airy's wave theory.

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/sea_statistics.hpp"

namespace spindrift::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double specific_weight = 1025 * 9.81;

/// Velocities, accelerations and pressures, each in a list of its own.
using Motion = std::array<std::vector<double>, 3>;

void append(Motion& motion, const Water& water) {
  motion[0].insert(motion[0].end(), water.velocity.begin(), water.velocity.end());
  motion[1].insert(motion[1].end(), water.acceleration.begin(), water.acceleration.end());
  motion[2].push_back(water.pressure);
}

Motion motion_of(const Reading& reading) {
  Motion motion;
  for (const Water& water : reading.water()) {
    append(motion, water);
  }
  return motion;
}

/// The height is Re(amplitude e^(i (k.x - omega t))).
struct AiryWave {
  std::complex<double> amplitude;
  std::complex<double> k;  ///< (x, z)
  double depth;
};

Motion airy_motion(std::span<const AiryWave> waves, std::span<const WaterPoint> points,
                   double seconds) {
  Motion motion{std::vector<double>(3 * points.size()), std::vector<double>(3 * points.size()),
                std::vector<double>(points.size())};
  for (const AiryWave& wave : waves) {
    const double k = std::abs(wave.k);
    const double depth = std::min(wave.depth, 300 / k);
    const double omega = std::sqrt((9.81 * k + 7.4e-5 * k * k * k) * std::tanh(k * depth));
    for (std::size_t n = 0; n < points.size(); ++n) {
      const auto [x, y, z] = points[n];
      const std::complex<double> height =
          wave.amplitude * std::polar(1.0, wave.k.real() * x + wave.k.imag() * z - omega * seconds);
      const double above_bed = k * std::max(y + depth, 0.0);
      const double along = omega * std::cosh(above_bed) / std::sinh(k * depth) / k;
      const double up = omega * std::sinh(above_bed) / std::sinh(k * depth);
      const std::array<std::complex<double>, 3> velocity{height * along * wave.k.real(),
                                                         height * std::complex(0.0, -up),
                                                         height * along * wave.k.imag()};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        motion[0][3 * n + axis] += velocity.at(axis).real();
        motion[1][3 * n + axis] += omega * velocity.at(axis).imag();
      }
      motion[2][n] += specific_weight * height.real() * std::cosh(above_bed) / std::cosh(k * depth);
    }
  }
  return motion;
}

double worst_error(const Motion& actual, const Motion& expected) {
  return std::max({relative_error(actual[0], expected[0]), relative_error(actual[1], expected[1]),
                   relative_error(actual[2], expected[2])});
}

std::vector<WaterPoint> at_elevation(std::span<const Place> places, double y) {
  std::vector<WaterPoint> points;
  for (const Place place : places) {
    points.push_back({place.x, y, place.z});
  }
  return points;
}

using Kinematics = OnTargets;
SPINDRIFT_RUN_ON(Kinematics, all_targets());

TEST_P(Kinematics, UnderARegularWaveAreAirysFromShallowToDeepWater) {
  const std::vector<Place> places = scattered(30, 1000, 1);
  for (const int resolution : {16, 256}) {
    Gauge gauge(Device(options()),
                {.spectrum = Spectrum::regular, .hs = 1, .tp = 8, .resolution = resolution});
    for (const double kd : {0.3, 1.0, 3.0, 12.0, 0.0}) {
      constexpr double k = 2 * pi / 100;
      const double depth = kd > 0 ? kd / k : 1e9;
      const double period =
          2 * pi / std::sqrt((9.81 * k + 7.4e-5 * k * k * k) * std::tanh(k * depth));
      SeaSettings settings{.spectrum = Spectrum::regular,
                           .hs = 1,
                           .tp = period,
                           .direction = 135,
                           .depth = kd > 0 ? std::optional(depth) : std::nullopt,
                           .chop = 1.5,
                           .resolution = resolution};
      const std::array wave{AiryWave{0.5, std::polar(k, 0.75 * pi), depth}};
      gauge.change(settings);
      for (const double y : {0.0, -1.0, -std::min(depth, 60.0)}) {
        const std::vector<WaterPoint> points = at_elevation(places, y);
        EXPECT_LT(
            worst_error(motion_of(gauge.ask_within(points, 1e5)), airy_motion(wave, points, 1e5)),
            1e-4)
            << kd << ", " << y;
      }
      settings.chop = 0;
      gauge.change(settings);
      EXPECT_LT(worst_error(motion_of(gauge.ask(places, 7)),
                            airy_motion(wave, at_elevation(places, 0), 7)),
                1e-4)
          << kd;
    }
  }
}

TEST_P(Kinematics, UnderARandomSeaAreTheSumOfItsWaves) {
  const Device device(options());
  const std::vector<Place> places = scattered(5, 1e4, 2);
  for (const std::optional<double> depth : {std::optional<double>(), {12.0}}) {
    const Sea sea(device, {.depth = depth, .swell_height = 1, .resolution = 64});
    const std::vector<double> tiles = sea.settings().tiles;
    std::vector<AiryWave> waves;
    for (int cell = 0; const std::complex<double> h0 : sea.amplitudes()) {
      const std::complex<double> steps((cell + 32) % 64 - 32, (cell / 64 + 32) % 64 - 32);
      if (steps != 0.0 && h0 != 0.0) {
        waves.push_back(
            {2.0 * h0, steps * (2 * pi / tiles[cell / (64 * 64)]), depth.value_or(1e9)});
      }
      ++cell;
    }
    Gauge gauge(device, sea.settings());
    for (const double y : {0.0, -0.7, -12.0}) {
      const std::vector<WaterPoint> points = at_elevation(places, y);
      EXPECT_LT(
          worst_error(motion_of(gauge.ask_within(points, 33)), airy_motion(waves, points, 33)),
          1e-4)
          << y;
    }
  }
}

using RegularWaves = OnTargets;
SPINDRIFT_RUN_ON(RegularWaves, both_backends());

TEST_P(RegularWaves, HaveTheirHeightPeriodAndOrbitsAtAnyChop) {
  const double k = wave_number_for(15, 5);
  const double speed = 0.2 * 2 * pi / 15 / std::tanh(k * 5);
  for (const double chop : {0.0, 1.0, 2.0}) {
    Gauge gauge(Device(options()), {.spectrum = Spectrum::regular,
                                    .hs = 0.4,
                                    .tp = 15,
                                    .depth = 5,
                                    .chop = chop,
                                    .resolution = 64});
    const std::array origin{Place{}};
    const Water crest = gauge.ask(origin, 15 * 1000).water()[0];
    const Water trough = gauge.ask(origin, 7.5).water()[0];
    EXPECT_NEAR(crest.height - trough.height, 0.4, 1e-4);
    EXPECT_NEAR(std::hypot(crest.velocity[0], crest.velocity[2]), speed, 1e-4);
    EXPECT_NEAR(std::atan2(crest.velocity[2], crest.velocity[0]) * 180 / pi, 30, 0.5);
    EXPECT_NEAR(crest.acceleration[1], -0.2 * std::pow(2 * pi / 15, 2), 1e-5);
    EXPECT_NEAR(measure_sea(gauge, origin, 15.0 / 16, 1).mean_level, 0, 1e-5);
  }
}

TEST_P(RegularWaves, CarryTheMeanLevelsMotionUpToACrestAndNoneIntoTheAir) {
  Gauge gauge(Device(options()),
              {.spectrum = Spectrum::regular, .hs = 2, .tp = 8, .depth = 20, .resolution = 16});
  const Reading reading =
      gauge.ask_within(std::vector<WaterPoint>{{0, 0, 0}, {0, 0.9, 0}, {0, 1.2, 0}}, 0);
  const std::span<const Water> water = reading.water();
  EXPECT_NEAR(water[0].pressure, specific_weight, 1);
  EXPECT_EQ(water[1].velocity, water[0].velocity);
  EXPECT_NEAR(water[1].pressure, specific_weight * water[1].height, 0.01);
  EXPECT_EQ(water[2].velocity, (std::array<float, 3>{}));
  EXPECT_EQ(water[2].pressure, 0);
  EXPECT_EQ(water[2].height, water[0].height);
  EXPECT_THAT([&] { return gauge.ask_within(std::vector<WaterPoint>{{0, -20.5, 0}}, 0); },
              refused("under the bed"));
  EXPECT_THAT([&] { return gauge.ask_within(std::vector<WaterPoint>{{0, std::nan(""), 0}}, 0); },
              refused("y cannot be nan"));
}

TEST_P(RegularWaves, ALargeBatchGivesEachPointTheAnswerThatItHasAlone) {
  Gauge gauge(Device(options()),
              {.spectrum = Spectrum::regular, .hs = 2, .tp = 8, .resolution = 16});
  const std::vector<WaterPoint> points = at_elevation(scattered(5000, 100, 3), -3);
  const Reading all = gauge.ask_within(points, 1);
  for (const std::size_t n : {0, 2047, 2048, 4999}) {
    EXPECT_EQ(all.water()[n].velocity,
              gauge.ask_within(std::span(points).subspan(n, 1), 1).water()[0].velocity);
  }
}

}  // namespace
}  // namespace spindrift::test
