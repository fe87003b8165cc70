#pragma once

#include "fft/cpu/lanes.hpp"

namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET {

/// Transforms a vector's worth of lines forward and in place: from their input places to their
/// output places.
template <class T>
void run_stages(const LineTables& tables, Complex<Lanes<T>>* line);

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET
