// Compiled once for each instruction set.

#include "engine/gl/kernels/halve.hpp"
#include "engine/ocean/kernels/passes.hpp"
#include "fft/cpu/schedule.hpp"

namespace spindrift::fft::cpu {

template struct PassEntry<this_set, ocean::ColumnPass>;
template struct PassEntry<this_set, ocean::RowPass>;
template struct ForEachEntry<this_set, ocean::FillWaveTable>;
template struct ForEachEntry<this_set, ocean::ListAmplitudes>;
template struct ForEachEntry<this_set, ocean::SumVariance>;
template struct ForEachEntry<this_set, gl::Halve>;

}  // namespace spindrift::fft::cpu
