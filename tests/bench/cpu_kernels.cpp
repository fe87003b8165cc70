// Compiled once for each instruction set.

#include "fft/cpu/schedule.hpp"
#include "tests/bench/kernels/usual_ocean.hpp"

namespace spindrift::fft::cpu {

template struct ForEachEntry<this_set, bench::Advance>;
template struct ForEachEntry<this_set, bench::Interleave>;

}  // namespace spindrift::fft::cpu
