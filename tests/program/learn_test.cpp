#include <nlohmann/json.hpp>

#include <algorithm>

#include "tests/program/harness.hpp"

namespace spindrift::test {
namespace {

class Learn : public InFolder {
 protected:
  /// The lesson's part of the stats.
  nlohmann::json render(const std::string& arguments) const {
    succeed("learn --headless --frames 1 --stats stats.json --screenshot shot.npy " + arguments);
    const auto stats = nlohmann::json::parse(read_text(file("stats.json")));
    EXPECT_EQ(stats.at("errors").dump(), "[]");
    EXPECT_EQ(stats.at("lesson").at("misplaced").dump(), "[]");
    return stats.at("lesson");
  }

  nlohmann::json budget_on_double(const std::string& folder) const {
    const Outcome outcome =
        spindrift("learn budget --headless --frames 1 --size 320x180 --stats stats.json",
                  with_double(folder));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_FALSE(contains(outcome.err, "CUDA double:"));
    return nlohmann::json::parse(read_text(file("stats.json"))).at("lesson");
  }

  /// How many of its texts end in a unit of time.
  static std::ptrdiff_t times_in(const nlohmann::json& lesson) {
    const std::vector<std::string> texts = lesson.at("texts");
    return std::ranges::count_if(texts, [](const std::string& text) {
      return text.ends_with(" µs") || text.ends_with(" ms");
    });
  }
};

class EachLesson : public Learn, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(, EachLesson,
                         testing::Values("waves", "phase", "filtering", "stages", "threads",
                                         "banks", "coalescing", "budget"),
                         [](const auto& lesson) { return lesson.param; });

TEST_P(EachLesson, IsListedAndRendersWithItsTextsInPlace) {
  const std::string name = GetParam();
  EXPECT_TRUE(contains("\n" + spindrift("learn --list").out, "\n" + name + " "));
  const nlohmann::json lesson = render(name + " --size 960x540");
  EXPECT_EQ(lesson.at("name").get<std::string>(), name);
  const std::string texts = lesson.at("texts").dump();
  EXPECT_TRUE(contains(texts, "\"measured\"") || contains(texts, "\"modelled\""));

  // Each quarter of the picture has something bright in it.
  const Screenshot shot(file("shot.npy"));
  for (int quarter = 0; quarter < 4; ++quarter) {
    int bright = 0;
    for (int pixel = 0; pixel < 330 * 240; ++pixel) {
      const int x = 12 + (quarter % 2 * 330) + (pixel % 330);
      const int y = 50 + (quarter / 2 * 240) + (pixel / 330);
      bright += shot.at(x, y, 1) > 80 ? 1 : 0;
    }
    EXPECT_GT(bright, 500) << "quarter " << quarter;
  }
}

TEST_F(Learn, TheListHasALineForEachLesson) {
  EXPECT_EQ(count_lines(spindrift("learn --list").out), 8);
}

TEST_F(Learn, AWrongLessonOrStageIsRefusedWithTheRightOnes) {
  for (const auto& [arguments, hint] : {std::pair{"bank", "banks"},
                                        {"9", "waves"},
                                        {"waves --stage 4", "1 to 3"},
                                        {"--stage 0", "--stage"}}) {
    const Outcome outcome = spindrift(std::string("learn --headless ") + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(contains(outcome.err, hint));
  }
}

TEST_F(Learn, ThePictureCanStandAloneAtAnySize) {
  EXPECT_EQ(render("6 --no-overlay --size 454x330").at("name").get<std::string>(), "banks");
  // Lanes that queue are red, and down the left edge.
  const Screenshot::Colour lanes = Screenshot(file("shot.npy")).mean(30, 40, 50, 110);
  EXPECT_GT(lanes[0], lanes[2] + 50);
  succeed("learn --headless --frames 1 --size 1x1");
}

TEST_F(Learn, WithoutAGpuNoKernelHasATime) {
  EXPECT_EQ(times_in(render("banks --backend cpu --size 320x180")), 0);
  EXPECT_EQ(times_in(render("budget --backend cpu --size 320x180")), 0);
  const nlohmann::json sharing = render("budget --stage 2 --backend cpu --size 320x180");
  EXPECT_EQ(times_in(sharing), 1);
  EXPECT_TRUE(contains(sharing.at("texts").dump(), "on this CPU"));
}

// The double's kernels compute nothing.
TEST_F(Learn, AGpuThatComputesWronglyGetsNoTimes) {
  SPINDRIFT_NEEDS_DOUBLE();
  const nlohmann::json lesson = budget_on_double("complete");
  EXPECT_EQ(times_in(lesson), 0);
  EXPECT_TRUE(contains(lesson.at("texts").dump(), "different seas"));
}

// A plan of this size would run on Spindrift's own passes, and never miss cuFFT.
TEST_F(Learn, TheWayThatIsCalledCufftUsesIt) {
  SPINDRIFT_NEEDS_DOUBLE();
  const std::string texts = budget_on_double("no-cufft").at("texts").dump();
  EXPECT_TRUE(contains(texts, "libcufft"));
}

TEST_F(Learn, WithAGpuTheKernelsAreMeasured) {
  SPINDRIFT_NEEDS_GPU();
  EXPECT_TRUE(contains(render("threads").at("texts").dump(), "\"100%\""));
  EXPECT_EQ(times_in(render("banks")), 2);
  EXPECT_EQ(times_in(render("budget")), 3);
  EXPECT_TRUE(contains(render("budget --stage 3").at("texts").dump(), "Pushes in publish()"));
}

}  // namespace
}  // namespace spindrift::test
