#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

constexpr double specific_weight = 1025 * 9.81;

class GaugeCommand : public InFolder {
 protected:
  using Row = std::array<double, 14>;

  [[nodiscard]] std::vector<Row> table(const std::string& arguments) const {
    Outcome outcome = spindrift("gauge " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.starts_with(
        "time,x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z,"
        "acceleration_x,acceleration_y,acceleration_z,pressure\n"));
    std::vector<Row> rows(std::max<std::ptrdiff_t>(count_lines(outcome.out) - 1, 0));
    std::ranges::replace(outcome.out, ',', ' ');
    std::istringstream numbers(outcome.out.substr(outcome.out.find('\n') + 1));
    for (Row& row : rows) {
      for (double& number : row) {
        EXPECT_TRUE(numbers >> number);
      }
    }
    return rows;
  }
};

TEST_F(GaugeCommand, OneWaveGivesItsHeightNormalAndVelocityInEachRow) {
  constexpr std::size_t n = 256;
  constexpr double amplitude = 0.5;
  std::vector<std::complex<double>> h0(n * n);
  h0[n] = amplitude / 2;  // One wave along +z.
  io::write_npy<std::complex<double>>(file("h0.npy"), {n, n}, h0);
  const std::vector<Row> rows = table(
      "--amplitudes h0.npy --tiles 50 --chop 0 --at -3.5,-1007 --at 0,20 --frames 2:4 --fps 2 "
      "--time 10");
  ASSERT_EQ(rows.size(), 6U);

  const double k = 2 * std::numbers::pi / 50;
  const double omega = std::sqrt(9.81 * k);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t frame = 2 + (i / 2);
    const double time = 10 + (static_cast<double>(frame) / 2);
    const double z = i % 2 == 0 ? -1007 : 20;
    const double phase = (k * z) - (omega * time);
    const double slope = -amplitude * k * std::sin(phase);
    const Row expected{time,
                       i % 2 == 0 ? -3.5 : 0,
                       z,
                       amplitude * std::cos(phase),
                       0,
                       1 / std::hypot(1, slope),
                       -slope / std::hypot(1, slope),
                       0,
                       amplitude * omega * std::sin(phase),
                       amplitude * omega * std::cos(phase),
                       0,
                       -amplitude * omega * omega * std::cos(phase),
                       amplitude * omega * omega * std::sin(phase),
                       specific_weight * amplitude * std::cos(phase)};
    for (std::size_t column = 0; column < expected.size(); ++column) {
      EXPECT_NEAR(rows[i].at(column), expected.at(column),
                  column == 13 ? 2e-4 * specific_weight : 2e-4)
          << i << ", " << column;
    }
  }
}

TEST_F(GaugeCommand, PointsInTheWaterKeepTheirPlaceAmongTheRows) {
  const std::vector<Row> rows = table(
      "--spectrum regular --hs 2 --tp 8 --direction 0 --chop 0 --at 0,-10,5 --at 0,6 --at 0,-20,7");
  ASSERT_EQ(rows.size(), 3U);
  const double omega = 2 * std::numbers::pi / 8;
  for (std::size_t i = 0; const double y : {-10.0, 0.0, -20.0}) {
    const double share = std::exp(omega * omega / 9.81 * y);
    EXPECT_EQ(rows[i][2], 5 + i);
    EXPECT_NEAR(rows[i][3], 1, 1e-5);
    EXPECT_NEAR(rows[i][7], omega * share, 1e-5);
    EXPECT_NEAR(rows[i++][13], specific_weight * share, 0.1);
  }
}

TEST_F(GaugeCommand, WhatIsLostOrHasNoEffectIsSaidInOneLine) {
  io::write_text(file("table.csv"), "f,0,90,180,270\n0.1,0,0,0,0.01\n0.15,0,0,0,0.02\n");
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"--wind 12 --loop 10", 0, "Give --loop 67 or more"},
      {"--hs 2 --tp 8 --wind 3", 0, "--wind has no effect"},
      {"--wave-spectrum table.csv --wind 3", 2, "--wind has no effect"},
      {"--wave-spectrum table.csv --buoy table.csv", 2, "both give the waves"},
      {"--hs 2", 2, "tp is missing"},
      {"--depth 5 --at 0,-6,0", 2, "under the bed"}};
  for (const auto& [flags, status, words] : cases) {
    const Outcome outcome = spindrift("gauge --backend cpu --resolution 16 --at 0,0 " + flags);
    EXPECT_EQ(outcome.status, status) << flags;
    EXPECT_TRUE(contains(outcome.err, words));
    EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
  }
}

TEST_F(GaugeCommand, ItFindsTheBakedSurfaceAboveDisplacedSamples) {
  constexpr std::size_t n = 64;
  io::write_text(file("sea.toml"), "tiles = [128]\nresolution = 64\nwind = 8\nseed = 4\n");
  succeed("bake sea.toml --out waves --format npy --time 3");
  const std::vector<float> baked = io::NpyReader(file("waves/fields_0000.npy")).read<float>();
  std::string arguments = "sea.toml --time 3";
  std::vector<double> heights;
  for (std::size_t i = 0; i < n * n; i += 97) {
    const std::size_t row = i / n;
    arguments += fmt::format(" --at {},{}", (2.0 * static_cast<double>(i % n)) + baked[9 * i] - 128,
                             (2.0 * static_cast<double>(row)) + baked[(9 * i) + 2]);
    heights.push_back(baked[(9 * i) + 1]);
  }
  const std::vector<Row> rows = table(arguments);
  ASSERT_EQ(rows.size(), heights.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    EXPECT_NEAR(rows[i][3], heights[i], 1e-3);
  }
}

}  // namespace
}  // namespace spindrift::test
