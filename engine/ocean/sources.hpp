#pragma once

#include "engine/kernel_files.hpp"

// Where NVRTC finds each of the ocean's kernels. cpu_kernels.cpp lists them for the CPU.

namespace spindrift::ocean::sources {

constexpr fft::KernelSource pass(std::string_view type) {
  return {type, "engine/ocean/kernels/passes.hpp", kernel_files};
}

constexpr fft::KernelSource table(std::string_view type) {
  return {type, "engine/ocean/kernels/wave_table.hpp", kernel_files};
}

inline constexpr auto column_pass = pass("spindrift::ocean::ColumnPass");
inline constexpr auto row_pass = pass("spindrift::ocean::RowPass");
inline constexpr auto fill_wave_table = table("spindrift::ocean::FillWaveTable");
inline constexpr auto list_amplitudes = table("spindrift::ocean::ListAmplitudes");
inline constexpr auto sum_variance = table("spindrift::ocean::SumVariance");
inline constexpr fft::KernelSource halve{"spindrift::gl::Halve", "engine/gl/kernels/halve.hpp",
                                         kernel_files};

}  // namespace spindrift::ocean::sources
