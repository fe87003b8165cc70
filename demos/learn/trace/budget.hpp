#pragma once

#include <array>
#include <vector>

#include "spindrift/device.hpp"

// What a frame of the ocean costs in three ways: in its two fused passes; unfused, with the same
// scheduler between a kernel that advances the waves and one that makes texels; and with cuFFT
// between those two.

namespace spindrift::learn {

inline constexpr int budget_resolution = 1024;
inline constexpr int budget_cascades = 4;
inline constexpr int budget_cells = budget_cascades * budget_resolution * budget_resolution;

struct KernelTraffic {
  const char* name;
  int bytes;  ///< Read and written for a cell, by the sizes of the kernel's records.
};

struct Way {
  const char* name;
  std::vector<KernelTraffic> kernels;

  [[nodiscard]] int bytes() const;
  /// Operations for a byte.
  [[nodiscard]] double intensity() const;
};

/// Fused, unfused and cuFFT.
std::array<Way, 3> ways();
/// For a cell's eight fields, by the customary 5 N log2 N of a complex transform.
double flops_of_a_cell();
int texel_bytes_of_a_cell();

struct Budget {
  std::array<double, 3> microseconds;  ///< For each of ways().
  double bytes_a_second;
  double flops_a_second;
};

/// Throws if the three ways do not give the same sea.
Budget measure_budget(const Device& gpu);

}  // namespace spindrift::learn
