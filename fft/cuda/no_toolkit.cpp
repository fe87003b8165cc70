#include "fft/cuda/cuda_executor.hpp"
#include "spindrift/error.hpp"

// Takes the place of this whole folder in a build without CUDA's headers.

namespace spindrift::fft {

std::shared_ptr<Executor> make_cuda_executor(const DeviceOptions& /*options*/, bool /*follow_gl*/) {
  throw Error(ErrorKind::unavailable, "This build has no CUDA back end: it found no CUDA toolkit.",
              "With an NVIDIA GPU, install its driver, and ./run offers to fetch the rest.");
}

}  // namespace spindrift::fft
