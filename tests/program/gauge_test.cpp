#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

class GaugeCommand : public InFolder {
 protected:
  using Row = std::array<double, 10>;

  [[nodiscard]] std::vector<Row> table(const std::string& arguments) const {
    Outcome outcome = spindrift("gauge " + arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(outcome.out.starts_with(
        "time,x,z,height,normal_x,normal_y,normal_z,velocity_x,velocity_y,velocity_z\n"));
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
                       0};
    for (std::size_t column = 0; column < expected.size(); ++column) {
      EXPECT_NEAR(rows[i].at(column), expected.at(column), 2e-4) << i << ", " << column;
    }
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
