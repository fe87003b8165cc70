#pragma once

#include "spindrift/checks.hpp"

namespace spindrift::demo {

/// The "nvrtc" check in full: compiles and loads what the default sea, its gauge, a wake and each
/// kind of filter run on this GPU. `cufft` is that check, which answers for a missing cuFFT.
Check check_real_kernels(const CudaOptions& options, const Check& cufft);

}  // namespace spindrift::demo
