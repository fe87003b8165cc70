#include <nlohmann/json.hpp>

#include <algorithm>
#include <complex>

#include "spindrift/device.hpp"
#include "spindrift/io/npy.hpp"
#include "spindrift/overlay/error_log.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

class Headless : public InFolder {
 protected:
  [[nodiscard]] Screenshot shoot(const std::string& arguments) const {
    succeed("ocean --headless --size 320x180 --frames 1 --screenshot shot.npy " + arguments);
    return Screenshot(file("shot.npy"));
  }
  [[nodiscard]] Screenshot sea(const std::string& arguments) const {
    return shoot("--no-overlay --no-bodies --resolution 64 " + arguments);
  }
  [[nodiscard]] nlohmann::json stats() const {
    return nlohmann::json::parse(read_text(file("stats.json")));
  }
  [[nodiscard]] std::string stat(const char* key) const { return stats().at(key); }

  void expect_fallback(const Outcome& outcome) const {
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(stat("backend"), "cpu");
    EXPECT_EQ(stat("sharing"), "copied");
    EXPECT_NE(stat("reason"), "");
    EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
    EXPECT_TRUE(contains(outcome.err, stat("reason")));
  }
};

constexpr const char* short_run = "ocean --headless --size 160x90 --frames 12 --stats stats.json";

int count_pixels(const Screenshot& shot, const std::function<bool(float, float, float)>& matches) {
  int count = 0;
  for (std::size_t i = 0; i < shot.rgba.size(); i += 4) {
    count += matches(shot.rgba[i], shot.rgba[i + 1], shot.rgba[i + 2]) ? 1 : 0;
  }
  return count;
}

double mean_difference(const Screenshot& one, const Screenshot& other) {
  double sum = 0;
  for (std::size_t i = 0; i < one.rgba.size(); ++i) {
    sum += std::abs(one.rgba[i] - other.rgba[i]);
  }
  return sum / static_cast<double>(one.rgba.size());
}

int lit_pixels(const Screenshot& shot) {
  return count_pixels(shot, [](float r, float g, float b) { return r + g + b > 0; });
}

TEST_F(Headless, TakesTheFastestPathOrSaysWhyNotInOneLine) {
  const Outcome outcome = spindrift(short_run);
  if (Device().info().backend == Backend::cpu) {
    expect_fallback(outcome);
    return;
  }
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(stat("backend"), "cuda");
  EXPECT_EQ(stat("sharing"), "mapped");
  EXPECT_EQ(stat("reason"), "");
  EXPECT_EQ(outcome.err, "");
  EXPECT_TRUE(stats().at("stages").contains("map"));
}

TEST_F(Headless, WithNoGpuAutoFallsBackAndCudaFails) {
  const std::string no_gpu = "CUDA_VISIBLE_DEVICES=-1";
  expect_fallback(spindrift(short_run, no_gpu));
  EXPECT_LT(stats().at("sea").at("resolution").get<int>(), 512);

  const Outcome outcome = spindrift(short_run + std::string(" --backend cuda"), no_gpu);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
}

TEST_F(Headless, StatsAndTimingsListEveryStage) {
  const Outcome outcome =
      spindrift(short_run + std::string(" --time 5 --resolution 512 --tiles 99"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const nlohmann::json json = stats();
  EXPECT_EQ(json.at("frames").get<int>(), 12);
  EXPECT_NEAR(json.at("time").get<double>(), 5 + (11.0 / 60), 1e-9);
  EXPECT_EQ(json.at("sea").at("resolution").get<int>(), 512);
  EXPECT_EQ(json.at("errors").dump(), "[]");
  for (const char* name : {"columns", "rows", "mips", "draw", "frame"}) {
    const nlohmann::json& stage = json.at("stages").at(name);
    EXPECT_GT(stage.at("median_us").get<double>(), 0) << name;
    EXPECT_GE(stage.at("p99_us").get<double>(), stage.at("median_us").get<double>()) << name;
    EXPECT_TRUE(contains(outcome.out, name));
  }
}

TEST_F(Headless, StopsByItselfAndNeedsNoSubcommand) {
  succeed("--headless --size 64x36 --resolution 16 --stats stats.json");
  EXPECT_EQ(stats().at("frames").get<int>(), 60);
}

TEST_F(Headless, ASeaThatDoesNotFitFailsAndWritesNothing) {
  const Outcome outcome =
      spindrift("ocean --headless --resolution 1024 --memory-limit 1 --screenshot shot.npy");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "memory"));
  EXPECT_FALSE(std::filesystem::exists(file("shot.npy")));
}

TEST_F(Headless, TheViewsSizeIsNotTakenForThatOfAFilteredFile) {
  const Outcome outcome = spindrift("filter sample:chart out.npy --size 320x200");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "--size"));
  EXPECT_FALSE(std::filesystem::exists(file("out.npy")));
}

TEST_F(Headless, TheOpenSeaIsDarkBlueWaterUnderABrightSky) {
  for (const std::string quality : {"low", "high"}) {
    const Screenshot shot = sea("--camera 0,8,0,30,-10 --quality " + quality);
    ASSERT_EQ(shot.width, 320);
    ASSERT_EQ(shot.height, 180);
    const Screenshot::Colour sky = shot.mean(0, 0, 320, 40);
    const Screenshot::Colour water = shot.mean(0, 130, 320, 180);
    EXPECT_GT(sky[2], 180);
    EXPECT_GT(sky[1], water[1] + 50);
    EXPECT_GT(water[2], water[0] + 25);
    EXPECT_EQ(lit_pixels(shot), 320 * 180);
    EXPECT_EQ(shot.at(7, 100, 3), 255);
  }
}

TEST_F(Headless, ThePictureFollowsTheTimeAndNotTheFrameCount) {
  const Screenshot stepped = sea("--time 2 --frames 31");
  EXPECT_LT(stepped.share_unlike(sea("--time 2.5")), 0.01);
  EXPECT_GT(stepped.share_unlike(sea("--time 2")), 0.4);
}

TEST_F(Headless, BothBackEndsDrawTheSameSea) {
  SPINDRIFT_NEEDS_GPU();
  EXPECT_LT(mean_difference(sea("--backend cuda"), sea("--backend cpu")), 1);
}

TEST_F(Headless, CudaBesideSoftwareGlDrawsTheSameByCopyAndSaysSoOnce) {
  SPINDRIFT_NEEDS_GPU();
  const std::string mesa = "/usr/share/glvnd/egl_vendor.d/50_mesa.json";
  if (!std::filesystem::exists(mesa)) {
    GTEST_SKIP() << "needs Mesa's EGL";
  }
  const auto on_mesa = [&](const std::string& backend) {
    return spindrift(std::string(short_run) + " --no-overlay --resolution 64 --screenshot " +
                         backend + ".npy --backend " + backend,
                     "LIBGL_ALWAYS_SOFTWARE=1 __EGL_VENDOR_LIBRARY_FILENAMES=" + mesa);
  };
  ASSERT_EQ(on_mesa("cpu").status, 0);
  const Outcome outcome = on_mesa("auto");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(stat("backend"), "cuda");
  EXPECT_EQ(stat("sharing"), "copied");
  EXPECT_EQ(count_lines(outcome.err), 1) << outcome.err;
  EXPECT_LT(mean_difference(Screenshot(file("auto.npy")), Screenshot(file("cpu.npy"))), 1);
}

// One long, gentle wave is dark all over when seen from above, and the sky behind it is bright.
TEST_F(Headless, NoSkyShowsBetweenTheLevelsOfTheMesh) {
  std::vector<std::complex<float>> h0(64 * 64);
  h0[(2 * 64) + 3] = 0.4F;
  io::write_npy<std::complex<float>>(file("h0.npy"), {64, 64}, h0);
  for (const std::string place : {"0.3,3,0.7", "100001.7,11,-99999.2", "-37.1,500,41.9"}) {
    const Screenshot shot = sea(
        "--size 960x540 --quality low --cloud-cover 0 --amplitudes h0.npy --tiles 200 --camera " +
        place + ",35,-42");
    EXPECT_EQ(count_pixels(shot, [](float r, float, float) { return r > 150; }), 0) << place;
    EXPECT_EQ(lit_pixels(shot), 960 * 540) << place;
  }
}

TEST_F(Headless, ClassicIsABlueTileOnBlack) {
  const Screenshot shot = shoot("--preset classic --no-overlay");
  EXPECT_EQ(shot.mean(0, 0, 320, 30), (Screenshot::Colour{0, 0, 0}));
  const Screenshot::Colour water = shot.mean(120, 85, 200, 115);
  EXPECT_GT(water[2], water[0] + 40);
  EXPECT_GT(lit_pixels(shot), 320 * 180 / 6);
  EXPECT_GT(shot.share_unlike(shoot("--preset classic --no-overlay --time 3")), 0.1);
}

TEST_F(Headless, TheOverlayShowsInTheFirstFrame) {
  const Screenshot bare = sea("--size 640x360");
  const Screenshot covered = shoot("--size 640x360 --resolution 64 --no-bodies");
  EXPECT_LT(covered.mean(20, 20, 280, 100)[2], bare.mean(20, 20, 280, 100)[2] - 60);
  EXPECT_EQ(covered.mean(350, 40, 640, 360), bare.mean(350, 40, 640, 360));
  const Screenshot broken = shoot("--size 640x360 --resolution 64 --break-it 5");
  EXPECT_LT(broken.mean(360, 40, 620, 100)[2], bare.mean(360, 40, 620, 100)[2] - 60);
}

TEST_F(Headless, ALostGpuLeavesTheSameSeaOnTheCpu) {
  SPINDRIFT_NEEDS_DOUBLE();
  const std::string run =
      "ocean --headless --size 160x90 --no-overlay --resolution 32 --frames 12 --stats stats.json "
      "--no-bodies --screenshot shot.npy ";
  succeed(run + "--backend cpu");
  const Screenshot expected(file("shot.npy"));
  // While the sea is built, in its first frame, and later.
  for (const std::string launch : {"1", "7", "12", "40"}) {
    const Outcome outcome = spindrift(run, with_double("complete", "FAULTING_LAUNCH=" + launch));
    SCOPED_TRACE(outcome.err);
    ASSERT_EQ(outcome.status, 0);
    EXPECT_FALSE(contains(outcome.err, "CUDA double:"));
    EXPECT_EQ(stat("backend"), "cpu");
    EXPECT_TRUE(contains(stat("reason"), "CUDA was lost"));
    EXPECT_EQ(stats().at("errors").size(), 1U);
    EXPECT_EQ(stats().at("frames").get<int>(), 12);
    EXPECT_EQ(Screenshot(file("shot.npy")).share_unlike(expected), 0);
  }
}

TEST(ErrorLog, FoldsRepeatsAndKeepsTheLatest) {
  const auto error = [](std::size_t number) {
    return Error(ErrorKind::failed, "Fault %s " + std::to_string(number) + ".", "Mend it.");
  };
  overlay::ErrorLog log;
  EXPECT_TRUE(log.add(error(0)));
  for (std::size_t number = 1; number <= 100; ++number) {
    EXPECT_TRUE(log.add(error(number)));
    EXPECT_FALSE(log.add(error(0)));
  }
  ASSERT_EQ(log.entries().size(), overlay::ErrorLog::capacity);
  EXPECT_EQ(log.entries().back().count, 101U);
  EXPECT_EQ(log.entries().front().error.cause(), error(102 - overlay::ErrorLog::capacity).cause());
}

}  // namespace
}  // namespace spindrift::test
