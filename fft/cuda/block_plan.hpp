#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

inline int divide_up(int count, int by) { return (count + by - 1) / by; }

/// What the planner knows of a GPU. It is a value, so that tests can plan for other cards.
struct GpuLimits {
  std::size_t shared_per_block;
  std::size_t shared_per_multiprocessor;
  int multiprocessors;
  int threads_per_multiprocessor;
};

/// What all cards of an architecture have in common, with one multiprocessor. Throws for one that
/// is not known.
GpuLimits limits_of(int architecture);

/// How a pass is laid out on a GPU.
struct BlockPlan {
  std::vector<int> radices;
  int threads;          ///< For each line.
  int lines;            ///< In a block.
  int rounds;           ///< That a block does in turn; the others go to other blocks.
  int exchange_words;   ///< Floats of a value that pass through shared memory at once.
  int resident_blocks;  ///< That should fit a multiprocessor, which caps each thread's registers.
  std::size_t shared_bytes;
  /// For lines too long for a block's registers, how many blocks work on them in device memory.
  int long_blocks;

  /// The instance of pass_kernel or long_pass_kernel that follows this plan.
  [[nodiscard]] std::string kernel(std::string_view hooks) const;
};

/// Those by which a CUDA executor plans. Only in a build with CUDA.
GpuLimits planning_limits(const Executor& executor);

BlockPlan plan_blocks(const PassShape& shape, const GpuLimits& limits);

/// All that plan_blocks() can give for any number of busy lines and of multiprocessors. Some may be
/// the same.
std::array<BlockPlan, 4> plan_for_any_load(const PassShape& shape, const GpuLimits& limits);

/// See Executor::line_cost(). It is that on a busy GPU, so that all cards of an architecture choose
/// the same lengths.
double line_cost(const PassShape& shape, const GpuLimits& limits);

/// The instance of for_each_kernel for a body.
std::string for_each_kernel(std::string_view body);

}  // namespace spindrift::fft::cuda
