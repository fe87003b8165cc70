#include "fft/cuda/cuda_executor.hpp"
#include "fft/cuda/mistakes.hpp"
#include "spindrift/checks.hpp"
#include "spindrift/error.hpp"

// Takes the place of this whole folder in a build without CUDA's headers.

namespace spindrift {
namespace {

Error no_toolkit() {
  return {ErrorKind::unavailable, "This build has no CUDA back end: it found no CUDA toolkit.",
          "With an NVIDIA GPU, install its driver, and ./run offers to fetch the rest."};
}

}  // namespace

std::shared_ptr<fft::Executor> fft::make_cuda_executor(const DeviceOptions& /*options*/,
                                                       bool /*follow_gl*/) {
  throw no_toolkit();
}

void fft::make_cuda_mistake(const CudaOptions& /*options*/, Demonstration& /*shown*/) {
  throw no_toolkit();
}

std::vector<Check> check_cuda(const CudaOptions& /*options*/) {
  const Check driver = Check::failed("driver", no_toolkit());
  return {driver, Check::untried("device", driver), Check::untried("nvrtc", driver),
          Check::untried("cufft", driver)};
}

}  // namespace spindrift
