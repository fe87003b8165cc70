#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

/// What the planner knows of a GPU. It is a value, so that tests can plan for other cards.
struct GpuLimits {
  std::size_t shared_per_block;
  std::size_t shared_per_multiprocessor;
  int multiprocessors;
  int threads_per_multiprocessor;
};

/// How a pass is laid out on a GPU.
struct BlockPlan {
  std::vector<int> radices;
  int threads;          ///< For each line.
  int lines;            ///< In a block.
  int rounds;           ///< That a block does in turn; the others go to other blocks.
  int exchange_words;   ///< Floats of a value that pass through shared memory at once.
  int padding_period;   ///< See Padding.
  int resident_blocks;  ///< That should fit a multiprocessor, which caps each thread's registers.
  std::size_t shared_bytes;

  /// The instance of pass_kernel that follows this plan.
  [[nodiscard]] std::string kernel(std::string_view hooks) const;
};

BlockPlan plan_blocks(const PassShape& shape, const GpuLimits& limits);

/// The instance of for_each_kernel for a body.
std::string for_each_kernel(std::string_view body);

}  // namespace spindrift::fft::cuda
