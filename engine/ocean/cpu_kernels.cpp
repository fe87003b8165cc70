// Compiled once for each instruction set.

#include "engine/gl/kernels/halve.hpp"
#include "engine/ocean/kernels/foam.hpp"
#include "engine/ocean/kernels/subsurface.hpp"
#include "engine/ocean/kernels/wake.hpp"
#include "fft/cpu/schedule.hpp"

namespace spindrift::fft::cpu {

template struct PassEntry<this_set, ocean::ColumnPass>;
template struct PassEntry<this_set, ocean::DeepColumnPass>;
template struct PassEntry<this_set, ocean::RowPass>;
template struct PassEntry<this_set, ocean::FoamColumns>;
template struct PassEntry<this_set, ocean::FoamRows>;
template struct PassEntry<this_set, ocean::RateColumns>;
template struct PassEntry<this_set, ocean::RateRows>;
template struct PassEntry<this_set, ocean::WakeOut>;
template struct PassEntry<this_set, ocean::WakeTurn>;
template struct PassEntry<this_set, ocean::WakeBack>;
template struct ForEachEntry<this_set, ocean::FillWaveTable>;
template struct ForEachEntry<this_set, ocean::ListAmplitudes>;
template struct ForEachEntry<this_set, ocean::SumVariance>;
template struct ForEachEntry<this_set, ocean::StoreFoam>;
template struct ForEachEntry<this_set, ocean::BlendFoam>;
template struct ForEachEntry<this_set, ocean::Survey>;
template struct ForEachEntry<this_set, ocean::SumWaves>;
template struct ForEachEntry<this_set, ocean::GatherWaves>;
template struct ForEachEntry<this_set, ocean::FillWakeTable>;
template struct ForEachEntry<this_set, ocean::StoreWake>;
template struct ForEachEntry<this_set, gl::Halve>;

}  // namespace spindrift::fft::cpu
