#pragma once

#include "spindrift/filter_settings.hpp"

// The kernels that operations make for themselves. Each is square and sums to 1.

namespace spindrift::filter {

int side_of(const LensBlur& blur);
Table kernel_of(const LensBlur& blur);

int side_of(const MotionBlur& blur);
Table kernel_of(const MotionBlur& blur);

inline constexpr int aperture_side = 511;
/// The glare of a lens with a six-bladed iris, in white light.
Table aperture_kernel();

}  // namespace spindrift::filter
