#pragma once

#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/staged_transform.hpp"

namespace spindrift::fft::cuda {

/// Two of our own passes, for the large complex transforms in 2D and float at which they beat
/// cuFFT. Null for any other problem.
std::unique_ptr<CoreTransform> plan_with_passes(Executor& executor, const GpuLimits& limits,
                                                const Problem& problem);

}  // namespace spindrift::fft::cuda
