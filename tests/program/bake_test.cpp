#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "spindrift/io/npy.hpp"
#include "spindrift/sea.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

class Bake : public InFolder {
 protected:
  [[nodiscard]] std::vector<float> frame(const std::string& name, const io::Shape& shape) const {
    io::NpyReader reader(file(name));
    EXPECT_EQ(reader.header().shape, shape);
    EXPECT_TRUE(reader.header().type == io::number_type<float>);
    return reader.read<float>();
  }

  [[nodiscard]] nlohmann::json summary() const {
    return nlohmann::json::parse(read_text(file("waves/bake.json")));
  }
};

TEST_F(Bake, FramesAreTheLibrarysFieldsAtTheirTimes) {
  // More frames than the writer has buffers, and more texels than it joins at once.
  succeed(
      "bake --out waves --frames 3:14 --fps 8 --time 100 --format npy --backend cpu --wind 12 "
      "--fetch-km 40 --direction -70 --chop 0.7 --seed 18446744073709551615 --resolution 64 "
      "--tiles 300,41,7 --spectrum tma --spreading mitsuyasu --depth 9 --swell-height 1.5 "
      "--swell-period 8 --swell-direction 45 --loop 60");
  const SeaSettings settings{.spectrum = Spectrum::tma,
                             .wind_speed = 12,
                             .direction = -70,
                             .fetch_km = 40,
                             .spreading = Spreading::mitsuyasu,
                             .depth = 9,
                             .swell_height = 1.5,
                             .swell_period = 8,
                             .swell_direction = 45,
                             .loop = 60,
                             .chop = 0.7,
                             .seed = UINT64_MAX,
                             .resolution = 64,
                             .tiles = {300, 41, 7}};
  Sea sea(Device({.backend = Backend::cpu}), settings);
  std::vector<float> fields(sea.field_count());
  for (const int number : {3, 10, 14}) {
    sea.read(100 + (number / 8.0), fields);
    std::vector<float> expected;
    for (std::size_t i = 0; i < fields.size() / 2; i += 4) {
      const float* d = &fields[i];
      const float* s = &fields[i + (fields.size() / 2)];
      expected.insert(expected.end(), {d[0], d[1], d[2], s[0], s[1], s[2], s[3], d[3], 0});
    }
    const std::string name =
        (number < 10 ? "waves/fields_000" : "waves/fields_00") + std::to_string(number) + ".npy";
    EXPECT_TRUE(frame(name, {3, 64, 64, 9}) == expected) << name;
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(file("waves")), {}), 12 + 1);

  const nlohmann::json json = summary();
  EXPECT_EQ(json.at("tiles").get<std::vector<double>>(), settings.tiles);
  EXPECT_EQ(json.at("seed").get<std::uint64_t>(), settings.seed);
  EXPECT_EQ(json.at("wind").get<double>(), 12);
  EXPECT_DOUBLE_EQ(json.at("hs_spectrum").get<double>(), spectrum_height(settings));
  EXPECT_NEAR(json.at("hs_resolved").get<double>(), sea.resolved_height(), 1e-6);
}

TEST_F(Bake, OneAmplitudeGivesTheAnalyticWave) {
  constexpr std::size_t n = 32;
  constexpr double tile = 50;
  constexpr double chop = 0.8;
  constexpr double seconds = 1.75;
  const std::complex<double> amplitude(0.3, -0.2);
  std::vector<std::complex<double>> h0(n * n);
  h0[((n - 2) * n) + 3] = amplitude;  // kz = -2, kx = 3
  io::write_npy<std::complex<double>>(file("h0.npy"), {n, n}, h0);
  succeed("bake --out waves --amplitudes h0.npy --tiles 50 --chop 0.8 --time 1.75");
  const std::vector<float> baked = frame("waves/fields_0000.npy", {1, n, n, 9});

  const double kx = 3 * 2 * std::numbers::pi / tile;
  const double kz = -2 * 2 * std::numbers::pi / tile;
  const double k = std::hypot(kx, kz);
  const double omega = std::sqrt((9.81 * k) + (7.4e-5 * k * k * k));
  const std::complex<double> i(0, 1);
  const std::array<std::complex<double>, 9> factors{chop * i * kx / k,
                                                    1,
                                                    chop * i * kz / k,
                                                    i * kx,
                                                    i * kz,
                                                    -chop * kx * kx / k,
                                                    -chop * kz * kz / k,
                                                    -chop * kx * kz / k,
                                                    0};
  double worst = 0;
  for (std::size_t index = 0; index < baked.size(); ++index) {
    const std::size_t row = index / 9 / n;
    const std::size_t column = index / 9 % n;
    const double phase =
        (((kx * static_cast<double>(column)) + (kz * static_cast<double>(row))) * tile / n) -
        (omega * seconds);
    const double exact = 2 * (factors.at(index % 9) * amplitude * std::exp(i * phase)).real();
    ASSERT_TRUE(std::isfinite(baked[index]));
    worst = std::max(worst, std::abs(baked[index] - exact));
  }
  EXPECT_LT(worst, 1e-5);
}

TEST_F(Bake, FlagsOverrideThePresetWhereverTheyStand) {
  succeed("bake --resolution 32 --out waves --preset classic");
  EXPECT_EQ(summary().at("resolution").get<int>(), 32);
  EXPECT_EQ(summary().at("spectrum").get<std::string>(), "phillips");
  EXPECT_EQ(summary().at("wind").get<double>(), preset("classic").wind_speed);
}

TEST_F(Bake, TheCpuKeepsTheFullResolutionAndSaysNothing) {
  const Outcome outcome = spindrift("bake --out waves --backend cpu --tiles 100");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(summary().at("resolution").get<int>(), SeaSettings().resolution);
}

TEST_F(Bake, AFrameThatCannotBeWrittenFailsTheBake) {
  std::filesystem::create_directories(file("waves/fields_0002.npy"));
  const Outcome outcome = spindrift("bake --out waves --frames 0:2 --resolution 16");
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "fields_0002.npy"));
  EXPECT_FALSE(std::filesystem::exists(file("waves/bake.json")));
}

}  // namespace
}  // namespace spindrift::test
