#pragma once

#include "spindrift/pitfalls.hpp"

namespace spindrift::fft {

/// Makes the mistake with the bare driver and cuFFT, and adds each step to `shown`. An error that
/// Spindrift itself gives on the way leads the diagnosis. Throws if the machine lacks what the
/// mistake needs. It may leave a context current, so give it a thread that ends afterwards.
void make_cuda_mistake(const CudaOptions& options, Demonstration& shown);

}  // namespace spindrift::fft
