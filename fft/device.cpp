#include "spindrift/device.hpp"

#include "fft/cpu/cpu_executor.hpp"
#include "fft/cuda/cuda_executor.hpp"
#include "spindrift/fallback.hpp"

namespace spindrift {
namespace {

/// The one place that chooses between CUDA and the CPU.
std::shared_ptr<fft::Executor> open(const DeviceOptions& options, bool follow_gl) {
  if (options.backend == Backend::cpu) {
    return fft::make_cpu_executor(options, "The CPU back end was asked for.");
  }
  try {
    return fft::make_cuda_executor(options, follow_gl);
  } catch (const Error& error) {
    if (!may_fall_back(options) || error.kind() == ErrorKind::invalid_input) {
      throw;
    }
    return fft::make_cpu_executor(options, fallback_reason(error));
  }
}

}  // namespace

std::string_view to_string(Backend backend) {
  constexpr std::array names{"auto", "cuda", "cpu"};
  return names.at(static_cast<std::size_t>(backend));
}

std::string_view to_string(ContextKind kind) {
  constexpr std::array names{"primary", "private", "adopted"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(InstructionSet set) {
  constexpr std::array names{"scalar", "AVX2", "AVX-512"};
  return names.at(static_cast<std::size_t>(set));
}

Device::Device(const DeviceOptions& options) : Device(options, false) {}

Device::Device(const DeviceOptions& options, bool follow_gl)
    : executor_(open(options, follow_gl)) {}

Device Device::for_current_gl(const DeviceOptions& options) { return {options, true}; }

const DeviceInfo& Device::info() const& { return executor_->info(); }

DeviceState Device::state() const { return executor_->state(); }

Timings& Device::timings() const { return executor_->timings(); }

void Device::finish() const { executor_->finish(); }

CUctx_st* Device::cuda_context() const { return executor_->cuda_context(); }

CUstream_st* Device::cuda_stream() const { return executor_->cuda_stream(); }

}  // namespace spindrift
