#pragma once

#include "fft/cuda/route.hpp"
#include "fft/cuda/staged_transform.hpp"

namespace spindrift::fft::cuda {

/// Compiles a route's passes and makes their tables.
std::unique_ptr<CoreTransform> plan_with_passes(const std::shared_ptr<Executor>& executor,
                                                Route route, bool inverse);

}  // namespace spindrift::fft::cuda
