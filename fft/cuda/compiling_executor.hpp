#pragma once

#include <memory>

#include "fft/executor.hpp"

namespace spindrift::fft::cuda {

/// See CudaOptions::compile_for.
std::shared_ptr<Executor> make_compiling_executor(const DeviceOptions& options, int architecture);

}  // namespace spindrift::fft::cuda
