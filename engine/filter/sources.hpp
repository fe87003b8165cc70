#pragma once

#include <fmt/format.h>

#include <string>

#include "engine/kernel_files.hpp"

// Where NVRTC finds each of the filter's kernels. cpu_kernels.cpp lists them for the CPU.

namespace spindrift::filter::sources {

constexpr fft::KernelSource pass(std::string_view type) {
  return {type, "engine/filter/kernels/passes.hpp", kernel_files};
}

constexpr fft::KernelSource gain(std::string_view type) {
  return {type, "engine/filter/kernels/gain.hpp", kernel_files};
}

constexpr fft::KernelSource pointwise(std::string_view type) {
  return {type, "engine/filter/kernels/pointwise.hpp", kernel_files};
}

inline std::string rows_out_type(int channels, int code) {
  return fmt::format("spindrift::filter::RowsOut<{}, {}>", channels, code);
}

inline std::string rows_back_type(int channels, int code, int base_code, bool streams) {
  return fmt::format("spindrift::filter::RowsBack<{}, {}, {}, {}>", channels, code, base_code,
                     streams);
}

constexpr fft::KernelSource columns(bool streams) {
  return pass(streams ? "spindrift::filter::Columns<true>" : "spindrift::filter::Columns<false>");
}

inline constexpr auto lay_kernel = gain("spindrift::filter::LayKernel");
inline constexpr auto apply_factor = gain("spindrift::filter::ApplyFactor");
inline constexpr auto store_gain = gain("spindrift::filter::StoreGain");
inline constexpr auto convert = pointwise("spindrift::filter::Convert");
inline constexpr auto compare = pointwise("spindrift::filter::Compare");
inline constexpr auto fold_back = pointwise("spindrift::filter::FoldBack");
inline constexpr auto brightness = pointwise("spindrift::filter::Brightness");
inline constexpr auto draw_spectrum = pointwise("spindrift::filter::DrawSpectrum");

}  // namespace spindrift::filter::sources
