#pragma once

#include <memory>

#include "fft/transform.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::learn {

/// An inverse transform of complex floats by cuFFT, in the context and on the stream of `gpu`. A
/// large ComplexPlan would run on Spindrift's own passes. It never scales.
std::unique_ptr<fft::Transform> inverse_by_cufft(const Device& gpu, const PlanOptions& options);

}  // namespace spindrift::learn
