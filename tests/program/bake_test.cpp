#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "spindrift/io/image.hpp"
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
      "--swell-period 8 --swell-direction 45 --loop 60 --foam 20");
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
                             .tiles = {300, 41, 7},
                             .foam = 20};
  Sea sea(Device({.backend = Backend::cpu}), settings);
  std::vector<float> fields(sea.field_count());
  std::vector<float> foam(fields.size() / 8);
  for (const int number : {3, 10, 14}) {
    sea.read(100 + (number / 8.0), fields, foam);
    EXPECT_GT(std::ranges::max(foam), 0);
    std::vector<float> expected;
    for (std::size_t i = 0; i < fields.size() / 2; i += 4) {
      const float* d = &fields[i];
      const float* s = &fields[i + (fields.size() / 2)];
      expected.insert(expected.end(),
                      {d[0], d[1], d[2], s[0], s[1], s[2], s[3], d[3], foam[i / 4]});
    }
    const std::string name = fmt::format("waves/fields_{:04}.npy", number);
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
  succeed("bake --out waves --amplitudes h0.npy --tiles 50 --format npy --chop 0.8 --time 1.75");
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

TEST_F(Bake, FlagsOverrideTheSceneWhichOverridesThePreset) {
  std::filesystem::create_directory(file("scenes"));
  io::write_text(file("scenes/a.toml"), "preset = 'classic'\nwind = 7\nchop = 0.5\nseed = 3\n");
  succeed("bake --chop 0.25 scenes/a.toml --out waves --preset shallows --resolution 16");
  EXPECT_EQ(summary().at("chop").get<double>(), 0.25);
  EXPECT_EQ(summary().at("seed").get<int>(), 3);
  EXPECT_EQ(summary().at("depth").get<double>(), preset("shallows").depth);
  succeed("bake --out waves --preset shallows --depth endless --resolution 16 --replace");
  EXPECT_TRUE(summary().at("depth").is_null());
}

TEST_F(Bake, ABuoysRecordGivesTheSea) {
  std::filesystem::create_directory(file("scenes"));
  io::write_text(file("scenes/a.toml"), "buoy = 'measured.txt'\nresolution = 16\n");
  io::write_text(file("scenes/measured.txt"),
                 "YY MM DD hh .1 .2 .3\n97 1 2 3 0 2.5 0\n97 1 2 4 0 10 0\n97 1 2 5 MM MM MM\n");
  succeed("bake scenes/a.toml --out waves");
  EXPECT_NEAR(summary().at("hs_spectrum").get<double>(), 4, 1e-5);
  EXPECT_EQ(summary().at("record").get<std::string>(), "1997-01-02T04:00");
  succeed("bake scenes/a.toml --out waves --record 1997-01-02T03:00 --replace");
  EXPECT_NEAR(summary().at("hs_spectrum").get<double>(), 2, 1e-5);
  EXPECT_EQ(spindrift("bake scenes/a.toml --out waves --record 1997-01-02T05:00").status, 2);
}

TEST_F(Bake, TheSummaryKeepsItsKeys) {
  succeed("bake --out waves --resolution 16");
  for (const char* key :
       {"spectrum",     "wind",         "fetch-km",        "direction",  "spreading", "depth",
        "swell-height", "swell-period", "swell-direction", "loop",       "chop",      "seed",
        "resolution",   "tiles",        "preset",          "fps",        "time",      "format",
        "channels",     "backend",      "hs_spectrum",     "hs_resolved"}) {
    EXPECT_TRUE(summary().contains(key)) << key;
  }
}

TEST_F(Bake, TheVarianceOfHeightsOverSeedsIsThatOfTheResolvedHeight) {
  // A short fetch spreads the energy over thousands of cells, so one seed scatters by about 3%.
  constexpr int seeds = 12;
  constexpr std::size_t n = 128;
  double variance = 0;
  for (int seed = 1; seed <= seeds; ++seed) {
    succeed(fmt::format(
        "bake --out waves --format npy --fetch-km 5 --tiles 400,23 --resolution {} --foam 0 "
        "--seed {} --backend cpu --replace",
        n, seed));
    const std::vector<float> baked = frame("waves/fields_0000.npy", {2, n, n, 9});
    for (std::size_t i = 1; i < baked.size(); i += 9) {
      variance += std::pow(baked[i], 2) / (n * n * seeds);
    }
  }
  EXPECT_NEAR(variance / std::pow(summary().at("hs_resolved").get<double>() / 4, 2), 1, 0.03);
}

#ifdef SPINDRIFT_IMAGE_FILES
constexpr std::array formats{"npy", "exr"};
#else
constexpr std::array formats{"npy"};
#endif

TEST_F(Bake, JobsThatSplitASequenceWriteTheSameBytesAsOne) {
  for (const char* format : formats) {
    const std::string bake =
        fmt::format("bake --wind 20 --resolution 16 --tiles 90,13 --format {0} --out {0}", format);
    succeed(bake + "/whole --frames 1:100");
    const std::string job = program() + " " + bake + "/split --frames ";
    Process first(folder(), job + "1:60");
    Process second(folder(), job + "50:99");
    Process last(folder(), job + "100:100");
    ASSERT_EQ(first.wait() + second.wait() + last.wait(), 0);
    EXPECT_EQ(shell(fmt::format("diff -r {0}/whole {0}/split", format)).status, 0);
  }
  const std::vector<float> baked = frame("npy/split/fields_0100.npy", {2, 16, 16, 9});
  int foamy = 0;
  for (std::size_t i = 8; i < baked.size(); i += 9) {
    foamy += baked[i] > 0 ? 1 : 0;
  }
  EXPECT_GT(foamy, 5);
}

#ifdef SPINDRIFT_IMAGE_FILES

TEST_F(Bake, MapsHoldWhatTheArraysHold) {
  constexpr std::size_t n = 32;
  const std::string bake = "bake --out waves --wind 20 --chop 5 --resolution 32 --tiles 90,13";
  succeed(bake + " --frames 7:7 --format npy");
  const std::vector<float> baked = frame("waves/fields_0007.npy", {2, n, n, 9});
  succeed(bake + " --frames 7:7 --replace");
  EXPECT_EQ(summary().at("format").get<std::string>(), "exr");

  int folded = 0;
  for (std::size_t cascade = 0; cascade < 2; ++cascade) {
    const auto map = [&](const char* name, std::size_t channels) {
      const std::string path = fmt::format("waves/{}_c{}_0007.exr", name, cascade);
      io::write_image(file("map.npy"), io::read_image(file(path), true));
      std::vector<float> texels = io::NpyReader(file("map.npy")).read<float>();
      EXPECT_EQ(texels.size(), n * n * channels);
      return texels;
    };
    const std::vector<float> moved = map("displacement", 3);
    const std::vector<float> normals = map("normal", 3);
    const std::vector<float> foam = map("foam", 1);
    for (std::size_t i = 0; i < n * n; ++i) {
      const float* fields = &baked[9 * ((cascade * n * n) + i)];
      ASSERT_TRUE(std::equal(fields, fields + 3, &moved.at(3 * i)));
      ASSERT_NEAR(foam.at(i), fields[8], 5e-4);

      const double x = (2 * normals.at(3 * i)) - 1;
      const double z = 1 - (2 * normals.at((3 * i) + 1));
      const double y = (2 * normals.at((3 * i) + 2)) - 1;
      ASSERT_NEAR(std::hypot(x, y, z), 1, 2e-3);
      ASSERT_GT(y, 0);
      if (((1 + fields[5]) * (1 + fields[6])) - (fields[7] * fields[7]) < 0.01) {
        ++folded;
        continue;
      }
      // At right angles to both tangents of the displaced surface.
      ASSERT_NEAR((x * (1 + fields[5])) + (y * fields[3]) + (z * fields[7]), 0, 3e-3);
      ASSERT_NEAR((x * fields[7]) + (y * fields[4]) + (z * (1 + fields[6])), 0, 3e-3);
    }
  }
  EXPECT_GT(folded, 0);
}

#else

TEST_F(Bake, ABuildWithoutOpenExrSaysThatItBakesArrays) {
  EXPECT_TRUE(contains(spindrift("bake --out waves --resolution 16").err, "no OpenEXR"));
  EXPECT_TRUE(std::filesystem::exists(file("waves/fields_0000.npy")));
  const Outcome asked = spindrift("bake --out maps --format exr");
  EXPECT_EQ(asked.status, 2);
  EXPECT_TRUE(contains(asked.err, "SPINDRIFT_IMAGE_FILES=ON"));
}

#endif

TEST_F(Bake, TheCpuKeepsTheFullResolutionAndSaysNothing) {
  const Outcome outcome =
      spindrift("bake --out waves --backend cpu --tiles 500 --format npy --foam 0");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(summary().at("resolution").get<int>(), SeaSettings().resolution);
}

TEST_F(Bake, ACancelledJobLeavesWholeFramesAndItsSummary) {
  {
    const Process job(folder(), program() +
                                    " bake --out waves --frames 0:999999 --resolution 128 "
                                    "--format npy --foam 0 --backend cpu");
    ASSERT_TRUE(eventually([&] { return exists(file("waves/fields_0009.npy")); }));
  }
  EXPECT_TRUE(std::filesystem::remove(file("waves/unfinished-bake.json")));
  const auto files = std::distance(std::filesystem::directory_iterator(file("waves")), {});
  for (int number = 0; number < files; ++number) {
    EXPECT_TRUE(exists(file(fmt::format("waves/fields_{:04}.npy", number)))) << number;
  }
}

TEST_F(Bake, AFrameThatCannotBeWrittenFailsTheBake) {
  std::filesystem::create_directories(file("waves/fields_0002.npy"));
  const Outcome outcome = spindrift("bake --out waves --frames 0:2 --resolution 16 --format npy");
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "fields_0002.npy"));
  EXPECT_FALSE(std::filesystem::exists(file("waves/bake.json")));
}

}  // namespace
}  // namespace spindrift::test
