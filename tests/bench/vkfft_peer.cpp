#include "tests/bench/vkfft_peer.hpp"

#include <vkFFT.h>

#include <memory>

namespace {

/// VkFFT keeps pointers to all that its configuration names.
struct Plan {
  CUdevice device = 0;
  cudaStream_t stream = nullptr;
  void* planes = nullptr;
  void* kernels = nullptr;
  pfUINT bytes = 0;
  VkFFTApplication application{};
};

}  // namespace

void* spindrift_vkfft_plan(const VkfftJob* job) {
  auto plan = std::make_unique<Plan>();
  cuCtxGetDevice(&plan->device);
  plan->stream = job->stream;
  plan->planes = job->planes;
  plan->kernels = job->kernels;
  plan->bytes = sizeof(float) * 3 * job->height * (job->width + 2);

  VkFFTConfiguration common{};
  common.FFTdim = 2;
  common.size[0] = job->width;
  common.size[1] = job->height;
  common.coordinateFeatures = 3;
  common.performR2C = 1;
  common.normalize = 1;
  common.device = &plan->device;
  common.stream = &plan->stream;
  common.num_streams = 1;
  common.bufferSize = &plan->bytes;

  VkFFTConfiguration of_kernels = common;
  of_kernels.kernelConvolution = 1;
  of_kernels.buffer = &plan->kernels;
  VkFFTApplication once{};
  if (initializeVkFFT(&once, of_kernels) != VKFFT_SUCCESS) {
    return nullptr;
  }
  VkFFTLaunchParams none{};
  VkFFTAppend(&once, -1, &none);
  cuStreamSynchronize(job->stream);
  deleteVkFFT(&once);

  VkFFTConfiguration convolution = common;
  convolution.performConvolution = 1;
  convolution.buffer = &plan->planes;
  convolution.kernel = &plan->kernels;
  convolution.kernelSize = &plan->bytes;
  return initializeVkFFT(&plan->application, convolution) == VKFFT_SUCCESS ? plan.release()
                                                                           : nullptr;
}

void spindrift_vkfft_run(void* plan) {
  VkFFTLaunchParams none{};
  VkFFTAppend(&static_cast<Plan*>(plan)->application, -1, &none);
}

void spindrift_vkfft_destroy(void* plan) {
  const std::unique_ptr<Plan> owned(static_cast<Plan*>(plan));
  deleteVkFFT(&owned->application);
}
