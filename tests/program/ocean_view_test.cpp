// The bodies and the panels of `spindrift ocean`, headless.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <complex>
#include <set>

#include "spindrift/gauge.hpp"
#include "spindrift/io/npy.hpp"
#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

using nlohmann::json;

class OceanView : public InFolder {
 protected:
  json run(const std::string& arguments) {
    succeed(
        "ocean --headless --size 160x90 --frames 1 --resolution 64 --quality low "
        "--stats stats.json --screenshot shot.npy " +
        arguments);
    return json::parse(read_text(file("stats.json")));
  }
  Screenshot shoot(const std::string& arguments) {
    run(arguments);
    return Screenshot(file("shot.npy"));
  }
};

TEST_F(OceanView, TheBodiesLieOnTheSurfaceFromTheFirstFrame) {
  const SeaSettings sea{.wind_speed = 2, .swell_height = 6, .swell_period = 16, .resolution = 64};
  Gauge gauge(Device({.backend = Backend::cpu}), sea);
  for (const int frames : {1, 40}) {
    const json stats = run(
        fmt::format("--wind 2 --swell-height 6 --swell-period 16 --time 1000 --frames {}", frames));
    ASSERT_EQ(stats.at("bodies").size(), 4U);
    for (const json& body : stats.at("bodies")) {
      const std::vector<double> at = body.at("position");
      const Place place{at[0], at[2]};
      EXPECT_NEAR(at[1], gauge.ask({&place, 1}, stats.at("time")).water()[0].height, 0.1);
    }
  }
}

TEST_F(OceanView, AScriptedVoyageIsTheSameEveryTime) {
  const std::string voyage = "--no-overlay --throttle 0.8 --orbit --frames 6";
  const json first = run(voyage);
  const Screenshot picture(file("shot.npy"));
  EXPECT_EQ(run(voyage).at("bodies").dump(), first.at("bodies").dump());
  EXPECT_EQ(Screenshot(file("shot.npy")).share_unlike(picture), 0);
  EXPECT_NEAR(first.at("bodies").at(0).at("speed").get<double>(), 5.6, 0.5);
}

TEST_F(OceanView, TheBoatShowsAndOnlyUnderWayLeavesAWake) {
  const std::string flat = "--no-overlay --wind 0 --bloom 0 ";
  EXPECT_EQ(run(flat).at("wake_joules").get<double>(), 0);
  const Screenshot resting(file("shot.npy"));
  EXPECT_EQ(run(flat + "--no-bodies").at("bodies").size(), 0U);
  const double boat = resting.share_unlike(Screenshot(file("shot.npy")));
  EXPECT_GT(boat, 0.01);
  EXPECT_LT(boat, 0.2);
  EXPECT_GT(run(flat + "--throttle 1").at("wake_joules").get<double>(), 1e4);
  EXPECT_GT(resting.share_unlike(Screenshot(file("shot.npy"))), 0.1);
}

TEST_F(OceanView, TheBodiesOutlastTheWildestSeas) {
  io::write_npy<std::complex<float>>(file("h0.npy"), {64, 64},
                                     std::vector<std::complex<float>>(64 * 64, 1e12F));
  for (const std::string sea :
       {"--wind 150 --fetch-km 1e5 --chop 10 --time 1e9", "--amplitudes h0.npy --tiles 0.1"}) {
    const json stats = run("--throttle 1 --orbit --frames 5 " + sea);
    EXPECT_EQ(stats.at("errors").dump(), "[]");
    EXPECT_TRUE(stats.at("bodies").at(0).at("position").at(1).is_number()) << sea;
  }
}

TEST_F(OceanView, TheBodiesOutlastALostGpu) {
  SPINDRIFT_NEEDS_DOUBLE();
  for (const std::string launch : {"20", "200", "1500", "1540"}) {
    const Outcome outcome = spindrift(
        "ocean --headless --size 64x36 --resolution 32 --frames 6 --throttle 1 --panel spectrum "
        "--stats stats.json",
        with_double("complete", "FAULTING_LAUNCH=" + launch));
    ASSERT_EQ(outcome.status, 0) << launch << outcome.err;
    EXPECT_FALSE(contains(outcome.err, "CUDA double:"));
    const json stats = json::parse(read_text(file("stats.json")));
    EXPECT_EQ(stats.at("backend").get<std::string>(), "cpu") << launch;
    EXPECT_GT(stats.at("wake_joules").get<double>(), 0) << launch;
  }
}

TEST_F(OceanView, TheThreeWaveHeightsAgree) {
  const json stats = run("--wind 10 --resolution 256 --tiles 2000,300,40 --no-bodies");
  EXPECT_NEAR(stats.at("hs_spectrum").get<double>(), 2.139, 0.01);
  EXPECT_NEAR(stats.at("hs_resolved").get<double>(), 2.139, 0.03);
  EXPECT_NEAR(stats.at("hs_measured").get<double>(), 2.139, 0.15);
  EXPECT_NEAR(stats.at("peak_period").get<double>(), 6.232, 0.02);
}

TEST_F(OceanView, TheMeasuredHeightIsThatOfTheSurface) {
  std::vector<std::complex<float>> h0(64 * 64);
  h0[(2 * 64) + 1] = 0.5F;  // A wave of amplitude 1 m.
  io::write_npy<std::complex<float>>(file("h0.npy"), {64, 64}, h0);
  const json stats = run("--amplitudes h0.npy --tiles 200 --chop 0 --no-bodies");
  EXPECT_NEAR(stats.at("hs_measured").get<double>(), 4 / std::sqrt(2), 0.03);
}

TEST_F(OceanView, EachPanelOpensAndFits720Rows) {
  // The double has CUDA's longer lists of stages and facts.
  const std::string environment = has_double() ? with_double("complete") : "";
  std::set<Screenshot::Colour> looks;
  for (const std::string panel : {"sea", "look", "scene", "spectrum", "fields", "device", "keys"}) {
    const Outcome outcome = spindrift(
        "ocean --headless --size 900x720 --frames 1 --resolution 16 --throttle 1 --quality low "
        "--camera 0,5,0,0,90 --stats stats.json --screenshot shot.npy --panel " +
            panel,
        environment);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json overlay = json::parse(read_text(file("stats.json"))).at("overlay");
    EXPECT_EQ(overlay.at("panel").get<std::string>(), panel);
    EXPECT_FALSE(overlay.at("scrolls").get<bool>()) << panel;
    looks.insert(Screenshot(file("shot.npy")).mean(10, 64, 344, 700));
  }
  EXPECT_EQ(looks.size(), 7U);
  EXPECT_TRUE(run("--size 400x300 --panel keys").at("overlay").at("scrolls").get<bool>());
}

TEST_F(OceanView, TheTabsKeepTheirWholeNamesBesideAScrollBar) {
  const auto ink_of_names = [&](int height, bool scrolls) {
    const json stats = run(
        fmt::format("--preset classic --camera 500,5,0,0,0 --panel keys --size 900x{}", height));
    EXPECT_EQ(stats.at("overlay").at("scrolls").get<bool>(), scrolls);
    const Screenshot shot(file("shot.npy"));
    int ink = 0;
    for (int y = 38; y < 60; ++y) {
      for (int x = 10; x < 344; ++x) {
        ink += shot.at(x, y, 0) > 160 ? 1 : 0;
      }
    }
    return ink;
  };
  const int whole = ink_of_names(720, false);
  EXPECT_GT(whole, 100);
  EXPECT_EQ(ink_of_names(200, true), whole);
}

TEST_F(OceanView, TheFieldPanelShowsTheWavesOfTexturesAndOfBuffers) {
  std::vector<std::complex<float>> h0(64 * 64);
  h0[1] = 0.5F;  // Crests at the west and east edges, and a trough between.
  io::write_npy<std::complex<float>>(file("h0.npy"), {64, 64}, h0);
  for (const std::string preset : {"breeze", "classic"}) {
    const Screenshot shot =
        shoot("--size 400x600 --panel fields --amplitudes h0.npy --tiles 100 --preset " + preset);
    const Screenshot::Colour crest = shot.mean(32, 200, 48, 440);
    const Screenshot::Colour trough = shot.mean(165, 200, 180, 440);
    EXPECT_GT(crest[0], crest[2] + 60) << preset;
    EXPECT_GT(trough[2], trough[0] + 60) << preset;
  }
}

TEST_F(OceanView, TheOverlaysScaleCanBeForced) {
  const auto right_edge = [&](const std::string& scale) {
    // Facing away from its tile, the classic scene is black.
    const Screenshot shot =
        shoot("--preset classic --camera 500,5,0,0,0 --size 1200x200 --overlay-scale " + scale);
    int x = 30;
    while (x < shot.width && shot.at(x, 100, 2) > 0) {
      ++x;
    }
    return x;
  };
  EXPECT_EQ(right_edge("2"), 2 * right_edge("1"));
}

TEST_F(OceanView, TheCameraGoesUnderWater) {
  const Screenshot above = shoot("--no-overlay --camera 0,6,0,30,0");
  const Screenshot below = shoot("--no-overlay --camera 0,-6,0,30,0");
  EXPECT_LT(below.mean(0, 30, 160, 42)[0], above.mean(0, 30, 160, 42)[0] - 50);
}

TEST_F(OceanView, WrongFlagsAreRefusedByName) {
  for (const std::string wrong :
       {"--panel sky", "--throttle 2", "--overlay-scale 0", "--quality 3"}) {
    const Outcome outcome = spindrift("ocean --headless " + wrong);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, wrong.substr(0, wrong.find(' '))));
  }
}

}  // namespace
}  // namespace spindrift::test
