#pragma once

#include "fft/transform.hpp"
#include "spindrift/plan.hpp"

namespace spindrift::fft {

/// Throws an Error of kind invalid_input that names the first wrong option.
Problem make_problem(const PlanOptions& options, detail::PlanKind kind, bool inverse,
                     std::size_t scalar_bytes);

}  // namespace spindrift::fft
