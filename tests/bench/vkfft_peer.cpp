#include "tests/bench/vkfft_peer.hpp"

#include <vkFFT.h>

#include <memory>

namespace {

/// VkFFT keeps pointers to all that its configuration names.
struct Plan {
  VkfftJob job;
  cudaStream_t stream;
  CUdevice device = 0;
  pfUINT bytes = 0;
  VkFFTApplication application{};
};

VkFFTConfiguration common_configuration(Plan& plan) {
  VkFFTConfiguration common{};
  plan.bytes = 2 * sizeof(float) * plan.job.batch;
  for (const int length : plan.job.size) {
    if (length != 0) {
      plan.bytes *= plan.job.kernels != nullptr && common.FFTdim == 0 ? length / 2 + 1 : length;
      common.size[common.FFTdim++] = length;
    }
  }
  common.device = &plan.device;
  common.stream = &plan.stream;
  common.num_streams = 1;
  common.buffer = &plan.job.to;
  common.bufferSize = &plan.bytes;
  return common;
}

bool plan_transform(Plan& plan) {
  VkFFTConfiguration transform = common_configuration(plan);
  transform.numberBatches = plan.job.batch;
  (plan.job.inverse ? transform.makeInversePlanOnly : transform.makeForwardPlanOnly) = 1;
  if (plan.job.from != plan.job.to) {
    transform.isInputFormatted = 1;
    transform.inputBuffer = &plan.job.from;
    transform.inputBufferSize = &plan.bytes;
  }
  return initializeVkFFT(&plan.application, transform) == VKFFT_SUCCESS;
}

bool plan_convolution(Plan& plan) {
  VkFFTConfiguration convolution = common_configuration(plan);
  convolution.coordinateFeatures = plan.job.batch;
  convolution.performR2C = 1;
  convolution.normalize = 1;

  VkFFTConfiguration of_kernels = convolution;
  of_kernels.kernelConvolution = 1;
  of_kernels.makeForwardPlanOnly = 1;
  of_kernels.buffer = &plan.job.kernels;
  VkFFTApplication once{};
  if (initializeVkFFT(&once, of_kernels) != VKFFT_SUCCESS) {
    return false;
  }
  VkFFTLaunchParams none{};
  VkFFTAppend(&once, -1, &none);
  cuStreamSynchronize(plan.stream);
  deleteVkFFT(&once);

  convolution.performConvolution = 1;
  convolution.kernel = &plan.job.kernels;
  convolution.kernelSize = &plan.bytes;
  return initializeVkFFT(&plan.application, convolution) == VKFFT_SUCCESS;
}

}  // namespace

void* spindrift_vkfft_plan(const VkfftJob* job, CUstream_st* stream) {
  auto plan = std::make_unique<Plan>(Plan{*job, stream});
  cuCtxGetDevice(&plan->device);
  const bool planned = job->kernels != nullptr ? plan_convolution(*plan) : plan_transform(*plan);
  return planned ? plan.release() : nullptr;
}

void spindrift_vkfft_run(void* plan) {
  Plan& known = *static_cast<Plan*>(plan);
  VkFFTLaunchParams none{};
  VkFFTAppend(&known.application, known.job.inverse ? 1 : -1, &none);
}

void spindrift_vkfft_destroy(void* plan) {
  const std::unique_ptr<Plan> owned(static_cast<Plan*>(plan));
  deleteVkFFT(&owned->application);
}
