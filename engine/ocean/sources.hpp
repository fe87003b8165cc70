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

constexpr fft::KernelSource foam(std::string_view type) {
  return {type, "engine/ocean/kernels/foam.hpp", kernel_files};
}

constexpr fft::KernelSource gauge(std::string_view type) {
  return {type, "engine/ocean/kernels/gauge.hpp", kernel_files};
}

constexpr fft::KernelSource subsurface(std::string_view type) {
  return {type, "engine/ocean/kernels/subsurface.hpp", kernel_files};
}

constexpr fft::KernelSource wake(std::string_view type) {
  return {type, "engine/ocean/kernels/wake.hpp", kernel_files};
}

inline constexpr auto column_pass = pass("spindrift::ocean::ColumnPass");
inline constexpr auto deep_column_pass = pass("spindrift::ocean::DeepColumnPass");
inline constexpr auto row_pass = pass("spindrift::ocean::RowPass");
inline constexpr auto fill_wave_table = table("spindrift::ocean::FillWaveTable");
inline constexpr auto list_amplitudes = table("spindrift::ocean::ListAmplitudes");
inline constexpr auto sum_variance = table("spindrift::ocean::SumVariance");
inline constexpr auto foam_columns = foam("spindrift::ocean::FoamColumns");
inline constexpr auto foam_rows = foam("spindrift::ocean::FoamRows");
inline constexpr auto store_foam = foam("spindrift::ocean::StoreFoam");
inline constexpr auto blend_foam = foam("spindrift::ocean::BlendFoam");
inline constexpr auto rate_columns = gauge("spindrift::ocean::RateColumns");
inline constexpr auto rate_rows = gauge("spindrift::ocean::RateRows");
inline constexpr auto survey = gauge("spindrift::ocean::Survey");
inline constexpr auto sum_waves = subsurface("spindrift::ocean::SumWaves");
inline constexpr auto gather_waves = subsurface("spindrift::ocean::GatherWaves");
inline constexpr auto wake_out = wake("spindrift::ocean::WakeOut");
inline constexpr auto wake_turn = wake("spindrift::ocean::WakeTurn");
inline constexpr auto wake_back = wake("spindrift::ocean::WakeBack");
inline constexpr auto fill_wake_table = wake("spindrift::ocean::FillWakeTable");
inline constexpr auto store_wake = wake("spindrift::ocean::StoreWake");
inline constexpr fft::KernelSource halve{"spindrift::gl::Halve", "engine/gl/kernels/halve.hpp",
                                         kernel_files};

}  // namespace spindrift::ocean::sources
