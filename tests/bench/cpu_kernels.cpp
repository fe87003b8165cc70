// Compiled once for each instruction set.

#include "fft/cpu/schedule.hpp"
#include "tests/bench/kernels/usual_convolution.hpp"
#include "tests/bench/kernels/usual_ocean.hpp"

namespace spindrift::fft::cpu {

template struct ForEachEntry<this_set, bench::Advance>;
template struct ForEachEntry<this_set, bench::Interleave>;
template struct ForEachEntry<this_set, bench::Pad>;
template struct ForEachEntry<this_set, bench::Multiply>;
template struct ForEachEntry<this_set, bench::Crop>;

}  // namespace spindrift::fft::cpu
