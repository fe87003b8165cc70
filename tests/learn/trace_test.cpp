#include <numbers>

#include "demos/learn/trace/block_trace.hpp"
#include "demos/learn/trace/budget.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/plan.hpp"
#include "tests/learn/support.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"

namespace spindrift::learn {
namespace {

using Tracing = test::OnTargets;
SPINDRIFT_RUN_ON(Tracing, test::both_backends());

TEST_P(Tracing, TheLastStageIsThePlansOutput) {
  const Device device(options());
  for (const int length : {8, 16, 32, 64, 128, 512, 640, 729, 1024, 1680}) {
    const Values input = noise(length);
    Values planned(length);
    ComplexPlan<float>(device, Direction::forward, {.shape = {input.size()}})
        .run(std::span(input), planned);
    for (int largest = 2; largest <= LineTrace::largest_radix; ++largest) {
      if (const std::vector<int> radices = fft::choose_radices(length, largest); !radices.empty()) {
        LineTrace trace(radices);
        trace.run(input);
        EXPECT_LT(test::relative_error(trace.output(), planned), 1e-6) << length << " " << largest;
      }
    }
  }
}

// What the lesson prints of a butterfly must add up by hand.
TEST(LineTrace, EachOutputIsTheSumOfItsTurnedInputs) {
  LineTrace trace(std::vector{4, 3, 8});
  trace.run(noise(96));
  for (int number = 0; const fft::Stage stage : trace.stages()) {
    for (int index = 0; index < stage.length; ++index) {
      const int butterfly = writer_of(stage, index);
      const int k = index / stage.span % stage.radix;
      std::complex<double> sum;
      for (int n = 0; n < stage.radix; ++n) {
        const Value turned =
            trace.after(number)[stage.reads(butterfly)[n]] * trace.twiddle(number, butterfly, n);
        sum += std::complex<double>(turned) *
               std::polar(1.0, -2 * std::numbers::pi * n * k / stage.radix);
      }
      EXPECT_LT(std::abs(sum - std::complex<double>(trace.after(number + 1)[index])), 2e-5);
    }
    ++number;
  }
}

TEST(LineTrace, RefusesWhatItCannotRun) {
  EXPECT_THROW(LineTrace(std::vector{4, 2}).run(noise(9)), std::invalid_argument);
  EXPECT_THROW(LineTrace(std::vector{17}).run(noise(17)), std::invalid_argument);
}

class Block : public testing::Test {
 protected:
  [[nodiscard]] BlockTrace planned(const PassChoice& pass) const { return {pass, limits_}; }

  /// The line and index at each word that a step touches.
  static std::map<int, std::pair<int, int>> words_of(const BlockTrace& block, Step step) {
    std::map<int, std::pair<int, int>> words;
    for (int warp = 0; warp < block.warps(); ++warp) {
      for (int instruction = 0; instruction < block.instructions(step); ++instruction) {
        for (const Lane& lane : block.lanes(step, warp, instruction)) {
          words[lane.word] = {lane.line, lane.index};
        }
      }
    }
    return words;
  }

 private:
  fft::cuda::GpuLimits limits_ = limits_for(Device({.backend = Backend::cpu}));
};

TEST_F(Block, EachValueIsReadWhereItWasWritten) {
  for (const int length : {32, 256, 640, 729, 2048}) {
    for (const bool padded : {false, true}) {
      const BlockTrace block = planned({.length = length, .padded = padded});
      const std::vector<Step> steps = block.shared_steps();
      for (std::size_t step = 0; step < steps.size(); step += 2) {
        const auto written = words_of(block, steps[step]);
        EXPECT_EQ(std::ssize(written), length * block.plan().lines);
        EXPECT_TRUE(written == words_of(block, steps[step + 1])) << length;
        EXPECT_LT(sizeof(float) * written.rbegin()->first, block.plan().shared_bytes);
      }
    }
  }
}

// Radix 16 and two lines of two words put a half-warp's eight butterflies 64 words apart: all in
// the same four banks.
TEST_F(Block, AnEvenRadixConflictsUnlessItIsPadded) {
  const Step first_writes{0, fft::after_stage};
  const Turns bare =
      planned({.length = 1024, .padded = false}).shared_request(first_writes, 0, 0).turns;
  EXPECT_EQ(bare.taken, 16);
  EXPECT_EQ(bare.conflicts, 14);
  EXPECT_EQ(planned({.length = 729, .padded = false}).turns(first_writes).conflicts, 0);
  for (const int length : {256, 512, 1024, 2048}) {
    const BlockTrace block = planned({length});
    for (const Step step : block.shared_steps()) {
      EXPECT_EQ(block.turns(step).conflicts, 0) << length;
    }
  }
}

TEST_F(Block, OnlyTheFirstExchangeOfARoundSavesABarrier) {
  EXPECT_EQ(planned({512}).barriers(0), 1);
  EXPECT_EQ(planned({512}).barriers(1), 2);
  const BlockTrace wide = planned({.length = 64, .channels = 8});
  ASSERT_EQ(wide.trips(), 4);
  EXPECT_EQ(wide.barriers(0), 7);
}

TEST_F(Block, ColumnsWasteSectorsUnlessTheyGoTogetherOrRowsArePaired) {
  const auto sectors = [&](Lines lines, Layout layout, int together) {
    const PassChoice pass{.length = 512, .lines = lines, .layout = layout};
    fft::cuda::BlockPlan plan = planned(pass).plan();
    plan.lines = together;
    const std::vector<Lane> lanes = BlockTrace(pass, plan).lanes({0, fft::before_stage}, 1, 3);
    return SquareArray(512).sectors(pass, 8, lanes).size();
  };
  EXPECT_EQ(sectors(Lines::rows, Layout::row_by_row, 1), 8);
  EXPECT_EQ(sectors(Lines::columns, Layout::row_by_row, 1), 32);
  EXPECT_EQ(sectors(Lines::columns, Layout::row_by_row, 2), 16);
  EXPECT_EQ(sectors(Lines::columns, Layout::row_by_row, 4), 8);
  EXPECT_EQ(sectors(Lines::rows, Layout::row_pairs, 1), 16);
  EXPECT_EQ(sectors(Lines::rows, Layout::row_pairs, 2), 8);
  EXPECT_EQ(sectors(Lines::columns, Layout::row_pairs, 2), 8);
}

TEST(Budget, TheFusedPassesMoveAThirdOfTheBytes) {
  EXPECT_EQ(ways()[0].bytes(), 82);
  EXPECT_EQ(ways()[1].bytes(), 240);
}

}  // namespace
}  // namespace spindrift::learn
