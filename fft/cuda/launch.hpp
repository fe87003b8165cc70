#pragma once

#include <memory>

#include "fft/cuda/block_plan.hpp"
#include "fft/cuda/nvrtc.hpp"
#include "fft/cuda/stream.hpp"

namespace spindrift::fft::cuda {

// Each loads a cubin. The kernel keeps `executor`, which owns `stream`, alive.

std::unique_ptr<Kernel> load_pass(const std::shared_ptr<Executor>& executor, const Stream& stream,
                                  const Cubin& cubin, const PassShape& shape,
                                  const BlockPlan& plan);

std::unique_ptr<Kernel> load_for_each(const std::shared_ptr<Executor>& executor,
                                      const Stream& stream, const Cubin& cubin);

}  // namespace spindrift::fft::cuda
