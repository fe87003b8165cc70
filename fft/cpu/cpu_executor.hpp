#pragma once

#include <memory>
#include <string>

#include "fft/executor.hpp"

namespace spindrift::fft {

/// `reason` says why CUDA is not used.
std::shared_ptr<Executor> make_cpu_executor(const DeviceOptions& options, std::string reason);

}  // namespace spindrift::fft
