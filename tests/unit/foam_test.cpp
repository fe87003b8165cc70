#include <algorithm>
#include <cmath>
#include <numeric>

#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/support/devices.hpp"

namespace spindrift::test {
namespace {

const SeaSettings gale{.wind_speed = 18, .chop = 1.5, .resolution = 64, .tiles = {300, 71, 17}};

struct Frame {
  Frame(Sea& sea, double seconds) : fields(sea.field_count()), foam(fields.size() / 8) {
    sea.read(seconds, fields, foam);
  }

  [[nodiscard]] double jacobian(std::size_t cell) const {
    const float* slope = &fields[4 * (foam.size() + cell)];
    return (1.0 + slope[2]) * (1.0 + slope[3]) - std::pow(fields[4 * cell + 3], 2);
  }

  [[nodiscard]] double total() const { return std::accumulate(foam.begin(), foam.end(), 0.0); }

  std::vector<float> fields;
  std::vector<float> foam;
};

using Foam = OnTargets;
SPINDRIFT_RUN_ON(Foam, all_targets());

TEST_P(Foam, IsInTheFirstFrameWhereverTheSurfaceNearlyFolds) {
  SeaSettings settings = gale;
  settings.chop = 2.5;
  Sea sea(Device(options()), settings);
  for (const double seconds : {0.0, 0.03, -7.77}) {
    const Frame frame(sea, seconds);
    int folding = 0;
    for (std::size_t cell = 0; cell < frame.foam.size(); ++cell) {
      ASSERT_TRUE(frame.foam[cell] >= 0 && frame.foam[cell] <= 1);
      if (frame.jacobian(cell) < 0.5) {
        ASSERT_GT(frame.foam[cell], 0.09);
        ++folding;
      }
    }
    EXPECT_GT(folding, 20);
  }
}

TEST_P(Foam, IsMadeByTheJacobianOfTheFieldsAndFadesInFourSeconds) {
  Sea sea(Device(options()), gale);
  const SeaSpectrum spectrum(gale);
  const Frame before(sea, 5);
  const Frame after(sea, 5.1);
  int fading = 0;
  for (std::size_t cell = 0; cell < before.foam.size(); ++cell) {
    const double faded = std::max(before.foam[cell] - 0.1 / 4, 0.0);
    if (after.jacobian(cell) > spectrum.foam_threshold(static_cast<int>(cell / 64 / 64))) {
      ASSERT_NEAR(after.foam[cell], faded, 1e-3) << cell;
      fading += faded > 0 ? 1 : 0;
    } else {
      ASSERT_GT(after.foam[cell], faded - 1e-3) << cell;
    }
  }
  EXPECT_GT(fading, 500);
  EXPECT_NEAR(after.total() / before.total(), 1, 0.03);
}

using FoamInTime = OnTargets;
SPINDRIFT_RUN_ON(FoamInTime, both_backends());

TEST_P(FoamInTime, IsTheSameToTheBitAtAnyFrameRatePausedOrAfterASeek) {
  SeaSettings settings = gale;
  settings.resolution = 32;
  const Device device(options());
  Sea alone(device, settings);
  const Frame expected(alone, 10.01);
  ASSERT_GT(expected.total(), 10);
  Sea sea(device, settings);
  for (const int rate : {1, 24, 30, 60, 240}) {
    for (int frame = 0; frame < 10 * rate; ++frame) {
      const Frame passing(sea, static_cast<double>(frame) / rate);
    }
    EXPECT_TRUE(Frame(sea, 10.01).foam == expected.foam) << rate;
    EXPECT_TRUE(Frame(sea, 10.01).foam == expected.foam) << rate;
  }
}

TEST_P(FoamInTime, ForgetsOtherSettings) {
  const Device device(options());
  Sea fresh(device, gale);
  SeaSettings other = gale;
  other.wind_speed = 30;
  Sea sea(device, other);
  const Frame earlier(sea, 2);
  sea.change(gale);
  EXPECT_TRUE(Frame(sea, 2.1).foam == Frame(fresh, 2.1).foam);
}

TEST_P(FoamInTime, RepeatsWithALoop) {
  for (const double loop : {0.1, 2.55, 20.0}) {
    SeaSettings settings = gale;
    settings.resolution = 32;
    settings.loop = loop;
    Sea sea(Device(options()), settings);
    const Frame first(sea, 0.03125);
    EXPECT_THAT(Frame(sea, 0.03125 + loop).foam,
                testing::Pointwise(testing::FloatNear(1e-4F), first.foam))
        << loop;
  }
}

TEST_P(FoamInTime, CoversAsMuchAsAtSea) {
  Sea sea(Device(options()), {.resolution = 128});
  for (const auto& [wind, amount] : {std::pair{7.0, 1.0}, {10, 1}, {10, 3}, {15, 1}, {20, 1}}) {
    sea.change({.wind_speed = wind, .resolution = 128, .foam = amount});
    const double cover = (Frame(sea, 0).total() + Frame(sea, 100).total()) / (2 * 128 * 128);
    // Monahan and O'Muircheartaigh's fit, about which measurements scatter by far more than this.
    EXPECT_NEAR(cover / (amount * 3.84e-6 * std::pow(wind, 3.41)), 1, 0.35) << wind;
  }
}

TEST_P(FoamInTime, IsNoneWithNoWindNoChopOrWhenTurnedOff) {
  Sea sea(Device(options()), gale);
  for (double SeaSettings::* setting :
       {&SeaSettings::wind_speed, &SeaSettings::chop, &SeaSettings::foam}) {
    sea.change(gale);
    ASSERT_GT(Frame(sea, 1).total(), 0);
    SeaSettings settings = gale;
    settings.*setting = 0;
    sea.change(settings);
    EXPECT_EQ(Frame(sea, 1.1).total(), 0);
  }
  std::vector<float> fields(sea.field_count());
  EXPECT_THAT([&] { sea.read(0, fields, fields); }, fails_with(ErrorKind::invalid_input, "foam"));
}

TEST(FoamOfBothBackends, IsTheSame) {
  SPINDRIFT_SKIP_WITHOUT(DeviceOptions{.backend = Backend::cuda});
  Sea on_cpu(Device({.backend = Backend::cpu}), gale);
  Sea on_gpu(Device({.backend = Backend::cuda}), gale);
  EXPECT_THAT(Frame(on_gpu, 3.3).foam,
              testing::Pointwise(testing::FloatNear(2e-3F), Frame(on_cpu, 3.3).foam));
}

}  // namespace
}  // namespace spindrift::test
