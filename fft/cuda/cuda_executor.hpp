#pragma once

#include <memory>

#include "fft/executor.hpp"

namespace spindrift::fft {

/// Throws an Error with the first reason why CUDA cannot work here.
std::shared_ptr<Executor> make_cuda_executor(const DeviceOptions& options, bool follow_gl);

}  // namespace spindrift::fft
