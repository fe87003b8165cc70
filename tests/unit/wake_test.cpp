#include "spindrift/wake.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "spindrift/gauge.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {
namespace {

using std::numbers::pi;
constexpr double gravity = 9.81;
const SeaSettings flat{.wind_speed = 0, .resolution = 16, .tiles = {100}};

/// Reads a wake as users do: through a gauge, here on a flat sea.
class Probe {
 public:
  Probe(const Device& device, const Wake& wake) : gauge_(device, flat) { gauge_.add(wake); }

  Water at(Place place) { return gauge_.ask(std::array{place}, 0).water()[0]; }

  /// At `count` places from `first` on, `step` apart.
  std::vector<double> heights(Place first, Place step, int count) {
    std::vector<Place> places(count);
    for (int n = 0; n < count; ++n) {
      places[n] = {first.x + n * step.x, first.z + n * step.z};
    }
    const Reading reading = gauge_.ask(places, 0);
    std::vector<double> result(count);
    std::ranges::transform(reading.water(), result.begin(), &Water::height);
    return result;
  }

 private:
  Gauge gauge_;
};

/// In samples, from the first rise through zero to the last.
double wavelength_of(const std::vector<double>& heights) {
  std::vector<double> rises;
  for (int n = 1; n < std::ssize(heights); ++n) {
    if (heights[n - 1] < 0 && heights[n] >= 0) {
      rises.push_back(n - heights[n] / (heights[n] - heights[n - 1]));
    }
  }
  return rises.size() < 3 ? 0
                          : (rises.back() - rises.front()) / static_cast<double>(rises.size() - 1);
}

/// Drives a hull along +x from the origin, with the patch trailing it, and returns where it ends.
double drive(Wake& wake, double speed, double seconds, double step) {
  Hull hull{.velocity_x = speed, .length = 5, .beam = 5, .draught = 0.3, .foam = 1};
  for (long done = 1; done <= std::lround(seconds / step); ++done) {
    hull.place.x = speed * step * static_cast<double>(done);
    wake.advance(step, {hull.place.x - 40, 0}, std::array{hull});
  }
  return hull.place.x;
}

using WakeSteps = OnTargets;
SPINDRIFT_RUN_ON(WakeSteps, all_targets());

TEST_P(WakeSteps, ASplashSpreadsAsCauchyAndPoissonsIntegral) {
  const Device device(options());
  for (const std::optional<double> depth : {std::optional<double>(), {0.8}}) {
    Wake wake(device, {.side = 64, .resolution = 256, .depth = depth, .lifetime = 1e6});
    const Place middle{1e6 + 3, -77};
    constexpr double radius = 3;
    wake.splash(middle, radius, 0.5);
    wake.advance(1.5, middle);
    Probe probe(device, wake);
    for (const double distance : {0.0, 2.0, 4.5}) {
      // The Hankel transform of q^2 (4 q - 3), where q = 1 - r^2 / R^2.
      double height = 0;
      double rise = 0;
      double outward = 0;
      for (int n = 0; n < 600; ++n) {
        const double k = (n + 0.5) * 0.01;
        const double x = k * radius;
        const double felt = depth ? std::tanh(k * *depth) : 1;
        const double omega = std::sqrt(gravity * k * felt);
        const double part = 0.5 * radius * radius * k * 0.01 *
                            (192 * std::cyl_bessel_j(4, x) / x - 24 * std::cyl_bessel_j(3, x)) /
                            std::pow(x, 3);
        height += part * std::cyl_bessel_j(0, k * distance) * std::cos(omega * 1.5);
        rise -= part * std::cyl_bessel_j(0, k * distance) * std::sin(omega * 1.5) * omega;
        outward += part * std::cyl_bessel_j(1, k * distance) * std::sin(omega * 1.5) * omega / felt;
      }
      const Water water = probe.at({middle.x, middle.z + distance});
      EXPECT_NEAR(water.height, height, 0.004) << distance;
      EXPECT_NEAR(water.velocity[1], rise, 0.025) << distance;
      EXPECT_NEAR(water.velocity[2], outward, 0.025) << distance;
    }
  }
}

using Wakes = OnTargets;
SPINDRIFT_RUN_ON(Wakes, both_backends());

TEST_P(Wakes, ASteadySourceLeavesKelvinsPattern) {
  const Device device(options());
  for (const double speed : {3.5, 4.5}) {
    Wake wake(device, {.side = 160, .resolution = 256, .lifetime = 1000});
    const double stern = drive(wake, speed, 60, 0.1);
    Probe probe(device, wake);
    const double length = 2 * pi * speed * speed / gravity;
    EXPECT_NEAR(0.1 * wavelength_of(probe.heights({stern - 80, 0}, {0.1, 0}, 650)) / length, 1,
                0.02);

    // The height of the waves along rays from the source, 50 to 80 m behind it.
    const auto strength = [&](double degrees) {
      const Place ray{-std::cos(degrees * pi / 180), std::sin(degrees * pi / 180)};
      return std::ranges::max(
          probe.heights({stern + 50 * ray.x, 50 * ray.z}, {0.1 * ray.x, 0.1 * ray.z}, 300));
    };
    // The wedge's edge is a caustic: the crest of Airy's function lies just inside it, and at the
    // edge itself the waves have two thirds of that height.
    double highest = 0;
    double edge = 0;
    for (int tenths = 0; tenths < 400; tenths += 2) {
      highest = std::max(highest, strength(tenths / 10.0));
      edge = strength(tenths / 10.0) > 0.66 * highest ? tenths / 10.0 : edge;
    }
    EXPECT_NEAR(edge, 19.5, 1) << speed;
    EXPECT_LT(strength(30), 0.05 * highest);
    EXPECT_LT(std::abs(probe.at({stern + 8, 0}).height), 0.03 * highest);
  }
}

TEST_P(Wakes, EnergyNeverGrowsAtAnyStepOrMove) {
  Wake wake(Device(options()),
            {.side = 30, .resolution = 32, .lifetime = limits::wake_lifetime.high});
  std::mt19937 random(11);
  std::uniform_real_distribution<double> metres(-6, 6);
  for (const double step : {0.0, 1e-9, 1e-4, 1.0 / 240, 1.0 / 60, 0.3, 7.0, 3600.0}) {
    for (int splash = 0; splash < 40; ++splash) {
      wake.splash({metres(random), metres(random)}, 1.5, 0.3);
    }
    wake.advance(0, {});
    double energy = wake.energy();
    ASSERT_GT(energy, 1);
    for (int turn = 0; turn < 12; ++turn) {
      wake.advance(step, turn < 6 ? Place{} : Place{metres(random), metres(random)});
      ASSERT_LE(wake.energy(), energy) << step;
      energy = wake.energy();
    }
  }
}

TEST_P(Wakes, WavesKeepTheirEnergyUntilTheEdgeAbsorbsThem) {
  Wake wake(Device(options()), {.side = 100, .resolution = 128, .lifetime = 1e6});
  wake.splash({}, 8, 1);
  wake.advance(0, {});
  // Of 1/2 rho g h^2, over a disc on which h = q^2 (4 q - 3).
  const double first = 0.5 * 1025 * gravity * pi * 64 * 3 / 35;
  EXPECT_NEAR(wake.energy() / first, 1, 0.002);
  wake.advance(2, {});
  EXPECT_NEAR(wake.energy() / first, 1, 0.02);
  for (int second = 0; second < 60; ++second) {
    wake.advance(1, {});
  }
  EXPECT_LT(wake.energy() / first, 0.002);
}

TEST_P(Wakes, AreTheSameAtAnyFrameRateAndLeaveFoamThatFades) {
  const Device device(options());
  std::vector<std::vector<double>> profiles;
  for (const double step : {0.5, 1.0 / 144}) {
    Wake wake(device, {.side = 160, .resolution = 128});
    const double stern = drive(wake, 5, 6, step);
    profiles.push_back(Probe(device, wake).heights({stern - 30, 2}, {0.5, 0}, 70));
    const std::vector<float> texels = wake.read();
    EXPECT_NEAR(texels[4 * 12 + 3], 1 - 2.7 / 12, 0.03);  // At x = 15 m, left about 2.7 s ago.
    EXPECT_EQ(texels[4 * (128 * 8 + 12) + 3], 0);
  }
  EXPECT_GT(std::ranges::max(profiles[0]), 0.05);
  EXPECT_THAT(profiles[0], testing::Pointwise(testing::DoubleNear(0.003), profiles[1]));
}

TEST_P(Wakes, StayPutAsThePatchMovesAndDoNotComeRoundAgain) {
  const Device device(options());
  Wake wake(device, {.side = 64, .resolution = 64});
  Probe probe(device, wake);
  wake.splash({5, 5}, 4, 1);
  wake.advance(0, {-3, 11});
  EXPECT_NEAR(probe.at({5, 5}).height, 1, 1e-3);
  wake.advance(0, {12.3, -4});
  EXPECT_NEAR(probe.at({5, 5}).height, 1, 1e-3);
  EXPECT_EQ(probe.at({69, 5}).height, 0);
  wake.advance(0, {69, 5});
  EXPECT_NEAR(wake.energy(), 0, 1e-3);
}

TEST_P(Wakes, BadInputIsNamed) {
  const Device device(options());
  EXPECT_THAT([&] { Wake(device, {.resolution = 100}); },
              fails_with(ErrorKind::invalid_input, "resolution"));
  Wake wake(device, {.resolution = 16});
  EXPECT_THAT([&] { wake.advance(-1, {}); }, fails_with(ErrorKind::invalid_input, "step"));
  EXPECT_THAT([&] { wake.advance(1, {}, std::vector<Hull>(17)); },
              fails_with(ErrorKind::invalid_input, "hulls"));
  EXPECT_THAT([&] { wake.advance(1, {}, std::array{Hull{.beam = 0}}); },
              fails_with(ErrorKind::invalid_input, "beam"));
  EXPECT_THAT([&] { wake.publish(); }, fails_with(ErrorKind::invalid_input, "no texture"));
  EXPECT_THAT([&] { Gauge(Device(options()), flat).add(wake); },
              fails_with(ErrorKind::invalid_input, "another device"));
}

}  // namespace
}  // namespace spindrift::test
