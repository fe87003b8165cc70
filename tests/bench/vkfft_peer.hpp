#pragma once

#include <array>

#include "spindrift/device.hpp"

// VkFFT links the driver and the CUDA runtime, so it is a module of its own, which the benchmark
// loads if it was built.

/// A batch of packed, unscaled complex transforms, or a convolution.
struct VkfftJob {
  std::array<int, 3> size;  ///< The fastest axis first, and 0 for those that it lacks.
  int batch;
  void* from;
  void* to;
  bool inverse = false;
  /// If given, the batch is of real planes with rows of size[0] + 2 floats, convolved in place with
  /// these, which are laid out likewise. Planning replaces them with their spectra.
  void* kernels = nullptr;
};

extern "C" {
/// Null if VkFFT fails. The context must be current, here and in the others.
void* spindrift_vkfft_plan(const VkfftJob* job, CUstream_st* stream);
void spindrift_vkfft_run(void* plan);
void spindrift_vkfft_destroy(void* plan);
}
