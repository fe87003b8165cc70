#pragma once

#include <memory>

#include "fft/cuda/cufft.hpp"
#include "fft/cuda/staged_transform.hpp"
#include "fft/cuda/stream.hpp"
#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

/// The transform keeps `executor`, which owns `stream`, alive.
std::unique_ptr<CoreTransform> plan_with_cufft(const std::shared_ptr<Executor>& executor,
                                               const Stream& stream, const Cufft& cufft,
                                               const Problem& problem);

}  // namespace spindrift::fft::cuda
