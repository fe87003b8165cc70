#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "spindrift/sea.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::test {
namespace {

constexpr Spectrum all_spectra[] = {Spectrum::phillips, Spectrum::pierson_moskowitz,
                                    Spectrum::jonswap, Spectrum::tma};
constexpr Spreading all_spreadings[] = {Spreading::cos2, Spreading::mitsuyasu,
                                        Spreading::hasselmann, Spreading::donelan};

/// Seas, and their significant heights by numerical integration.
std::vector<std::pair<SeaSettings, double>> known_seas() {
  return {{{.spectrum = Spectrum::pierson_moskowitz, .wind_speed = 10}, 2.133},
          {{.spectrum = Spectrum::pierson_moskowitz, .wind_speed = 20}, 8.532},
          {{.wind_speed = 10, .fetch_km = 100}, 2.139},
          {{.spectrum = Spectrum::tma, .wind_speed = 10}, 2.139},
          {{.spectrum = Spectrum::tma, .wind_speed = 10, .depth = 10}, 1.688},
          {{.spectrum = Spectrum::tma, .wind_speed = 10, .depth = 5}, 1.294},
          {{.wind_speed = 10, .swell_height = 3}, std::hypot(2.139, 3)}};
}

using Spectra = OnTargets;
SPINDRIFT_RUN_ON(Spectra, both_backends());

TEST(SpectrumHeight, MatchesNumericalIntegration) {
  for (const auto& [settings, height] : known_seas()) {
    EXPECT_NEAR(spectrum_height(settings), height, 0.002);
  }
  // Fully grown seas, in units of U^2 / g.
  EXPECT_NEAR(spectrum_height({.wind_speed = 5, .fetch_km = 1e5}) * 9.81 / 25, 0.24, 0.005);
  EXPECT_NEAR(spectrum_height({.spectrum = Spectrum::phillips, .wind_speed = 10}), 2.133, 0.005);
}

TEST_P(Spectra, TheGridsResolveTheExpectedHeight) {
  const Device device(options());
  EXPECT_NEAR(Sea(device, preset("classic")).resolved_height() / 4, 0.144, 0.0005);
  EXPECT_NEAR(Sea(device, {}).resolved_height() / spectrum_height({}), 1, 0.01);
  for (const int size : {256, 1024}) {
    const Sea sea(device, {.wind_speed = 10, .resolution = size, .tiles = {500}});
    EXPECT_NEAR(sea.resolved_height() / 2.139, 1, 0.02) << size;
  }
  const SeaSettings given = white_sea(64, {10, 20}, 1);
  EXPECT_NEAR(Sea(device, given).resolved_height() / spectrum_height(given), 1, 1e-5);
}

TEST_P(Spectra, TheDefaultTilesHoldEachKnownSeaUnderEachSpreading) {
  Sea sea(Device(options()), {.resolution = 128});
  for (auto [settings, height] : known_seas()) {
    for (const Spreading spreading : all_spreadings) {
      settings.resolution = 128;
      settings.spreading = spreading;
      sea.change(settings);
      EXPECT_NEAR(sea.resolved_height() / height, 1, 0.01) << height;
    }
  }
}

/// The mean of the density over the cell, by 16 x 16 midpoints.
double mean_cell_variance(const SeaSettings& settings, double side, int i, int j) {
  double sum = 0;
  for (int row = 0; row < 16; ++row) {
    for (int column = 0; column < 16; ++column) {
      sum += cell_variance(settings, side, i + (column - 7.5) / 16, j + (row - 7.5) / 16);
    }
  }
  return sum / 256;
}

/// The relative L1 error of the variances of the cells of the first cascade.
double cell_error(const Sea& sea, double side) {
  const SeaSettings settings = sea.settings();
  const int size = settings.resolution;
  const auto amplitudes = sea.amplitudes();
  double difference = 0;
  double total = 0;
  for (int j = 1 - size / 2; j < size / 2; ++j) {
    for (int i = 1 - size / 2; i < size / 2; ++i) {
      if (i * i + j * j > (size == 16 ? 0 : 40 * 40)) {
        const double expected = size == 16 ? mean_cell_variance(settings, side, i, j)
                                           : cell_variance(settings, side, i, j);
        difference += std::abs(
            2 * std::norm(amplitudes[(j & (size - 1)) * size + (i & (size - 1))]) - expected);
        total += expected;
      }
    }
  }
  return difference / total;
}

TEST_P(Spectra, EachCellHasTheVarianceOfTheFormulas) {
  // Cells 40 steps out are sampled at their centres, and so can be compared to a float's precision.
  for (const int size : {16, 128}) {
    const double side = size == 16 ? 300 : 4000;
    SeaSettings settings{.wind_speed = 15, .resolution = size, .tiles = {side, 1}};
    Sea sea(Device(options()), settings);
    for (int kind = 0; kind < 32; ++kind) {
      settings.spectrum = all_spectra[kind % 4];
      settings.spreading = all_spreadings[kind / 4 % 4];
      settings.depth = kind < 16 ? std::nullopt : std::optional(10.0);
      settings.direction = 11.0 * kind + 1;
      sea.change(settings);
      EXPECT_LT(cell_error(sea, side), size == 16 ? 2e-3 : 2e-5) << size << ", " << kind;
    }
  }
}

TEST_P(Spectra, TheVarianceOfHeightsIsThatOfTheSpectrumAtEverySeed) {
  SeaSettings settings{.swell_height = 1.5, .chop = 0, .resolution = 64, .tiles = {500, 130}};
  Sea sea(Device(options()), settings);
  std::vector<float> fields(sea.field_count());
  for (settings.seed = 0; settings.seed < 40; ++settings.seed) {
    sea.change(settings);
    sea.read(3, fields);
    double variance = 0;
    for (int texel = 0; texel < 2 * 64 * 64; ++texel) {
      variance += std::pow(fields[4 * texel + 1], 2) / (64 * 64);
    }
    // Opposite waves make it swing a little with time.
    EXPECT_NEAR(4 * std::sqrt(variance) / sea.resolved_height(), 1, 0.015);
  }
}

TEST_P(Spectra, ASwellHasItsHeightItsPeriodAndItsDirection) {
  constexpr double step = 0.01;
  for (const double degrees : {0.0, 30.0, 90.0, -140.0}) {
    SeaSettings settings{.wind_speed = 0,
                         .swell_height = 2,
                         .swell_period = 10,
                         .swell_direction = degrees,
                         .resolution = 32,
                         .tiles = {757}};
    Sea sea(Device(options()), settings);
    EXPECT_NEAR(sea.resolved_height(), 2, 0.005);
    std::vector<float> now(sea.field_count());
    std::vector<float> later(sea.field_count());
    // Where a wave's surface rises, it slopes down the way that the wave goes.
    std::complex<double> travel;
    double heights = 0;
    double rises = 0;
    for (settings.seed = 0; settings.seed < 50; ++settings.seed) {
      sea.change(settings);
      sea.read(0, now);
      sea.read(step, later);
      for (int texel = 0; texel < 32 * 32; ++texel) {
        const double rise = (later[4 * texel + 1] - now[4 * texel + 1]) / step;
        const float* slope = &now[4 * (32 * 32 + texel)];
        travel -= rise * std::complex<double>(slope[0], slope[1]);
        heights += std::pow(now[4 * texel + 1], 2);
        rises += rise * rise;
      }
    }
    EXPECT_NEAR(std::arg(travel) * 180 / std::numbers::pi, degrees, 2);
    EXPECT_NEAR(2 * std::numbers::pi * std::sqrt(heights / rises), 10, 0.2);
  }
}

TEST_P(Spectra, OnOneTilePhillipssAmplitudesAreUnitNoiseTimesHalfTheRootOfTheVariance) {
  constexpr int size = 256;
  const SeaSettings settings{.spectrum = Spectrum::phillips,
                             .wind_speed = 14,
                             .direction = -100,
                             .resolution = size,
                             .tiles = {900}};
  const Sea sea(Device(options()), settings);
  const auto amplitudes = sea.amplitudes();
  double total = 0;
  double count = 0;
  std::complex<double> mean;
  std::complex<double> skew;
  double power = 0;
  double squared_power = 0;
  for (int j = 1 - size / 2; j < size / 2; ++j) {
    for (int i = 1 - size / 2; i < size / 2; ++i) {
      const double variance = i == 0 && j == 0 ? 0 : cell_variance(settings, 900, i, j);
      total += variance;
      if (variance > 1e-14) {
        const std::complex<double> h0 = amplitudes[(j + size) % size * size + (i + size) % size];
        const std::complex<double> noise = 2.0 * h0 / std::sqrt(variance);
        mean += noise;
        skew += noise * noise;
        power += std::norm(noise);
        squared_power += std::norm(noise) * std::norm(noise);
        ++count;
      }
    }
  }
  EXPECT_NEAR(sea.resolved_height() / (4 * std::sqrt(total)), 1, 1e-5);
  // The moments of a complex normal, each within about four standard errors.
  ASSERT_GT(count, 60'000);
  EXPECT_LT(std::abs(mean / count), 0.02);
  EXPECT_LT(std::abs(skew / count), 0.04);
  EXPECT_NEAR(power / count, 2, 0.035);
  EXPECT_NEAR(squared_power / count, 8, 0.3);
}

TEST_P(Spectra, TurningTheWindMovesNoWaveAndChangesEachOnlyALittle) {
  SeaSettings settings{.swell_height = 1, .resolution = 32};
  Sea sea(Device(options()), settings);
  for (const Spreading spreading : all_spreadings) {
    settings.spreading = spreading;
    sea.change(settings);
    const auto before = sea.amplitudes();
    settings.direction += 1.0 / 60;
    sea.change(settings);
    const auto after = sea.amplitudes();
    EXPECT_LT(relative_error(after, before), 1e-3);
    // The same phases: the surface is the same 5 km out as at the origin.
    for (std::size_t cell = 0; cell < before.size(); ++cell) {
      ASSERT_NEAR(std::arg(std::complex<double>(after[cell]) *
                               std::conj(std::complex<double>(before[cell])) +
                           1e-40),
                  0, 1e-5);
    }
  }
}

TEST_P(Spectra, AFinerGridOnlyAddsDetail) {
  const Device device(options());
  for (SeaSettings settings :
       {SeaSettings{.chop = 0, .resolution = 32, .tiles = {757, 137, 23.9, 4.3}},
        SeaSettings{.chop = 0, .resolution = 256}}) {
    const int size = settings.resolution;
    const auto coarse = Sea(device, settings).amplitudes();
    settings.resolution = 2 * size;
    const auto fine = Sea(device, settings).amplitudes();
    const auto cell = [](int side, int cascade, int i, int j) {
      return (cascade * side + (j & (side - 1))) * side + (i & (side - 1));
    };
    for (int cascade = 0; cascade < 4; ++cascade) {
      for (int j = 1 - size / 2; j < size / 2; ++j) {
        for (int i = 1 - size / 2; i < size / 2; ++i) {
          ASSERT_EQ(coarse[cell(size, cascade, i, j)], fine[cell(2 * size, cascade, i, j)]);
        }
      }
    }
  }
}

TEST_P(Spectra, CascadesTakeBandsThatMeetAndDoNotOverlap) {
  constexpr int size = 128;
  const std::vector<double> tiles{400, 83, 19};
  const auto amplitudes = Sea(Device(options()), {.resolution = size, .tiles = tiles}).amplitudes();
  double last_top = 0;
  for (int cascade = 0; cascade < 3; ++cascade) {
    double bottom = std::numeric_limits<double>::infinity();
    double top = 0;
    for (int cell = 1; cell < size * size; ++cell) {  // DC is the mean height.
      if (amplitudes[cascade * size * size + cell] != 0.0F) {
        const int i = std::min(cell % size, size - cell % size);
        const int j = std::min(cell / size, size - cell / size);
        bottom = std::min(bottom, std::hypot(i, j) / tiles[cascade]);
        top = std::max(top, std::hypot(i, j) / tiles[cascade]);
      }
    }
    if (cascade > 0) {
      EXPECT_GT(bottom, last_top);
      EXPECT_LT(bottom, last_top * 1.01);
    }
    last_top = top;
  }
}

TEST_P(Spectra, EveryAllowedWindGivesFiniteFieldsAndNoWindAFlatSea) {
  Sea sea(Device(options()), {.resolution = 16});
  std::vector<float> fields(sea.field_count());
  int turn = 0;
  std::vector<double> winds{1e-300, 1e-30, 1e-6, limits::wind_speed.high};
  for (int hundredths = 0; hundredths <= 300; ++hundredths) {
    winds.push_back(hundredths / 100.0);
  }
  for (const Spectrum spectrum : all_spectra) {
    for (const double wind : winds) {
      for (const double fetch : {limits::fetch_km.low, limits::fetch_km.high}) {
        sea.change({.spectrum = spectrum,
                    .wind_speed = wind,
                    .fetch_km = fetch,
                    .spreading = all_spreadings[++turn % 4],
                    .depth = turn % 3 == 0 ? std::optional(limits::depth.low) : std::nullopt,
                    .resolution = 16,
                    .tiles = {limits::tile.high, 100, 3, limits::tile.low}});
        sea.read(limits::time.high, fields);
        ASSERT_TRUE(std::ranges::all_of(fields, [&](float value) {
          return wind > 0 ? std::isfinite(value) : value == 0;
        })) << wind;
      }
    }
  }
}

TEST(SeaSettings, AWrongValueIsNamedWithItsRange) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto bad_amplitudes = std::make_shared<std::vector<std::complex<float>>>(256, nan);
  const std::vector<std::pair<SeaSettings, std::string>> cases{
      {{.wind_speed = -1}, "wind cannot be -1. Give a number from 0 to 150 m/s."},
      {{.wind_speed = nan}, "wind cannot be nan."},
      {{.direction = 1e9}, "direction"},
      {{.fetch_km = 0}, "fetch-km"},
      {{.depth = 0}, "depth cannot be 0"},
      {{.swell_height = -1}, "swell-height"},
      {{.swell_period = 0}, "swell-period"},
      {{.swell_direction = nan}, "swell-direction"},
      {{.loop = 0}, "loop cannot be 0"},
      {{.chop = -0.5}, "chop"},
      {{.resolution = 100}, "resolution cannot be 100. Give a power of two from 16 to 4096."},
      {{.resolution = 8192}, "resolution"},
      {{.hs = 2}, "tp is missing"},
      {{.tp = 8}, "hs is missing"},
      {{.spectrum = Spectrum::regular}, "hs is missing"},
      {{.hs = -1, .tp = 8}, "hs cannot be -1"},
      {{.hs = 1, .tp = nan}, "tp cannot be nan"},
      {{.gamma = 0.5}, "gamma"},
      {{.spectrum = Spectrum::phillips, .hs = 2, .tp = 8}, "phillips"},
      {{.tiles = {9, 8, 7, 6, 5, 4, 3, 2, 1}}, "tiles has 9 lengths. Give 1 to 8."},
      {{.tiles = {10, 0}}, "tiles cannot be 0"},
      {{.tiles = {10, 10}}, "10 m twice"},
      {{.tiles = {10}, .amplitudes = bad_amplitudes}, "amplitudes has 256 values"},
      {{.resolution = 16, .tiles = {10}, .amplitudes = bad_amplitudes},
       "amplitudes cannot be nan"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { validate(wrong.first); }, fails_with(ErrorKind::invalid_input, wrong.second));
  }
  EXPECT_THAT([] { preset("{}"); }, fails_with(ErrorKind::invalid_input, "breeze, classic"));
}

}  // namespace
}  // namespace spindrift::test
