#pragma once

// All of the GPU's kernel templates.

#include "fft/kernels/gpu_long_pass.cuh"
#include "fft/kernels/gpu_pass.cuh"

namespace spindrift::fft {

template <class Body>
__global__ void for_each_kernel(const SPINDRIFT_GRID_CONSTANT Body body, Cell size) {
  wait_for_earlier_kernels();
  const Cell cell{static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
                  static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y),
                  static_cast<int>(blockIdx.z)};
  if (cell.x < size.x && cell.y < size.y) {
    body(cell);
  }
}

}  // namespace spindrift::fft
