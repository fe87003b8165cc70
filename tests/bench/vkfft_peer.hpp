#pragma once

#include "spindrift/device.hpp"

// VkFFT links the driver and the CUDA runtime, so it is a module of its own, which the benchmark
// loads if it was built.

/// Three planes of `height` rows of `width` + 2 floats, convolved in place.
struct VkfftJob {
  int width;
  int height;
  float* planes;
  float* kernels;  ///< Laid out likewise. Planning replaces them with their spectra.
  CUstream_st* stream;
};

extern "C" {
/// Null if VkFFT fails. The context must be current, here and in the others.
void* spindrift_vkfft_plan(const VkfftJob* job);
void spindrift_vkfft_run(void* plan);
void spindrift_vkfft_destroy(void* plan);
}
