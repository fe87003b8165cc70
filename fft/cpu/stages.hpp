#pragma once

#include "fft/cpu/lanes.hpp"

namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET {

/// Transforms a vector's worth of padded lines forward. The stages go to and fro between the two
/// buffers; on return `line` points to the result and `spare` to the other.
template <class T>
void run_stages(const LineTables& tables, Complex<Lanes<T>>*& line, Complex<Lanes<T>>*& spare);

}  // namespace spindrift::fft::cpu::inline SPINDRIFT_INSTRUCTION_SET
