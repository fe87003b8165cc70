#include "fft/cuda/block_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "fft/kernels/line_array.hpp"
#include "fft/twiddles.hpp"
#include "spindrift/error.hpp"

namespace spindrift::fft::cuda {
namespace {

// The same on every card that CUDA 12 runs on.
constexpr int registers_per_multiprocessor = 65536;
constexpr int widest_access_words = 4;
constexpr std::size_t reserved_shared_bytes = 1024;  // The driver's, in each block.

// Measured on an H100 across the ocean's sizes. None depends on the size of the card.
constexpr int smallest_block = 64;
/// Up to this many threads, more lines in a block cost nothing.
constexpr int roomy_block = 256;
/// With fewer threads than this on each multiprocessor, a pass waits on latency.
constexpr int busy_threads = 256;
/// For each point of its share a thread also holds addresses, twiddles and partial sums.
constexpr int working_words = 4;
constexpr int fewest_registers = 64;

std::size_t shared_bytes(const PassShape& shape, const BlockPlan& plan) {
  if (plan.radices.size() == 1) {
    return 0;
  }
  const std::size_t values = Padding{plan.padding_period}(shape.length);
  return values * plan.lines * plan.exchange_words * sizeof(float);
}

}  // namespace

BlockPlan plan_blocks(const PassShape& shape, const GpuLimits& limits) {
  BlockPlan plan{};
  plan.radices = choose_radices(shape.length, 16);
  const int points = plan.radices.front();
  plan.padding_period = points;
  plan.threads = shape.length / points;
  plan.lines = std::max({line_group(1), smallest_block / plan.threads,
                         std::min(shape.neighbours, roomy_block / plan.threads)});

  // Sharing a seed saves work, but only pays when there are lines enough to fill the GPU.
  const bool fills_gpu = shape.busy_lines >= busy_threads * limits.multiprocessors / plan.threads;
  plan.rounds = shape.seed_words > 0 && fills_gpu ? shape.rounds : 1;

  const int words = 2 * shape.channels + (plan.rounds > 1 ? shape.seed_words : 0) + working_words;
  const int registers = std::max(points * words, fewest_registers);
  const int block = plan.threads * plan.lines;
  plan.resident_blocks = std::clamp(registers_per_multiprocessor / (registers * block), 1,
                                    limits.threads_per_multiprocessor / block);

  // Wide exchanges need fewer barriers, but must not cost a resident block.
  plan.exchange_words = std::min(2 * shape.channels, widest_access_words);
  const std::size_t share =
      std::min(limits.shared_per_block,
               limits.shared_per_multiprocessor / plan.resident_blocks - reserved_shared_bytes);
  while (plan.exchange_words > 1 && shared_bytes(shape, plan) > share) {
    plan.exchange_words /= 2;
  }
  plan.shared_bytes = shared_bytes(shape, plan);
  if (plan.shared_bytes > limits.shared_per_block) {
    throw Error(ErrorKind::unavailable,
                fmt::format("Lines of {} need {} bytes of shared memory, and a block has {}.",
                            shape.length, plan.shared_bytes, limits.shared_per_block),
                "Ask for a smaller size, or use the CPU back end.");
  }
  return plan;
}

std::string BlockPlan::kernel(std::string_view hooks) const {
  return fmt::format(
      "spindrift::fft::pass_kernel<{}, spindrift::fft::BlockShape<{}, {}, {}, {}, {}, {}, {}>>",
      hooks, threads, lines, rounds, exchange_words, padding_period, resident_blocks,
      fmt::join(radices, ", "));
}

std::string for_each_kernel(std::string_view body) {
  return fmt::format("spindrift::fft::for_each_kernel<{}>", body);
}

}  // namespace spindrift::fft::cuda
