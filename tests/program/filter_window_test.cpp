// The filter's window, driven by real events.
#include <nlohmann/json.hpp>

#include <algorithm>

#include "spindrift/io/npy.hpp"
#include "tests/program/view_window.hpp"

namespace spindrift::test {
namespace {

/// Its picture is upright stripes of 0.25 cycles a pixel, from 0 to 1.
class FilterWindow : public ViewWindow {
 protected:
  FilterWindow() {
    command_ = "filter in.npy --boundary wrap";
    std::vector<float> stripes;
    while (stripes.size() < 68 * 100) {
      stripes.insert(stripes.end(), {1, 0.5, 0, 0.5});
    }
    io::write_npy<float>(file("in.npy"), {68, 100}, stripes);
  }

  [[nodiscard]] float saved_contrast() const {
    const auto [least, most] =
        std::ranges::minmax(io::NpyReader(file("in-filtered.npy")).read<float>());
    return most - least;
  }
  float save_again() {
    send("key s");
    EXPECT_TRUE(shows("exists"));
    send("key s");
    EXPECT_TRUE(shows("Saved"));
    return saved_contrast();
  }
};

TEST_F(FilterWindow, PaintsErasesUndoesAndSaves) {
  open("--no-overlay --gaussian 1");
  ASSERT_TRUE(shows("operations: 1"));
  send("key s");
  ASSERT_TRUE(shows("Saved"));
  EXPECT_NEAR(saved_contrast(), 0.291, 0.001);  // exp(-2 pi^2 / 16)

  // The spectrum's pane has frequency 0 at (321, 101), and 200 pixels to a cycle.
  const std::string stroke = "mousemove 371 90 mousedown 1 mousemove 371 112 mouseup 1";
  send("key 1 " + stroke);
  ASSERT_TRUE(shows("operations: 0, strokes: 1."));
  EXPECT_NEAR(save_again(), 0, 0.001);

  send("key e 1");
  ASSERT_TRUE(shows("operations: 1"));
  send("key 1 mousemove 271 101 click 1");  // The mirror point.
  ASSERT_TRUE(shows("operations: 0, strokes: 2."));
  EXPECT_NEAR(save_again(), 1, 0.001);

  send("key ctrl+z");
  ASSERT_TRUE(shows("strokes: 1."));
  send("mousemove 400 300 click 1");  // The wipe's line goes there.
  EXPECT_EQ(quit().at("errors").dump(), "[]");
  const Screenshot shot(file("shot.npy"));
  for (const int x : {271, 371}) {
    EXPECT_GT(shot.at(x, 108, 0), shot.at(x, 108, 2) + 80) << "paint is red, at " << x;
  }
  const auto is_flat = [&](int left, int y) {
    const std::array levels{shot.at(left, y, 0), shot.at(left + 2, y, 0), shot.at(left + 4, y, 0)};
    return std::ranges::max(levels) - std::ranges::min(levels) <= 1;
  };
  EXPECT_TRUE(is_flat(500, 100));
  EXPECT_FALSE(is_flat(360, 250));
  EXPECT_TRUE(is_flat(420, 250));
}

TEST_F(FilterWindow, TheWheelZoomsAllPanesAtOnce) {
  open("--no-overlay");
  ASSERT_TRUE(shows("strokes: 0."));
  send("mousemove 60 100 click --repeat 12 --delay 1 4");
  quit();
  const Screenshot shot(file("shot.npy"));
  int edges = 0;
  for (int x = 11; x < 210; ++x) {
    ASSERT_NEAR(shot.at(x, 100, 0), shot.at(x + 420, 100, 0), 1) << x;
    edges += shot.at(x, 100, 0) != shot.at(x - 1, 100, 0) ? 1 : 0;
  }
  EXPECT_NEAR(edges, 8, 1);  // The closest view has 8 pixels across.
}

TEST_F(FilterWindow, ABadFileLeavesTheOldPicture) {
  open("");
  ASSERT_TRUE(shows("in.npy"));
  ASSERT_TRUE(eventually([&] {
    // The field named Open. Its text is none of the view's keys.
    send("mousemove 100 100 sleep 0.1 click 1 sleep 0.2 type zz");
    send("keydown Return sleep 0.2 keyup Return");
    return contains(errors(), "cannot be read");
  }));
  EXPECT_TRUE(contains(title(), "in.npy"));
  send("key n");
  ASSERT_TRUE(shows("sample:night"));
  EXPECT_TRUE(contains(quit().at("errors").at(0).at("cause").get<std::string>(), "z\""));
}

TEST_F(FilterWindow, ALostGpuLeavesThePictureOnTheCpu) {
  SPINDRIFT_NEEDS_DOUBLE();
  open("--no-overlay --gaussian 1", with_double("complete", "FAULTING_LAUNCH=40"));
  ASSERT_TRUE(complains("ended CUDA"));
  ASSERT_TRUE(shows("on cpu"));
  send("key s");
  ASSERT_TRUE(shows("Saved"));
  EXPECT_NEAR(saved_contrast(), 0.291, 0.001);
}

}  // namespace
}  // namespace spindrift::test
