// The ocean's window, driven by real events.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <numbers>

#include "spindrift/io/npy.hpp"
#include "spindrift/scene.hpp"
#include "tests/program/view_window.hpp"

namespace spindrift::test {
namespace {

class Window : public ViewWindow {
 protected:
  void drag(int button, int right, int down) const {
    send(fmt::format("mousemove 450 150 mousedown {0} mousemove {1} {2} mouseup {0}", button,
                     450 + right, 150 + down));
  }

  void change_back_end_twice(const std::string& environment) {
    open("--resolution 64", environment);
    ASSERT_TRUE(shows("on cuda"));
    send("key b");
    ASSERT_TRUE(shows("on cpu"));
    send("key b");
    ASSERT_TRUE(shows("on cuda"));
    EXPECT_EQ(quit().at("errors").dump(), "[]");
    EXPECT_FALSE(contains(errors(), "CUDA double:"));
  }
};

TEST_F(Window, KeysMouseAndAResizeChangeTheRunningSea) {
  open("--resolution 32 --spectrum jonswap --camera 0,10,0,0,-20");
  ASSERT_TRUE(shows("4 x 32"));
  drag(1, 100, -40);
  send("keydown w key plus");
  ASSERT_TRUE(shows("wind 10.0"));
  send("keyup w key bracketright n t period C");
  ASSERT_TRUE(shows("3 x 64"));
  resize(800, 500);
  send("key minus minus");
  ASSERT_TRUE(shows("wind 8.0"));

  const nlohmann::json stats = quit();
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  EXPECT_EQ(stats.at("sea").at("spectrum").get<std::string>(), "tma");
  EXPECT_EQ(stats.at("sea").at("direction").get<double>(), 45);
  EXPECT_EQ(stats.at("sea").at("chop").get<double>(), 1.125);
  const std::vector<double> camera = stats.at("camera");
  EXPECT_GT(camera[0], 0);
  EXPECT_NEAR(camera[3], 15, 1e-9);
  EXPECT_NEAR(camera[4], -14, 1e-9);

  const Screenshot shot(file("shot.npy"));
  ASSERT_EQ(shot.width, 800);
  ASSERT_EQ(shot.height, 500);
  // Both lie beyond the first size of the window.
  EXPECT_GT(shot.mean(700, 32, 800, 60)[2], 180);
  const Screenshot::Colour water = shot.mean(700, 420, 800, 500);
  EXPECT_GT(water[2], water[0] + 25);
}

TEST_F(Window, TheOverlayTakesTheMouseFromTheCamera) {
  open("--resolution 32 --camera 0,10,0,0,-20");
  ASSERT_TRUE(shows("wind 9.0"));
  send("mousemove 19 150 mousedown 1");  // The left end of the wind's slider.
  ASSERT_TRUE(shows("wind 0.0"));
  send("mousemove 600 90");
  ASSERT_TRUE(shows("wind 30.0"));
  send("mouseup 1");
  EXPECT_EQ(quit().at("camera").at(3).get<double>(), 0);
}

TEST_F(Window, ErrorsLeaveTheOldSeaRunning) {
  open("--resolution 32 --memory-limit 16", "CUDA_VISIBLE_DEVICES=-1");
  ASSERT_TRUE(shows("4 x 32"));
  send("key --delay 0 bracketright bracketright bracketright bracketright bracketright");
  ASSERT_TRUE(complains("memory"));
  send("key b plus");  // There is no CUDA to change to.
  ASSERT_TRUE(eventually([&] {
    send("key plus");
    return !contains(title(), "wind 9.0");
  }));

  const nlohmann::json stats = quit();
  EXPECT_GE(stats.at("errors").size(), 2U);
  EXPECT_NE(stats.at("errors").at(0).at("fix").get<std::string>(), "");
  EXPECT_LT(stats.at("sea").at("resolution").get<int>(), 1024);
  EXPECT_EQ(stats.at("backend").get<std::string>(), "cpu");
}

TEST_F(Window, AFirstSeaThatDoesNotFitCanBeMadeSmaller) {
  open("--resolution 1024 --memory-limit 16");
  ASSERT_TRUE(complains("memory"));
  send("key n n n");
  ASSERT_TRUE(eventually([&] {
    send("key bracketleft bracketleft bracketleft");
    return contains(title(), " x ");
  }));
  EXPECT_GT(quit().at("frames").get<int>(), 0);
}

TEST_F(Window, TheBackEndChangesLive) {
  SPINDRIFT_NEEDS_GPU();
  change_back_end_twice("");
}

TEST_F(Window, OnNvidiasOpenGlTheSeaIsMapped) {
  SPINDRIFT_NEEDS_GPU();
  start("--backend cuda --frames 30");
  const nlohmann::json stats = finish();
  if (contains(stats.at("reason").get<std::string>(), "llvmpipe")) {
    GTEST_SKIP() << "needs NVIDIA's OpenGL on this X server";
  }
  EXPECT_EQ(stats.at("sharing"), "mapped") << stats.at("reason");
  EXPECT_EQ(stats.at("errors").dump(), "[]");
}

TEST_F(Window, TheBackEndChangesLiveWithinTheDriversRules) {
  SPINDRIFT_NEEDS_DOUBLE();
  change_back_end_twice(with_double("complete"));
}

TEST_F(Window, ALostGpuLeavesTheSeaOnTheCpuForGood) {
  SPINDRIFT_NEEDS_DOUBLE();
  open("--resolution 32", with_double("complete", "FAULTING_LAUNCH=40"));
  ASSERT_TRUE(complains("ended CUDA"));
  ASSERT_TRUE(shows("on cpu"));
  send("key b");
  ASSERT_TRUE(eventually([&] {
    send("key plus");
    return !contains(title(), "wind 9.0");
  }));
  EXPECT_EQ(quit().at("backend").get<std::string>(), "cpu");
  EXPECT_GT(Screenshot(file("shot.npy")).mean(320, 150, 640, 200)[2], 30);
}

TEST_F(Window, AKeyAndAClickBreakItWhileTheSeaRunsOn) {
  open("--resolution 32");
  ASSERT_TRUE(shows("4 x 32"));
  send("key x x plus");
  ASSERT_TRUE(shows("wind 10.0"));
  // Each change of the title shows that a frame has seen what came before it.
  send("mousemove 400 183 key plus");  // The fifth button.
  ASSERT_TRUE(shows("wind 11.0"));
  send("mousedown 1 key plus");
  ASSERT_TRUE(shows("wind 12.0"));
  send("mouseup 1 key plus");
  ASSERT_TRUE(shows("wind 13.0"));

  const nlohmann::json stats = quit();
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  ASSERT_EQ(stats.at("failures").size(), 3U);
  EXPECT_EQ(stats.at("failures").at(1).at("title").get<std::string>(), "Misaligned input");
  EXPECT_EQ(stats.at("failures").at(2).at("title").get<std::string>(), "The in-place slip");
}

TEST_F(Window, DoctorChecksTheDisplaysOwnOpenGl) {
  const Outcome outcome = on_display(program() + " doctor --json");
  const nlohmann::json gl = nlohmann::json::parse(outcome.out).at("checks").at(4);
  EXPECT_TRUE(gl.at("ok").get<bool>());
  EXPECT_TRUE(contains(gl.at("detail").get<std::string>(), "on the display"));
}

TEST_F(Window, ClassicHasTheSamplesControls) {
  const auto lit_share = [&](const std::string& keys) {
    open("--preset classic --resolution 32 --no-overlay");
    EXPECT_TRUE(shows("1 x 32"));
    drag(1, 50, 100);
    drag(3, 0, -50);
    send("key space " + keys);
    const std::vector<double> camera = quit().at("camera");
    EXPECT_NEAR(camera[3], -80, 1e-9);
    EXPECT_NEAR(camera[4], -40, 1e-9);
    EXPECT_NEAR(std::hypot(camera[0], camera[1], camera[2]), 125, 1e-6);
    const Screenshot shot(file("shot.npy"));
    Screenshot black = shot;
    for (std::size_t i = 0; i < black.rgba.size(); ++i) {
      black.rgba[i] = i % 4 == 3 ? 255 : 0;
    }
    return shot.share_unlike(black);
  };
  const double solid = lit_share("");
  const double wireframe = lit_share("w");
  const double points = lit_share("p");
  EXPECT_LT(wireframe, 0.8 * solid);
  EXPECT_LT(points, 0.5 * wireframe);
  EXPECT_GT(points, 0);
}

TEST_F(Window, FramesCountOnlyThoseWithASea) {
  start("--frames 3 --resolution 256 --no-overlay");
  const nlohmann::json stats = finish();
  EXPECT_EQ(stats.at("frames").get<int>(), 3);
  EXPECT_NEAR(stats.at("time").get<double>(), 2.0 / 60, 1e-12);
  EXPECT_GT(Screenshot(file("shot.npy")).mean(0, 300, 640, 400)[2], 30);
}

TEST_F(Window, KeysDriveTheBoatAndTheCameraOrbitsIt) {
  open("--resolution 32 --wind 0 --no-overlay");
  ASSERT_TRUE(shows("4 x 32"));
  send("keydown l key i i i i k o sleep 1.5 keyup l");
  const nlohmann::json stats = quit();
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  EXPECT_EQ(stats.at("throttle").get<double>(), 0.75);
  const nlohmann::json& boat = stats.at("bodies").at(0);
  EXPECT_GT(boat.at("speed").get<double>(), 0.2);
  EXPECT_GT(boat.at("heading").get<double>(), -39.5);  // It lay at -40.
  const std::vector<double> place = boat.at("position");
  const std::vector<double> camera = stats.at("camera");
  const double bearing = std::atan2(place[2] - camera[2], place[0] - camera[0]);
  EXPECT_NEAR(bearing * 180 / std::numbers::pi, camera[3], 0.01);
}

TEST_F(Window, NoFrameWaitsForTheGpuOnceTheBoatIsUnderWay) {
  SPINDRIFT_NEEDS_DOUBLE();
  const auto waits_after = [&](int frames) {
    open("--resolution 16 --throttle 1 --panel spectrum", with_double("complete"));
    EXPECT_TRUE(shows("on cuda"));
    for (int i = 0; i < frames; ++i) {  // Each change of the title takes a frame.
      send("key ctrl+s");
      EXPECT_TRUE(shows(i % 2 == 1 ? "exists" : "Saved"));
    }
    return quit().at("host_waits").get<int>();
  };
  EXPECT_EQ(waits_after(0), waits_after(6));
}

TEST_F(Window, TheBoatGoesOnWhereItsWakeDoesNotFit) {
  open("--resolution 16 --backend cpu --bloom 0 --memory-limit 2 --throttle 1 --no-overlay");
  ASSERT_TRUE(complains("memory"));
  send("key plus");
  ASSERT_TRUE(shows("wind 10.0"));
  const nlohmann::json stats = quit();
  ASSERT_EQ(stats.at("errors").size(), 1U);
  EXPECT_EQ(stats.at("errors").at(0).at("count").get<int>(), 1);
  EXPECT_EQ(stats.at("wake_joules").get<double>(), 0);
}

TEST_F(Window, AClickMakesRipplesWhereItPointsAndADragMakesNone) {
  const auto after = [&](const std::string& actions) {
    open("--resolution 32 --wind 0 --no-overlay --no-bodies --camera 100,10,-50,90,-45");
    EXPECT_TRUE(shows("4 x 32"));
    send(actions);
    return quit();
  };
  const nlohmann::json clicked = after("mousemove 420 200 click 1");
  const std::vector<double> splash = clicked.at("splash");
  // 100 of 200 pixels to the right, where 200 are tan 25 degrees, at 14.1 m.
  EXPECT_NEAR(splash[0], 100 - 3.297, 0.01);
  EXPECT_NEAR(splash[1], 0, 0.01);
  EXPECT_NEAR(splash[2], -40, 0.01);
  EXPECT_GT(clicked.at("wake_joules").get<double>(), 100);

  const nlohmann::json dragged = after("mousemove 420 200 mousedown 1 mousemove 440 200 mouseup 1");
  EXPECT_TRUE(dragged.at("splash").is_null());
  EXPECT_EQ(dragged.at("wake_joules").get<double>(), 0);
}

TEST_F(Window, KeysAndTheSliderScrubThroughTheRecordsThatHaveDensities) {
  std::ofstream(file("1w2020.txt")) << "#YY MM DD hh mm .10 .15 .20\n"
                                       "2020 01 01 00 00 0.00 1.25 0.00\n"
                                       "2020 01 01 01 00 0.00 5.00 0.00\n"
                                       "2020 01 01 02 00 999.00 999.00 999.00\n"
                                       "2020 01 01 03 00 0.00 20.00 0.00\n";
  open("--resolution 32 --buoy 1w2020.txt");
  ASSERT_TRUE(shows("T03:00"));
  send("key R r");
  ASSERT_TRUE(shows("T01:00"));
  send("mousemove 22 145 mousedown 1");  // The left end of the record's slider.
  ASSERT_TRUE(shows("T00:00"));
  send("mouseup 1");
  const nlohmann::json stats = quit();
  EXPECT_EQ(stats.at("sea").at("record").get<std::string>(), "2020-01-01T00:00");
  EXPECT_NEAR(stats.at("hs_spectrum").get<double>(), 1, 1e-6);
}

TEST_F(Window, ASavedSceneOpensAsItWasAndIsReplacedOnlyWhenAskedTwice) {
  open("--resolution 32 --camera 1,12,3,40,-20");
  ASSERT_TRUE(shows("wind 9.0"));
  send("key plus U y keydown ctrl keydown s keyup ctrl");
  ASSERT_TRUE(shows("Saved"));
  send("keyup s");
  const std::string first = read_text(file("scene.toml"));
  send("key plus ctrl+s");
  ASSERT_TRUE(shows("exists"));
  EXPECT_EQ(read_text(file("scene.toml")), first);
  send("key ctrl+s");
  ASSERT_TRUE(shows("Saved"));
  const nlohmann::json saved = quit();
  EXPECT_EQ(saved.at("look").at("sun-elevation").get<double>(), Look().sun_elevation + 2);

  start("scene.toml --frames 1");
  const nlohmann::json opened = finish();
  EXPECT_EQ(opened.at("sea").at("wind").get<double>(), 11);
  EXPECT_EQ(opened.at("camera").dump(), "[1.0,12.0,3.0,40.0,-20.0]");
  for (const char* part : {"sea", "look"}) {
    EXPECT_EQ(opened.at(part).dump(), saved.at(part).dump());
  }
}

TEST_F(Window, EveryPresetCanBeChosenInTurnTheClassicOneToo) {
  open("--resolution 32 --quality low");
  const std::span<const std::string_view> names = preset_names();
  const auto first = std::ranges::find(names, "breeze") - names.begin();
  for (std::size_t step = 0; step <= names.size(); ++step) {
    const SeaSettings sea = preset(names[(first + step) % names.size()]);
    ASSERT_TRUE(shows(fmt::format("{} x 32", cascade_count(sea))));
    ASSERT_TRUE(shows(fmt::format("wind {:.1f}", sea.wind_speed)));
    send(step < names.size() ? "key v" : "key g");
  }
  const nlohmann::json stats = quit();
  EXPECT_EQ(stats.at("errors").dump(), "[]");
  EXPECT_EQ(stats.at("quality").get<std::string>(), "medium");
  EXPECT_EQ(stats.at("bodies").size(), 4U);
}

TEST_F(Window, AFileThatCannotBeOpenedLeavesTheScene) {
  std::ofstream(file("gale.toml")) << "wind = 17\n";
  open("--resolution 32 --panel scene");
  ASSERT_TRUE(shows("wind 9.0"));
  const auto enter = [&](const std::string& name) {
    send(
        "mousemove 100 75 sleep 0.2 click 1 sleep 0.3 keydown ctrl keydown a sleep 0.3 keyup a "
        "keyup ctrl sleep 0.2 type " +
        name);
    send("sleep 0.2 keydown Return sleep 0.3 keyup Return");
  };
  ASSERT_TRUE(eventually([&] {
    enter("missing.toml");
    return contains(errors(), "missing.toml");
  }));
  ASSERT_TRUE(eventually([&] {
    enter("gale.toml");
    return contains(title(), "wind 17.0");
  }));
}

TEST_F(Window, KeysScaleTheOverlayWhileItRuns) {
  open("--resolution 32");
  ASSERT_TRUE(shows("wind 9.0"));
  send("key ctrl+equal ctrl+equal ctrl+minus ctrl+equal plus");
  ASSERT_TRUE(shows("wind 10.0"));
  send("mousemove 29 223 mousedown 1");  // The left end of the wind's slider, half as far again.
  ASSERT_TRUE(shows("wind 0.0"));
  send("mouseup 1");
  EXPECT_EQ(quit().at("overlay").at("scale").get<double>(), 1.5);
}

TEST_F(Window, TheOverlayTakesTheMonitorsScale) {
  if (on_display("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'")
          .status != 0) {
    GTEST_SKIP() << "needs xprop";
  }
  start("--preset classic --frames 1");
  const nlohmann::json stats = finish();
  EXPECT_EQ(stats.at("overlay").at("scale").get<double>(), 2);
  EXPECT_EQ(stats.at("size").dump(), "[640,400]");
}

}  // namespace
}  // namespace spindrift::test
