#include <fmt/core.h>

#include "demos/learn/trace/budget.hpp"
#include "demos/learn/trace/gpu_runs.hpp"
#include "tests/learn/support.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/error_norm.hpp"

namespace spindrift::learn {
namespace {

class OnGpu : public testing::Test {
 protected:
  void SetUp() override { SPINDRIFT_SKIP_WITHOUT(options_); }

  static void expect_traced(const Device& gpu, const PassChoice& pass) {
    SCOPED_TRACE(fmt::format("{} points, {}", pass.length, hooks_type(pass)));
    const BlockTrace block(pass, limits_for(gpu));
    const int lines = block.plan().lines;
    const Values rows = noise(lines * pass.length);
    const std::vector<Sighting> seen = watch_block(gpu, pass, rows);
    LineTrace trace(block.plan().radices);
    for (int line = 0; line < lines; ++line) {
      trace.run(std::span(rows).subspan(line * pass.length, pass.length));
      for (int stage = 0; stage < std::ssize(trace.stages()); ++stage) {
        Values held;
        for (int index = 0; index < pass.length; ++index) {
          const Sighting& sighting = seen[(stage * lines + line) * pass.length + index];
          held.emplace_back(sighting.value.re, sighting.value.im);
          ASSERT_EQ(sighting.thread,
                    block.owner(stage, line, writer_of(trace.stages()[stage], index)));
        }
        // Not to the bit: the GPU fuses products with sums.
        EXPECT_LT(test::relative_error(held, trace.after(stage + 1)), 5e-7) << "stage " << stage;
      }
    }
  }

  DeviceOptions options_{.backend = Backend::cuda};
};

TEST_F(OnGpu, EachTracedStageIsWhatTheKernelHoldsAndInTheSameThreads) {
  const Device gpu(options_);
  for (const int length : {32, 64, 128}) {
    for (const int channels : {1, 4, 8}) {
      expect_traced(gpu, {length, channels});
    }
  }
  for (const int length : {512, 640, 729, 1024}) {
    for (const bool padded : {false, true}) {
      expect_traced(gpu, {.length = length, .padded = padded});
    }
  }
}

TEST_F(OnGpu, TheTraceFollowsThePlanForASmallCard) {
  options_.cuda.shared_memory_limit = 12 << 10;
  expect_traced(Device(options_), {1024});
}

TEST_F(OnGpu, TheThreeWaysGiveTheSameSea) { EXPECT_NO_THROW(measure_budget(Device(options_))); }

}  // namespace
}  // namespace spindrift::learn
