// The sea that gauges measure is the one that was asked for.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <random>

#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/sea_statistics.hpp"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr double pi = std::numbers::pi;

/// From many places at a few times.
SeaStatistics snapshots(Gauge& gauge) {
  const std::vector<Place> places = scattered(8000, 1e5, 1);
  SeaStatistics sea;
  std::complex<double> flux;
  for (const double seconds : {0.0, 37.7, 211.3}) {
    for (const Water& water : gauge.ask(places, seconds).water()) {
      sea.mean_level += water.height / 24'000;
      sea.height += water.height * water.height / 24'000;
      flux +=
          std::complex<double>(water.height * water.velocity[0], water.height * water.velocity[2]);
    }
  }
  sea.height = 4 * std::sqrt(sea.height - sea.mean_level * sea.mean_level);
  sea.direction = std::arg(flux) * 180 / pi;
  return sea;
}

/// Any sea that can exist: no steeper than 1 in 14, and no higher than half the depth.
SeaSettings random_sea(std::mt19937& random, int resolution) {
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, std::uniform_real_distribution<double>()(random));
  };
  while (true) {
    const double hs = between(0.1, 15);
    const double tp = between(2, 25);
    const double depth = random() % 3 == 0 ? 0 : between(1, 200);
    if (hs * wave_number_for(tp, depth) < 2 * pi / 14 && (depth == 0 || hs < depth / 2)) {
      return {.hs = hs,
              .tp = tp,
              .direction = between(1, 361),
              .depth = depth > 0 ? std::optional(depth) : std::nullopt,
              .seed = random(),
              .resolution = resolution};
    }
  }
}

using SeaStates = OnTargets;
SPINDRIFT_RUN_ON(SeaStates, both_backends());

TEST_P(SeaStates, ASweepHasTheHeightPeriodDirectionAndSpectrumThatWereAskedFor) {
  const char* const wanted = std::getenv("SPINDRIFT_SWEEP_SEAS");  // NOLINT(concurrency-mt-unsafe)
  const int count = wanted != nullptr ? std::stoi(wanted) : 4;
  const Device device(options());
  std::mt19937 random(11);
  for (int resolution = 64; resolution <= (wanted != nullptr ? 1024 : 256); resolution *= 2) {
    Gauge gauge(device, {.resolution = resolution});
    std::array<double, 4> worst{};
    for (int trial = 0; trial < count; ++trial) {
      const SeaSettings asked = random_sea(random, resolution);
      const double hs = asked.hs.value_or(0);
      const double tp = asked.tp.value_or(0);
      gauge.change(asked);
      const SeaStatistics sea = measure_sea(gauge, scattered(400, 1e5, trial), tp / 5.5, 2);
      const std::array errors{std::abs(sea.height / hs - 1), std::abs(sea.peak_period / tp - 1),
                              std::abs(std::remainder(sea.direction - asked.direction, 360)),
                              sea.error_from(jonswap_density(hs, tp))};
      EXPECT_THAT(errors, ElementsAre(testing::Lt(0.03), testing::Lt(0.04), testing::Lt(3),
                                      testing::Lt(0.2)))
          << fmt::format("Hs {} Tp {} depth {} at {}", hs, tp, asked.depth.value_or(0), resolution);
      std::ranges::transform(worst, errors, worst.begin(), std::ranges::max);
    }
    fmt::print(
        "Worst of {} seas at {}: Hs {:.1f}%, Tp {:.1f}%, direction {:.1f}, spectrum {:.1f}%\n",
        count, resolution, 100 * worst[0], 100 * worst[1], worst[2], 100 * worst[3]);
  }
}

TEST_P(SeaStates, ALongSwellHasItsHeightAndDirectionAtEverySeed) {
  Gauge gauge(Device(options()), {.resolution = 64});
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const double period = 12.0 + 2.0 * static_cast<double>(seed);
    gauge.change({.wind_speed = 0,
                  .swell_height = 2,
                  .swell_period = period,
                  .swell_direction = 20,
                  .seed = seed,
                  .resolution = 64});
    const SeaStatistics sea = measure_sea(gauge, scattered(1500, 1e5, 2), period / 4, 1);
    EXPECT_NEAR(sea.height, 2, 0.06) << seed;
    EXPECT_NEAR(sea.peak_period / period, 1, 0.04) << seed;
    EXPECT_NEAR(sea.direction, 20, 3) << seed;
  }
}

TEST_P(SeaStates, CoarseGridsAndOwnTilesKeepTheHeight) {
  const Device device(options());
  for (const SeaSettings& settings :
       {SeaSettings{.resolution = 16}, SeaSettings{.resolution = 32},
        SeaSettings{.hs = 10, .tp = 14, .resolution = 256, .tiles = {12000, 757}}}) {
    Gauge gauge(device, settings);
    EXPECT_NEAR(snapshots(gauge).height / spectrum_height(settings), 1, 0.03)
        << settings.resolution;
  }
}

TEST_P(SeaStates, TheCellsHoldTheVarianceOfANarrowPeakWhereverCascadesMeet) {
  Sea sea(Device(options()), {.resolution = 128, .tiles = {757, 137}});
  for (const Spreading spreading : {Spreading::donelan, Spreading::none}) {
    for (int step = 0; step < 40; ++step) {
      sea.change({.wind_speed = 0,
                  .spreading = spreading,
                  .swell_height = 1,
                  .swell_period = 2.7 + step / 30.0,
                  .swell_direction = 15.0 * step,
                  .resolution = 128,
                  .tiles = {757, 137}});
      ASSERT_NEAR(sea.resolved_height(), 1, 0.004) << step;
    }
  }
}

TEST_P(SeaStates, AutomaticTilesHoldAnyMixOfWindAndSwell) {
  std::mt19937 random(3);
  const auto up_to = [&](double most) { return std::uniform_real_distribution(0.0, most)(random); };
  for (const int resolution : {64, 128}) {
    Sea sea(Device(options()), {.resolution = resolution});
    for (int trial = 0; trial < 40; ++trial) {
      const SeaSettings settings{
          .spectrum = static_cast<Spectrum>(trial % 4),
          .wind_speed = 2 + up_to(25),
          .spreading = static_cast<Spreading>(trial % 5),
          .depth = trial % 3 == 0 ? std::optional(2 + up_to(30)) : std::nullopt,
          .swell_height = up_to(3),
          .swell_period = 6 + up_to(14),
          .swell_direction = up_to(360),
          .resolution = resolution};
      sea.change(settings);
      ASSERT_NEAR(sea.resolved_height() / spectrum_height(settings), 1, 0.015) << trial;
    }
  }
}

TEST_P(SeaStates, ChopLeavesTheMeanLevelAtZero) {
  SeaSettings storm = preset("storm");
  storm.resolution = 128;
  for (const SeaSettings& settings :
       {storm, SeaSettings{.hs = 2, .tp = 9, .depth = 4, .resolution = 64}}) {
    Gauge gauge(Device(options()), settings);
    const SeaStatistics sea = snapshots(gauge);
    // Three standard errors. Without the lift it is 0.03 to 0.04 of the height.
    EXPECT_NEAR(sea.mean_level / sea.height, 0, 0.005);
  }
}

TEST_P(SeaStates, ADepthLimitsTheDefaultSeaAndAnyOther) {
  for (const SeaSettings& settings :
       {SeaSettings{.depth = 1, .resolution = 64},
        SeaSettings{.hs = 5, .tp = 9, .depth = 1, .resolution = 64}}) {
    Gauge gauge(Device(options()), settings);
    EXPECT_THAT(snapshots(gauge).height, AllOf(testing::Gt(0.5), testing::Lt(0.61)));
    EXPECT_GT(std::ranges::min(heights_of(gauge.ask(scattered(20'000, 1e4, 1), 5))), -1);
  }
  EXPECT_NEAR(spectrum_height({.wind_speed = 10, .depth = 5}), 1.294, 0.002);
  EXPECT_NEAR(spectrum_height({.hs = 2, .tp = 12, .depth = 5}), 2, 1e-5);
}

TEST_P(SeaStates, WeatherChangesSmoothlyFarFromTheOriginWhileTheTilesDouble) {
  const std::vector<Place> places = scattered(200, 5000, 4);
  for (const int resolution : {32, 256}) {
    SeaSettings settings{.hs = 1, .tp = 6, .resolution = resolution};
    Gauge gauge(Device(options()), settings);
    const double first_tile = SeaSpectrum(settings).settings().tiles[0];
    std::vector<float> before = heights_of(gauge.ask(places, 100));
    for (int step = 1; step <= 150; ++step) {
      settings.tp = 6 * std::pow(2, step / 300.0);
      gauge.change(settings);
      const std::vector<float> after = heights_of(gauge.ask(places, 100));
      double squares = 0;
      for (std::size_t n = 0; n < places.size(); ++n) {
        squares += std::pow(after[n] - before[n], 2) / 200;
      }
      // An unrelated sea would differ by 0.35 m.
      ASSERT_LT(std::sqrt(squares), 0.015) << resolution << ", " << step;
      before = after;
    }
    EXPECT_EQ(SeaSpectrum(settings).settings().tiles[0], 2 * first_tile);
  }
}

TEST_P(SeaStates, TheTilesInUseGiveTheSameSeaAndStayAutomaticUntilTheyAreEdited) {
  const Device device(options());
  for (const double wind : {7.0, 8.0, 9.0, 10.0}) {
    Sea sea(device, {.wind_speed = wind, .resolution = 32});
    SeaSettings settings = sea.settings();
    ASSERT_EQ(settings.tiles.size(), 4U);
    EXPECT_TRUE(
        Sea(device, {.wind_speed = wind, .resolution = 32, .tiles = settings.tiles}).amplitudes() ==
        sea.amplitudes());
    settings.wind_speed = 30;
    sea.change(settings);
    EXPECT_GT(sea.settings().tiles[0], settings.tiles[0]);
    settings.tiles[0] += 1;
    sea.change(settings);
    EXPECT_EQ(sea.settings().tiles, settings.tiles);
    EXPECT_FALSE(has_automatic_tiles(sea.settings()));
  }
}

TEST_P(SeaStates, LongCrestsAreStraightAndKeepTheirSpectrum) {
  Gauge gauge(Device(options()), {.resolution = 128});
  for (const double degrees : {0.0, -90.0, 135.0, 30.0}) {
    gauge.change(
        {.hs = 2, .tp = 8, .direction = degrees, .spreading = Spreading::none, .resolution = 128});
    const SeaStatistics sea = measure_sea(gauge, scattered(200, 1e5, 5), 1.5, 1);
    EXPECT_NEAR(sea.height, 2, 0.06);
    EXPECT_NEAR(sea.direction, degrees, 0.5);
    EXPECT_LT(sea.error_from(jonswap_density(2, 8)), 0.2);

    const std::complex<double> heading = std::polar(1.0, degrees * pi / 180);
    double across = 0;
    double all = 0;
    for (const Water& water : gauge.ask(scattered(2000, 1e5, 6), 3).water()) {
      const auto velocity = std::complex<double>(water.velocity[0], water.velocity[2]) / heading;
      across += velocity.imag() * velocity.imag();
      all += std::norm(velocity);
    }
    // Between an axis and a diagonal, each wave takes the nearest cell.
    EXPECT_LT(std::sqrt(across / all) * 180 / pi, degrees == 30 ? 2 : 0.01) << degrees;
  }
}

TEST_P(SeaStates, NoLoopFreezesAWave) {
  SeaSettings settings = preset("storm");
  settings.loop = 5;
  settings.resolution = 32;
  settings.chop = 0;
  Gauge gauge(Device(options()), settings);
  const std::vector<Place> places = scattered(20, 1000, 7);
  std::vector<double> means(places.size());
  for (int frame = 0; frame < 50; ++frame) {
    std::ranges::transform(means, heights_of(gauge.ask(places, frame / 10.0)), means.begin(),
                           [](double mean, float height) { return mean + height / 50.0; });
  }
  EXPECT_THAT(means, testing::Each(testing::DoubleNear(0, 1e-4)));
}

TEST(SeaLosses, AreNamedWithWhatToGive) {
  const std::vector<std::tuple<SeaSettings, std::string, std::string>> cases{
      {{.hs = 5, .tp = 14, .depth = 4}, "these are 2.4 m high", "--depth 8.4"},
      {{.directional = std::make_shared<DirectionalSpectrum>(
            DirectionalSpectrum{{0.6, 0.7}, {0, 180}, {0.2, 0, 0.1, 0}})},
       "break at about",
       "in Hz"},
      {{.hs = 5, .tp = 4}, "break at about 2.5 m", "--tp"},
      {{.resolution = 32, .tiles = {757, 137, 23.9, 4.3}}, "of the 1.9", "--tiles auto"},
      {{.hs = 2, .tp = 16, .tiles = {757, 137}}, "1.9 peak wavelengths", "--tiles auto"},
      {{.wind_speed = 12, .loop = 10}, "10 and 5 s", "--loop 67"},
      {{.spectrum = Spectrum::regular, .hs = 1, .tp = 8, .tiles = {130}},
       "period of 7.673 s and goes towards 45.0",
       "--tiles auto"},
      {{.spectrum = Spectrum::regular, .hs = 1, .tp = 8, .loop = 21}, "period to 7 s", "--loop 24"},
      {{.spectrum = Spectrum::regular, .hs = 2, .tp = 20, .depth = 1},
       "0.78 m high",
       "--depth 2.6"}};
  for (const auto& [settings, lost, mend] : cases) {
    EXPECT_THAT(SeaSpectrum(settings).losses(),
                testing::Contains(AllOf(HasSubstr(lost), HasSubstr(mend))));
  }
  for (const std::string_view name : preset_names()) {
    EXPECT_THAT(SeaSpectrum(preset(name)).losses(), IsEmpty()) << name;
  }
  for (const SeaSettings& settings :
       {SeaSettings{.wind_speed = 0}, SeaSettings{.wind_speed = 12, .loop = 67},
        SeaSettings{.resolution = 16}, SeaSettings{.hs = 5, .tp = 14, .depth = 8.4},
        SeaSettings{.spectrum = Spectrum::regular, .hs = 1, .tp = 8, .loop = 24}}) {
    EXPECT_THAT(SeaSpectrum(settings).losses(), IsEmpty());
  }
}

}  // namespace
}  // namespace spindrift::test
