// Each lesson in a real window, taken through its stages and its challenge by real events.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <stdexcept>

#include "tests/program/on_display.hpp"

namespace spindrift::test {
namespace {

/// Places are given as on a 1280 x 720 slide. The window is half that size.
std::string move_to(int x, int y) { return fmt::format(" mousemove {} {} ", x / 2, y / 2); }
std::string click(int x, int y) { return move_to(x, y) + "click --delay 0 1"; }
std::string drag(int x, int y, int to_x, int to_y) {
  return move_to(x, y) + "mousedown 1" + move_to(to_x, to_y) + "mouseup 1";
}

class LearnWindow : public OnDisplay {
 protected:
  void open(const std::string& lesson) {
    launch("learn --size 640x360 " + lesson);
    focus();
    await(lesson + ", stage 1");
  }

  void await(const std::string& part) {
    if (const testing::AssertionResult shown = shows(part); !shown) {
      throw std::runtime_error(shown.message());
    }
  }

  void step_to(int stage) {
    while (stage_ < stage) {
      send("key Right");
      await(fmt::format("stage {} of", ++stage_));
    }
  }

  /// The challenge is refused as the lesson stands, and accepted after the actions.
  void solve(const std::string& actions) {
    send("key Return");
    await("not yet");
    send(actions + " key Return");
    await("solved");
  }

  /// Returns the last frame's texts.
  std::string leave() {
    const nlohmann::json stats = quit();
    EXPECT_EQ(stats.at("errors").dump() + stats.at("lesson").at("misplaced").dump(), "[][]");
    return stats.at("lesson").at("texts").dump();
  }

 private:
  int stage_ = 1;
};

TEST_F(LearnWindow, ABinIsDraggedToItsWave) {
  open("waves");
  solve(drag(200, 244, 185, 253));
  step_to(3);
  EXPECT_TRUE(contains(leave(), "3 across, 2 down"));
}

TEST_F(LearnWindow, AToneIsDraggedToItsAlias) {
  open("phase");
  step_to(3);
  solve(drag(700, 500, 817, 500));
  step_to(4);
  EXPECT_TRUE(contains(leave(), "59 and 5"));
}

TEST_F(LearnWindow, ANotchIsDraggedOntoTheStripes) {
  open("filtering");
  step_to(3);
  solve(drag(400, 150, 495, 260));
  step_to(4);
  send(drag(930, 356, 1270, 356) + " key Return Left");
  await("stage 3");
  leave();
}

TEST_F(LearnWindow, InputsAreDraggedIntoTheFastestWave) {
  open("stages");
  std::string drags;
  for (int index = 0; index < 8; ++index) {
    const int y = 161 + (71 * index);
    drags += drag(100, y, index % 2 == 0 ? 200 : 10, y);
  }
  solve(drags);
  step_to(4);
  send(click(844, 300) + " key Return");
  step_to(5);
  EXPECT_TRUE(contains(leave(), "Bluestein"));
}

TEST_F(LearnWindow, AThreadOfTheOtherWarpIsPicked) {
  open("threads");
  step_to(3);
  solve(drag(96, 118, 300, 152));
  EXPECT_TRUE(contains(leave(), "thread 40 in gold"));
}

TEST_F(LearnWindow, AnOddRadixIsFoundAndThePaddingSwitched) {
  open("banks");
  solve(drag(1190, 396, 1124, 396));
  send(click(1180, 344) + " key Return");
  await("not yet");
  step_to(4);
  EXPECT_TRUE(contains(leave(), "9 × 9 × 9"));
}

// Of the 80 threads of a line, 64 have a butterfly of radix 10.
TEST_F(LearnWindow, AWarpWithNothingToWriteSaysSo) {
  open("banks");
  send(click(1060, 396) + click(1255, 442) + " key Return");
  await("not yet");
  EXPECT_TRUE(contains(leave(), "This warp has no butterfly here"));
}

TEST_F(LearnWindow, TwoLinesAndPairedRowsFillTheirSectors) {
  open("coalescing");
  solve(drag(930, 356, 1040, 356) + click(1180, 390) + drag(100, 200, 400, 480));
  step_to(4);
  EXPECT_TRUE(contains(leave(), "moves 256 bytes for the 256"));
}

TEST_F(LearnWindow, TheRoofIsDraggedToTheRidge) {
  open("budget");
  solve(drag(956, 356, 1126, 356));
  step_to(3);
  leave();
}

TEST_F(LearnWindow, KeysAndButtonsStepThroughTheLessons) {
  open("threads");
  for (const auto& [actions, title] :
       {std::pair<std::string, const char*>{"key Down", "banks, stage 1"},
        {"key Left", "threads, stage 3"},
        {"key Next", "banks, stage 1"},
        {click(1248, 82), "banks, stage 2"},
        {"key r", "banks, stage 1"},
        {"key Up", "threads, stage 3"},
        {"key 4", "stages, stage 1"},
        {click(1244, 34), "budget, stage 1"}}) {
    send(actions);
    await(title);
  }
  leave();
}

}  // namespace
}  // namespace spindrift::test
