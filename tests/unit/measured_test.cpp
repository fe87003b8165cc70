#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <random>

#include "spindrift/sea.hpp"
#include "spindrift/spectrum.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/sea_reference.hpp"

namespace spindrift::test {
namespace {

using Bands = std::vector<MeasuredBand>;
constexpr double radians = std::numbers::pi / 180;

/// What a buoy would report of JONSWAP at 10 m/s, in bands of 0.01 Hz to 0.48 Hz.
Bands buoy_bands(std::optional<BandDirections> directions) {
  const SeaSpectrum modelled({.wind_speed = 10});
  Bands bands;
  for (int hundredths = 3; hundredths <= 48; ++hundredths) {
    bands.push_back({hundredths / 100.0, modelled.density(hundredths / 100.0), directions});
  }
  return bands;
}

SeaSettings sea_of(Bands bands) {
  return {.resolution = 128, .measured = std::make_shared<const Bands>(std::move(bands))};
}

/// The n-th circular moment of a band, from +x towards +z.
std::complex<double> moment(const SeaSpectrum& spectrum, double hertz, int n) {
  std::complex<double> sum;
  for (int degrees = 0; degrees < 360; ++degrees) {
    sum += std::polar(spectrum.density(hertz, degrees), n * degrees * radians) * radians;
  }
  return sum / spectrum.density(hertz);
}

TEST(SeaSpectrum, HasThePeakAndTheDensitiesOfTheFormulas) {
  const SeaSpectrum jonswap({.wind_speed = 10, .direction = -70});
  EXPECT_NEAR(jonswap.peak_period(), 6.232, 0.003);
  EXPECT_NEAR(jonswap.peak_direction(), -70, 0.01);
  EXPECT_NEAR(std::abs(moment(jonswap, 0.2, 0)), 1, 1e-3);
  EXPECT_EQ(SeaSpectrum({.wind_speed = 0}).peak_period(), 0);

  const SeaSpectrum grown({.spectrum = Spectrum::pierson_moskowitz, .wind_speed = 10, .depth = 8});
  for (const double hertz : {0.1, 0.2, 1.0, 20.0}) {
    const double omega = 2 * std::numbers::pi * hertz;
    const double expected = 2 * std::numbers::pi * 0.0081 * 9.81 * 9.81 / std::pow(omega, 5) *
                            std::exp(-0.74 * std::pow(0.981 / omega, 4));
    EXPECT_NEAR(grown.density(hertz) / expected, 1, 1e-4) << hertz;
  }
  // Well past the peak, each unit of log k adds half of alpha.
  EXPECT_NEAR(grown.slope_variance({2, 2 * std::numbers::e}), 0.0081 / 2, 2e-5);
}

TEST(SeaSpectrum, TheBandsOfCascadesMeet) {
  const SeaSpectrum spectrum({});
  for (int cascade = 1; cascade < 4; ++cascade) {
    EXPECT_NEAR(spectrum.band(cascade - 1).high / spectrum.band(cascade).low, 1, 1e-3);
  }
  EXPECT_THAT([&] { return spectrum.band(4); }, fails_with(ErrorKind::invalid_input, "cascade"));
}

TEST(SeaSpectrum, FindsTheOneWaveOfGivenAmplitudes) {
  auto amplitudes = std::make_shared<std::vector<std::complex<float>>>(32 * 32);
  amplitudes->at(4 * 32 + 4) = 0.25;
  const SeaSpectrum spectrum({.resolution = 32, .tiles = {100}, .amplitudes = amplitudes});
  const double k = std::hypot(4, 4) * 2 * std::numbers::pi / 100;
  EXPECT_NEAR(spectrum.peak_period() * spectrum.hertz(k), 1, 0.02);
  EXPECT_NEAR(spectrum.peak_direction(), 45, 0.1);
  EXPECT_NEAR(spectrum.height(), std::sqrt(2), 1e-6);
}

TEST(MeasuredSea, EachBandReachesHalfWayToItsNeighbours) {
  EXPECT_NEAR(spectrum_height(sea_of({{0.1, 1}, {0.2, 2}, {0.4, 4}})),
              4 * std::sqrt(1 * 0.1 + 2 * 0.15 + 4 * 0.2), 1e-6);
}

TEST(MeasuredSea, KeepsTheMomentsOfEachBand) {
  // From 196 degrees, a little west of south, is towards -74: north is -z.
  const SeaSpectrum spectrum(sea_of(buoy_bands(BandDirections{196, 200, 0.8, 0.5})));
  EXPECT_LT(std::abs(moment(spectrum, 0.16, 1) - std::polar(0.8, -74 * radians)), 0.005);
  EXPECT_LT(std::abs(moment(spectrum, 0.16, 2) - std::polar(0.5, -140 * radians)), 0.005);
  EXPECT_NEAR(spectrum.peak_direction(), -74, 0.2);
  EXPECT_NEAR(spectrum.wind_speed(), 10, 2);
}

TEST(MeasuredSea, IsNeverNegativeAndKeepsItsDensityWhateverTheMoments) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const auto ratio = [&] { return static_cast<double>(random() % 11) / 10; };
    const BandDirections directions{360 * ratio(), 360 * ratio(), ratio(), ratio()};
    const SeaSpectrum spectrum(sea_of({{0.1, 1, directions}, {0.2, 1, directions}}));
    for (int degrees = 0; degrees < 360; degrees += 5) {
      ASSERT_GE(spectrum.density(0.15, degrees), 0) << trial;
    }
    ASSERT_NEAR(std::abs(moment(spectrum, 0.15, 0)), 1, 1e-3) << trial;
  }
}

TEST(MeasuredSea, WrongBandsAreNamed) {
  const std::vector<std::pair<Bands, std::string>> cases{
      {{{0.1, 1}}, "measured has 1 bands"},
      {{{0.2, 1}, {0.1, 1}}, "0.1 Hz after 0.2 Hz"},
      {{{0.1, -1}, {0.2, 1}}, "density cannot be -1"},
      {{{0.1, 1, BandDirections{0, 0, 59, 0}}, {0.2, 1}}, "r1 cannot be 59"}};
  for (const auto& wrong : cases) {
    EXPECT_THAT([&] { validate(sea_of(wrong.first)); },
                fails_with(ErrorKind::invalid_input, wrong.second));
  }
}

using MeasuredSeas = OnTargets;
SPINDRIFT_RUN_ON(MeasuredSeas, both_backends());

TEST_P(MeasuredSeas, TheGridsHoldTheSameHeightWithAndWithoutDirections) {
  Sea sea(Device(options()), {.resolution = 128});
  for (const std::optional<BandDirections> directions :
       {std::optional<BandDirections>(), {{196, 200, 0.8, 0.5}}, {{10, 10, 0.97, 0.9}}}) {
    sea.change(sea_of(buoy_bands(directions)));
    // The tail gives back what the buoy cannot see of the modelled sea.
    EXPECT_NEAR(sea.resolved_height() / 2.139, 1, 0.01);
    std::vector<float> fields(sea.field_count());
    sea.read(0, fields);
    EXPECT_LT(worst_field_error(fields, sea.settings(), sea.amplitudes(), 0), 2e-6);
  }
  sea.change(sea_of({{0.1, 0}, {0.2, 0}}));
  EXPECT_EQ(sea.resolved_height(), 0);
}

TEST_P(MeasuredSeas, TheTailKeepsItsRipplesAndAddsAtMostAHundredthToTheHeight) {
  const SeaSettings settings = sea_of({{0.3, 0.05}, {0.35, 0.1}, {0.4, 0.08}, {0.45, 0.05}});
  EXPECT_NEAR(Sea(Device(options()), settings).resolved_height() / spectrum_height(settings), 1,
              0.012);
  const SeaSpectrum spectrum(settings);
  EXPECT_NEAR(spectrum.density(0.4), 0.08, 1e-5);
  EXPECT_NEAR(spectrum.density(2) / spectrum.density(4), 32, 0.01);
}

}  // namespace
}  // namespace spindrift::test
