// For scripts/compare-counters. Launches one block of each of some passes, and prints a line for
// each: its name, and the lessons' figures for what a profiler should count.

#include <fmt/core.h>

#include <cstdio>

#include "demos/learn/trace/gpu_runs.hpp"

namespace spindrift::learn {
namespace {

constexpr int skipped = 77;

std::size_t stored_sectors(const PassChoice& pass, const BlockTrace& block) {
  const Step store{static_cast<int>(block.stages().size()) - 1, fft::after_stage};
  const SquareArray array(pass.length);
  std::size_t sectors = 0;
  for (int warp = 0; warp < block.warps(); ++warp) {
    for (int instruction = 0; instruction < block.instructions(store); ++instruction) {
      sectors += array.sectors(pass, 0, block.lanes(store, warp, instruction)).size();
    }
  }
  return sectors;
}

void probe(const Device& gpu, const PassChoice& pass) {
  const BlockTrace block(pass, limits_for(gpu));
  const DeviceArray<Complex<float>> values(gpu, pass.length * pass.length);
  gpu.executor()->clear(values.address(), values.view().bytes());
  const Arrays hooks{values.address(), values.address(), pass.length, 0};
  make_pass(gpu, pass)->run(&hooks, {block.plan().lines, 1, 1});

  Turns writes;
  Turns reads;
  for (const Step step : block.shared_steps()) {
    Turns& sum = step.moment == fft::after_stage ? writes : reads;
    sum.taken += block.turns(step).taken;
    sum.conflicts += block.turns(step).conflicts;
  }
  fmt::print("{},{},{}{} {} {} {} {} {}\n", pass.length, pass.padded ? "padded" : "unpadded",
             pass.lines == Lines::rows ? "rows" : "columns",
             pass.layout == Layout::row_pairs ? ",paired" : "", writes.conflicts, reads.conflicts,
             writes.taken, reads.taken, stored_sectors(pass, block));
}

int run() {
  const Device gpu;
  if (gpu.info().backend != Backend::cuda) {
    fmt::print(stderr, "{}\n", gpu.info().reason);
    return skipped;
  }
  for (const int length : {256, 512, 640, 729, 1024, 2048}) {
    for (const bool padded : {false, true}) {
      probe(gpu, {.length = length, .padded = padded});
    }
  }
  probe(gpu, {.length = 512, .lines = Lines::columns});
  probe(gpu, {.length = 512, .lines = Lines::columns, .layout = Layout::row_pairs});
  return 0;
}

}  // namespace
}  // namespace spindrift::learn

int main() {
  try {
    return spindrift::learn::run();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
